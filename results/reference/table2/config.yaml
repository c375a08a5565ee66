name: table2
title: Face verification, restricted protocol (CHBM, Table 2)
task: verification
seed: 1
runs: 10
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
datasets:
  lfw:
    title: LFW
    format: lfw
    protocol: restricted
    pairs: 30000
    validation_pairs: 3000
    limit: 0
    variant: auto
    path: ""
  multipie:
    title: Multi-PIE
    format: multipie
    test_people: 49
    validation_people: 32
    pairs:
      train: 5400
      validation: 600
      test: 600
    limit: 0
    path: ""
    sessions: [1, 2, 3, 4]
    recordings: [1, 2]
    cameras: ["130", "051", "041"]
    illuminations: [7, 10]
methods:
  cosine:
    model: cosine
    label: Cosine
    group: ""
    features:
      - lbp: {scales: [300, 212, 150, 106, 75], cells: 3, cell_size: 12}
      - pca: {dims: 400, whiten: 0}
      - intra_pca: {ridge: 0.1}
      - normalize: {length: 20}
    params: {}
  itml:
    model: itml
    label: ITML
    group: ""
    features:
      - lbp: {scales: [300, 212, 150, 106, 75], cells: 3, cell_size: 12}
      - pca: {dims: 400, whiten: 0}
      - intra_pca: {ridge: 0.1}
      - normalize: {length: 20}
    params:
      gamma: 0.3
      near: 0.01
      far: 0.5
      sweeps: 3
      constraints: 0
  sub-sml:
    model: sub-sml
    label: Sub-SML
    group: ""
    features:
      - lbp: {scales: [300, 212, 150, 106, 75], cells: 3, cell_size: 12}
      - pca: {dims: 400, whiten: 0}
      - intra_pca: {ridge: 0.1}
      - normalize: {length: 20}
    params:
      gamma: 1000
      tolerance: 0.001
      sweeps: 1000
  gated-rbm:
    model: gated-rbm
    label: Gated RBM
    group: ""
    features:
      - lbp: {scales: [300, 212, 150, 106, 75], cells: 3, cell_size: 12}
      - pca: {dims: 400, whiten: 0}
      - intra_pca: {ridge: 0.1}
      - normalize: {length: 20}
    params:
      factors: 400
      hidden: 4
      tied: true
      visible: gaussian
      init_scale: 0.02
      init_coupling: 0.3
      epochs: 5
      batch: 100
      optimizer: adam
      learning_rate: 0.001
      weight_decay: 0
      input_noise: 0
      fresh_pairs: false
      gibbs_steps: 1
      mean_visible: false
      gibbs_order: random
      score: compatibility
  morphbm:
    model: morphbm
    label: MorphBM
    group: ""
    features:
      - lbp: {scales: [300, 212, 150, 106, 75], cells: 3, cell_size: 12}
      - pca: {dims: 400, whiten: 0}
      - intra_pca: {ridge: 0.1}
      - normalize: {length: 20}
    params:
      factors: 400
      hidden: 4
      tied: true
      visible: gaussian
      init_scale: 0.02
      init_coupling: 0.3
      epochs: 5
      batch: 100
      optimizer: adam
      learning_rate: 0.001
      weight_decay: 0
      input_noise: 0
      fresh_pairs: false
      gibbs_steps: 1
      mean_visible: false
      gibbs_order: random
      score: compatibility
  chbm:
    model: chbm
    label: CHBM
    group: ""
    features:
      - lbp: {scales: [300, 212, 150, 106, 75], cells: 3, cell_size: 12}
      - pca: {dims: 400, whiten: 0}
      - intra_pca: {ridge: 0.1}
      - normalize: {length: 20}
    params:
      factors: 400
      tied: true
      init_scale: 0.02
      init_coupling: 0.04
      epochs: 5
      batch: 100
      optimizer: adam
      learning_rate: 0.0001
      weight_decay: 0
      input_noise: 1
      fresh_pairs: false
  gated-chbm-gen:
    model: gated-chbm-gen
    label: Gated CHBM-gen
    group: ""
    features:
      - lbp: {scales: [300, 212, 150, 106, 75], cells: 3, cell_size: 12}
      - pca: {dims: 400, whiten: 0}
      - intra_pca: {ridge: 0.1}
      - normalize: {length: 20}
    params:
      factors: 400
      hidden: 4
      tied: true
      visible: gaussian
      init_scale: 0.02
      init_coupling: 0.5
      epochs: 5
      batch: 100
      optimizer: adam
      learning_rate: 0.0001
      weight_decay: 0
      input_noise: 0
      fresh_pairs: false
      gibbs_steps: 1
      mean_visible: true
      gibbs_order: random
  gated-chbm-dis:
    model: gated-chbm-dis
    label: Gated CHBM-dis
    group: ""
    features:
      - lbp: {scales: [300, 212, 150, 106, 75], cells: 3, cell_size: 12}
      - pca: {dims: 400, whiten: 0}
      - intra_pca: {ridge: 0.1}
      - normalize: {length: 20}
    params:
      factors: 400
      hidden: 4
      tied: true
      visible: gaussian
      init_scale: 0.02
      init_coupling: 0.1
      init_centred: false
      epochs: 5
      batch: 100
      optimizer: adam
      learning_rate: 0.0003
      weight_decay: 0
      input_noise: 0
      fresh_pairs: false
      pretrain:
        epochs: 1
        batch: 100
        optimizer: adam
        learning_rate: 0.0003
        weight_decay: 0
        input_noise: 0
        fresh_pairs: false
        gibbs_steps: 1
        mean_visible: false
        gibbs_order: random
published:
  source: Huang, Wang and Wang (2015), Table 2
  paper: Huang, Wang and Wang (2015)
  unit: percent
  own_study: false
  tolerance: 1.5
  values:
    lfw:
      itml: 77.9 ± 3.55
      sub-sml: 86.93 ± 4.9
      gated-rbm: 82.45 ± 2.85
      morphbm: 85.2 ± 1.51
      chbm: 88.9 ± 0.91
      gated-chbm-gen: 90.21 ± 1.25
      gated-chbm-dis: 89.55 ± 0.96
    multipie:
      itml: 88.46 ± 4.15
      sub-sml: 91.2 ± 3.66
      gated-rbm: 92.66 ± 1.28
      morphbm: 93.58 ± 0.44
      chbm: 94.55 ± 0.95
      gated-chbm-gen: 94.75 ± 1.93
      gated-chbm-dis: 96.1 ± 0.53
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
      order: [[chbm, gated-chbm-gen, gated-chbm-dis], cosine]
      control: true
