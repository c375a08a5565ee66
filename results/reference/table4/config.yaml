name: table4
title: Face verification, unrestricted protocol (CHBM, Table 4)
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
  - The CHBM trains with input noise, as does Gated CHBM-dis, whose pre-training uses means, pre-training lasts one epoch where the paper speaks of 30 iterations, and ITML's bounds are not at its authors' percentiles.
  - Sub-SML did best with so strong a regulariser that it barely moves from Cosine.
  - Of the Multi-PIE people that the paper trains on, 32 are held out for validation.
  - The validation fold's 600 pairs are joined by 2,400 more, drawn from its people.
  - Our results use the deep-funneled LFW; the paper does not name its variant.
  - Our ± is the standard deviation over folds; the paper does not say what its ± is, and the figures of other papers are mostly standard errors.
  - Matched training pairs are spread evenly over people, and mismatched ones reuse their images; the paper does not say how it drew them.
  - Gated CHBM-dis has one more input, a constant, which gives its filters a bias.
  - The paper does not say which Multi-PIE images it used; ours are a setting. The experiment london runs these methods on a stand-in.
  - The Gated RBM and MorphBM are scored by compatibility; the paper does not say how it scores them.
  - Cosine is an extra row, which shows how much the features alone achieve.
  - Gated CHBM-gen on 4,800 pairs is an extra row, which tests whether more pairs help. The paper compares Table 4 with Table 2, whose pairs and settings both differ here.
datasets:
  lfw:
    title: LFW
    format: lfw
    protocol: unrestricted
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
      train: 20000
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
      gamma: 0.1
      near: 0.01
      far: 0.5
      sweeps: 2
      constraints: 0
  ldml:
    model: ldml
    label: LDML
    group: ""
    features:
      - lbp: {scales: [300, 212, 150, 106, 75], cells: 3, cell_size: 12}
      - pca: {dims: 400, whiten: 0}
      - intra_pca: {ridge: 0.1}
      - normalize: {length: 20}
    params:
      rank: 0
      spread: 3
      epochs: 2
      batch: 200
      optimizer: adam
      learning_rate: 0.0003
      weight_decay: 0.01
      input_noise: 0
      fresh_pairs: false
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
      epochs: 3
      batch: 200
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
      epochs: 3
      batch: 200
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
      epochs: 2
      batch: 200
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
      hidden: 32
      tied: true
      visible: gaussian
      init_scale: 0.02
      init_coupling: 0.5
      epochs: 2
      batch: 200
      optimizer: adam
      learning_rate: 0.0003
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
      - constant: {value: 8}
    params:
      factors: 401
      hidden: 64
      tied: true
      visible: gaussian
      init_scale: 0.02
      init_coupling: 0.05
      init_centred: false
      epochs: 4
      batch: 200
      optimizer: adam
      learning_rate: 0.001
      weight_decay: 0
      input_noise: 0.8
      fresh_pairs: false
      pretrain:
        epochs: 1
        batch: 200
        optimizer: adam
        learning_rate: 0.0001
        weight_decay: 0
        input_noise: 0
        fresh_pairs: false
        gibbs_steps: 1
        mean_visible: true
        gibbs_order: random
  gated-chbm-gen-4800:
    model: gated-chbm-gen
    label: Gated CHBM-gen, 4,800 pairs
    group: ""
    features:
      - lbp: {scales: [300, 212, 150, 106, 75], cells: 3, cell_size: 12}
      - pca: {dims: 400, whiten: 0}
      - intra_pca: {ridge: 0.1}
      - normalize: {length: 20}
    params:
      factors: 400
      hidden: 32
      tied: true
      visible: gaussian
      init_scale: 0.02
      init_coupling: 0.5
      epochs: 12
      batch: 192
      optimizer: adam
      learning_rate: 0.0003
      weight_decay: 0
      input_noise: 0
      fresh_pairs: false
      gibbs_steps: 1
      mean_visible: true
      gibbs_order: random
    train_pairs: 4800
    per_dataset:
      multipie:
        params:
          factors: 400
          hidden: 32
          tied: true
          visible: gaussian
          init_scale: 0.02
          init_coupling: 0.5
          epochs: 8
          batch: 192
          optimizer: adam
          learning_rate: 0.0003
          weight_decay: 0
          input_noise: 0
          fresh_pairs: false
          gibbs_steps: 1
          mean_visible: true
          gibbs_order: random
published:
  source: Huang, Wang and Wang (2015), Table 4
  paper: Huang, Wang and Wang (2015)
  unit: percent
  own_study: false
  tolerance: 1.5
  values:
    lfw:
      itml: 87.73 ± 3.96
      ldml: 88.13 ± 2.88
      sub-sml: 87.58 ± 4.64
      gated-rbm: 86.3 ± 2.59
      morphbm: 89.95 ± 1.23
      chbm: 90.18 ± 1.15
      gated-chbm-gen: 91.06 ± 0.98
      gated-chbm-dis: 90.36 ± 1.41
    multipie:
      itml: 94.21 ± 1.42
      ldml: 95.38 ± 0.92
      sub-sml: 93.63 ± 1.78
      gated-rbm: 94.75 ± 1.49
      morphbm: 96.7 ± 0.54
      chbm: 96.01 ± 0.85
      gated-chbm-gen: 96.97 ± 0.71
      gated-chbm-dis: 97.95 ± 0.42
  claims:
    - id: gen-beats-morphbm
      text: On LFW, Gated CHBM-gen surpasses MorphBM (§5.3.2, where the margin is 1.11 points).
      order: [gated-chbm-gen, morphbm]
      datasets: [lfw]
    - id: dis-beats-morphbm
      text: On Multi-PIE, Gated CHBM-dis surpasses MorphBM (§5.3.2, where the margin is 1.25 points).
      order: [gated-chbm-dis, morphbm]
      datasets: [multipie]
    - id: gen-is-best
      text: On LFW, Gated CHBM-gen is the best of the paper's three models (§5.3.2).
      order: [gated-chbm-gen, [chbm, gated-chbm-dis]]
      datasets: [lfw]
    - id: more-pairs-help
      text: More training pairs raise the accuracy (§5.3.2 says so of all methods; tested on Gated CHBM-gen).
      order: [gated-chbm-gen, gated-chbm-gen-4800]
    - id: supervision-helps
      text: Gated CHBM beats the unsupervised Gated RBM and MorphBM (shown in Table 4).
      order: [[gated-chbm-gen, gated-chbm-dis], [gated-rbm, morphbm]]
    - id: gating-helps
      text: Gated CHBM outperforms CHBM (shown in Table 4; §5.3.1 says so of Table 2).
      order: [[gated-chbm-gen, gated-chbm-dis], chbm]
    - id: beats-metric-learning
      text: All the CHBMs beat ITML, LDML and Sub-SML (shown in Table 4, not said in the text).
      order: [[chbm, gated-chbm-gen, gated-chbm-dis], [itml, ldml, sub-sml]]
    - id: dis-beats-gen
      text: On Multi-PIE, discriminative learning beats generative learning (shown in Table 4; §5.2 says that it always does).
      order: [gated-chbm-dis, gated-chbm-gen]
      datasets: [multipie]
    - id: beats-cosine
      text: The paper's three models beat Cosine on the same features (our control; the paper has no such row).
      order: [[chbm, gated-chbm-gen, gated-chbm-dis], cosine]
      control: true
