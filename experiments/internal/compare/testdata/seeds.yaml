# A cheap experiment for measuring false alarms; see docs/results.md.
name: seeds
task: verification
runs: 5
datasets:
  basic:
    format: mnist
    variant: basic
    images: {train: 500, validation: 500, test: 2000}
    pairs: {train: 2000, validation: 2000, test: 10000}
methods:
  cosine: {features: &pca [{pca: {dims: 12}}]}
  chbm: {features: *pca, params: {factors: 12, epochs: 4}}
  gated: {model: gated-chbm-gen, features: *pca, params: {factors: 12, hidden: 4, epochs: 3}}
