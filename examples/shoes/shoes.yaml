# Verification on a table of invented measurements. See docs/data.md.
#
#   reproduce -config examples/shoes/shoes.yaml
name: shoes
title: Are two shoes of the same kind?
task: verification
runs: 5
datasets:
  shoes:
    format: csv
    path: shoes.csv
    label: kind
    pairs: {train: 4000, validation: 1000, test: 2000}
methods:
  cosine: {}
  itml: {}
  chbm: {}
  gated-chbm-dis: {}
published:
  unit: percent
  claims:
    - {id: beats-cosine, text: The gated model beats cosine., order: [gated-chbm-dis, cosine]}
quick: {runs: 1}
