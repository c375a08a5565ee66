# Table 2 of the CHBM paper. docs/findings.md says how the settings were chosen.
name: table2
title: Face verification, restricted protocol (CHBM, Table 2)
task: verification
seed: 1
runs: 10

x-lbp: &lbp [lbp, {pca: {dims: 400}}, intra_pca, {normalize: {length: 20}}]
x-near-identity: &near {factors: 400, init_scale: 0.02, weight_decay: 0, batch: 200}

datasets:
  lfw: {title: LFW, format: lfw, protocol: restricted}
  multipie: {title: Multi-PIE, format: multipie, pairs: {train: 5400}}

methods:
  cosine: {label: Cosine, features: *lbp}
  itml:
    label: ITML
    features: *lbp
    params: {gamma: 0.3, far: 0.5}
  sub-sml:
    label: Sub-SML
    features: *lbp
    params: {gamma: 1000}
  gated-rbm:
    label: Gated RBM
    features: *lbp
    params: &mapping {<<: *near, hidden: 4, init_coupling: 0.3, learning_rate: 0.001, epochs: 5, batch: 100}
  morphbm:
    label: MorphBM
    features: *lbp
    params: *mapping
  chbm:
    label: CHBM
    features: *lbp
    params: {<<: *near, init_coupling: 0.04, learning_rate: 0.0001, input_noise: 1, epochs: 5, batch: 100}
  gated-chbm-gen:
    label: Gated CHBM-gen
    features: *lbp
    params: {<<: *near, hidden: 4, init_coupling: 0.5, mean_visible: true, epochs: 5, batch: 100, learning_rate: 0.0001}
  gated-chbm-dis:
    label: Gated CHBM-dis
    features: *lbp
    params:
      <<: *near
      hidden: 4
      init_coupling: 0.1
      epochs: 5
      batch: 100
      learning_rate: 0.0003
      pretrain: {epochs: 1, learning_rate: 0.0003, weight_decay: 0}

published:
  source: Huang, Wang and Wang (2015), Table 2
  paper: Huang, Wang and Wang (2015)
  unit: percent
  tolerance: 1.5
  values:
    lfw:
      itml: 77.90 ± 3.55
      sub-sml: 86.93 ± 4.90
      gated-rbm: 82.45 ± 2.85
      morphbm: 85.20 ± 1.51
      chbm: 88.90 ± 0.91
      gated-chbm-gen: 90.21 ± 1.25
      gated-chbm-dis: 89.55 ± 0.96
    multipie:
      itml: 88.46 ± 4.15
      sub-sml: 91.20 ± 3.66
      gated-rbm: 92.66 ± 1.28
      morphbm: 93.58 ± 0.44
      chbm: 94.55 ± 0.95
      gated-chbm-gen: 94.75 ± 1.93
      gated-chbm-dis: 96.10 ± 0.53
  claims:
    - id: supervision-helps
      text: All the CHBMs do better than the unsupervised Gated RBM and MorphBM (§5.3.1).
      order: [[chbm, gated-chbm-gen, gated-chbm-dis], [gated-rbm, morphbm]]
    - id: gating-helps
      text: Gated CHBM outperforms CHBM (§5.3.1).
      order: [[gated-chbm-gen, gated-chbm-dis], chbm]
    - id: beats-metric-learning
      text: All the CHBMs beat ITML and Sub-SML (shown in Table 2, not said in the text).
      order: [[chbm, gated-chbm-gen, gated-chbm-dis], [itml, sub-sml]]
    - id: dis-beats-gen
      text: On Multi-PIE, discriminative learning beats generative learning (shown in Table 2; §5.2 says that it always does).
      order: [gated-chbm-dis, gated-chbm-gen]
      datasets: [multipie]
    - id: gen-beats-dis
      text: On LFW, generative learning beats discriminative learning (shown in Table 2, against §5.2).
      order: [gated-chbm-gen, gated-chbm-dis]
      datasets: [lfw]
    - id: beats-cosine
      text: The paper's three models beat Cosine on the same features (our control; the paper has no such row).
      control: true
      order: [[chbm, gated-chbm-gen, gated-chbm-dis], cosine]

deviations:
  - Landmarks are 17 points from pigo's cascades and five more placed between them, where the paper uses a denser regressor; both were trained on outside faces with marked points but no identities.
  - The right half of each face is mirrored and averaged with the left, weighted by its width, which the paper does not do.
  - Of the nine training folds, one is held out for validation. It sets the threshold and the epoch, and the models train on the other eight.
  - PCA is randomised, intra-PCA has a ridge of a tenth of its mean eigenvalue, and each sample is then scaled to one length.
  - The Boltzmann models have Gaussian visible units and Wx tied to Wy, and train with Adam; the paper gives no start, rate or size. Gated CHBM-gen reconstructs with means in place of samples.
  - They start near the inner product, and the CHBM and Gated CHBM do best when they stay close to it. Their verdicts therefore reflect the features; read them against the Cosine row.
  - Settings were chosen on LFW images that no official pair uses, though most show people that some pair does, and names were used to pair them. The choice of landmarks, mirroring and the start comes from a prototype that was scored on three official folds.
  - The CHBM trains with input noise, pre-training lasts one epoch where the paper speaks of 30 iterations, and ITML's bounds are not at its authors' percentiles.
  - Sub-SML did best with so strong a regulariser that it barely moves from Cosine.
  - Of the Multi-PIE people that the paper trains on, 32 are held out for validation.
  - Our results use the deep-funneled LFW; the paper does not name its variant.
  - Our ± is the standard deviation over folds; the paper does not say what its ± is, and the figures of other papers are mostly standard errors.
  - The paper does not say which Multi-PIE images it used; ours are a setting. The experiment london runs these methods on a stand-in.
  - The Gated RBM and MorphBM are scored by compatibility; the paper does not say how it scores them.
  - Cosine is an extra row, which shows how much the features alone achieve.

quick:
  runs: 1
  datasets:
    lfw: {limit: 30}
    multipie: {limit: 24, test_people: 5, validation_people: 4, pairs: {train: 1000, validation: 200, test: 200}}
