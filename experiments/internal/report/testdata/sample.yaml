# Made-up results are held against these made-up values.
name: sample
title: A sample in the shape of Table 1
task: verification
runs: 3
datasets: {basic: {format: toy}, rot: {format: toy}}
methods:
  a: {model: toy, group: Linear inputs, label: Cosine}
  b: {model: toy, group: Linear inputs, label: ITML}
  c: {model: toy, group: Linear inputs, label: Gated RBM}
  d: {model: toy, group: Linear inputs, label: MorphBM}
  e: {model: toy, group: Linear inputs, label: CHBM}
  f: {model: toy, group: Linear inputs, label: Gated CHBM-gen}
  g: {model: toy, group: Linear inputs, label: Gated CHBM-dis}
  a2: {model: toy, group: RBF inputs, label: Cosine}
  b2: {model: toy, group: RBF inputs, label: ITML}
  c2: {model: toy, group: RBF inputs, label: Gated RBM}
  d2: {model: toy, group: RBF inputs, label: MorphBM}
  e2: {model: toy, group: RBF inputs, label: CHBM}
  f2: {model: toy, group: RBF inputs, label: Gated CHBM-gen}
  g2: {model: toy, group: RBF inputs, label: Gated CHBM-dis}
published:
  source: Nobody (2015), Table 1
  unit: percent
  tolerance: 1.0
  values:
    basic: {a: 70 ± 0.4, b: 80, d: 91 ± 0.1}
    rot: {a: 56 ± 1.6, b: 60, c: 67}
  readings:
    rbf: {title: on RBF inputs, rows: {a: a2}}
deviations: [The scores are drawn from normal distributions.]
