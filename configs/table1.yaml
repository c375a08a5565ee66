# Table 1 and Figure 3 of the CHBM paper. docs/findings.md says how the
# settings were chosen.
name: table1
title: Do two MNIST images show the same digit? (CHBM, Table 1)
task: verification
seed: 1
runs: 5

x-features:
  pca100: &pca100 [{pca: {dims: 100}}, {normalize: {length: 8}}, {constant: {value: 4}}]
  pca50: &pca50 [{pca: {dims: 50, whiten: 0.125}}, {normalize: {length: 8}}, {constant: {value: 4}}]
  pca40: &pca40 [{pca: {dims: 40, whiten: 0.125}}, {normalize: {length: 8}}, {constant: {value: 4}}]
  pca30: &pca30 [{pca: {dims: 30, whiten: 0.125}}, {normalize: {length: 8}}, {constant: {value: 4}}]
  rbf: &rbf
    - sqrt
    - pca: {dims: 40, whiten: 0.125}
    - rbf: {centres: 1000, sharpness: 8}
    - normalize: {length: 1}
    - pca: {dims: 256, whiten: 0.5}
    - normalize: {length: 16}
    - constant: {value: 6}
x-adam: &adam {batch: 200, learning_rate: 0.01, weight_decay: 0.1}
x-search:
  itml: &itml-search {gamma: [0.03, 0.1, 0.3, 1], far: [0.5, 0.75, 0.95]}
  gradient: &search {learning_rate: [0.003, 0.005, 0.01, 0.02], weight_decay: [0.05, 0.1, 0.5]}
x-blocks:
  linear: &linear-block Linear inputs
  rbf: &rbf-block RBF inputs

datasets:
  basic: {title: MNIST basic, format: mnist, variant: basic}
  rot: {title: MNIST rot, format: mnist, variant: rot}

methods:
  cosine: {label: Cosine, group: *linear-block}
  itml:
    label: ITML
    group: *linear-block
    features: *pca100
    params: {gamma: 0.1, near: 0.01, far: 0.95}
    search: *itml-search
  gated-rbm:
    label: Gated RBM
    group: *linear-block
    search: *search
    features: *pca40
    params: {<<: *adam, factors: 256, hidden: 32, tied: false, epochs: 40}
    per_dataset:
      rot: {features: *pca30, params: {hidden: 64, epochs: 60}}
  morphbm:
    label: MorphBM
    group: *linear-block
    search: *search
    features: *pca40
    params: {<<: *adam, factors: 256, hidden: 32, tied: false, epochs: 40}
    per_dataset:
      rot: {features: *pca30, params: {hidden: 64, epochs: 80, learning_rate: 0.02}}
  chbm:
    label: CHBM
    group: *linear-block
    search: *search
    features: *pca100
    params: {<<: *adam, factors: 32, epochs: 20, input_noise: 0.3}
  gated-chbm-gen:
    label: Gated CHBM-gen
    group: *linear-block
    search: *search
    features: [{pca: {dims: 40, whiten: 0.125}}, {normalize: {length: 8}}, {constant: {value: 8}}]
    params: {<<: *adam, factors: 384, hidden: 96, epochs: 45, learning_rate: 0.007, weight_decay: 0.05}
    per_dataset:
      rot:
        features: *pca30
        params: {factors: 256, hidden: 64, tied: false, learning_rate: 0.02, weight_decay: 0.1, input_noise: 0.4}
  gated-chbm-dis:
    label: Gated CHBM-dis
    group: *linear-block
    search: *search
    features: *pca50
    params:
      <<: *adam
      factors: 256
      hidden: 64
      epochs: 30
      learning_rate: 0.005
      input_noise: 0.6
      pretrain: {<<: *adam, epochs: 10}
    per_dataset:
      rot:
        features: *pca30
        params: {tied: false, learning_rate: 0.003, pretrain: {epochs: 25, learning_rate: 0.02}}

  cosine-rbf: {model: cosine, label: Cosine, group: *rbf-block, features: *rbf}
  itml-rbf:
    model: itml
    label: ITML
    group: *rbf-block
    features: *rbf
    params: {gamma: 0.3, near: 0.01, far: 0.5}
    search: *itml-search
  gated-rbm-rbf:
    model: gated-rbm
    label: Gated RBM
    group: *rbf-block
    search: *search
    features: *rbf
    params: {<<: *adam, factors: 16, hidden: 2, epochs: 12, score: reconstruction}
  morphbm-rbf:
    model: morphbm
    label: MorphBM
    group: *rbf-block
    search: *search
    features: *rbf
    params: {<<: *adam, factors: 16, hidden: 2, epochs: 12, score: reconstruction}
  chbm-rbf:
    model: chbm
    label: CHBM
    group: *rbf-block
    search: *search
    features: *rbf
    params: {<<: *adam, factors: 16, epochs: 20, input_noise: 0.8}
  gated-chbm-gen-rbf:
    model: gated-chbm-gen
    label: Gated CHBM-gen
    group: *rbf-block
    search: *search
    features: *rbf
    params: {<<: *adam, factors: 32, hidden: 32, epochs: 12, weight_decay: 0.5}
  gated-chbm-dis-rbf:
    model: gated-chbm-dis
    label: Gated CHBM-dis
    group: *rbf-block
    search: *search
    features: *rbf
    params:
      <<: *adam
      factors: 64
      hidden: 32
      epochs: 15
      input_noise: 0.8
      pretrain: {<<: *adam, epochs: 2}

published:
  source: Huang, Wang and Wang (2015), Table 1
  paper: Huang, Wang and Wang (2015)
  unit: percent
  tolerance: 1.0
  values:
    basic:
      cosine: 69.69 ± 0.43
      itml: 80.44 ± 0.09
      gated-rbm: 73.63 ± 0.34
      morphbm: 91.48 ± 0.04
      chbm: 93.90 ± 0.09
      gated-chbm-gen: 93.13 ± 0.09
      gated-chbm-dis: 95.01 ± 0.05
    rot:
      cosine: 56.22 ± 1.61
      itml: 60.61 ± 1.07
      gated-rbm: 67.06 ± 0.81
      morphbm: 79.46 ± 0.11
      chbm: 81.12 ± 0.05
      gated-chbm-gen: 80.31 ± 0.07
      gated-chbm-dis: 83.74 ± 0.04
  claims:
    - id: beats-all
      text: The paper's three models outperform all the compared methods (§5.2).
      order: [[chbm, gated-chbm-gen, gated-chbm-dis], [cosine, itml, gated-rbm, morphbm]]
    - id: supervision-helps
      text: CHBM and Gated CHBM improve on the unsupervised Gated RBM and MorphBM (§5.2).
      order: [[chbm, gated-chbm-gen, gated-chbm-dis], [gated-rbm, morphbm]]
    - id: dis-beats-gen
      text: Discriminative learning gives Gated CHBM a higher accuracy than generative learning (§5.2).
      order: [gated-chbm-dis, gated-chbm-gen]
    - id: gating-helps-dis
      text: Gated CHBM with discriminative learning does better than CHBM (§5.2).
      order: [gated-chbm-dis, chbm]
    - id: gating-helps-gen
      text: Gated CHBM with generative learning does better than CHBM (§5.2; the paper's own Table 1 has the reverse).
      order: [gated-chbm-gen, chbm]
    - id: best-roc
      text: Gated CHBM-dis has the best ROC curve, here by the area under it (§5.2, Figure 3).
      order: [gated-chbm-dis, [cosine, itml, gated-rbm, morphbm, chbm, gated-chbm-gen]]
      datasets: [basic]
      metric: auc
  readings:
    rbf:
      title: on RBF inputs
      rows:
        cosine: cosine-rbf
        itml: itml-rbf
        gated-rbm: gated-rbm-rbf
        morphbm: morphbm-rbf
        chbm: chbm-rbf
        gated-chbm-gen: gated-chbm-gen-rbf
        gated-chbm-dis: gated-chbm-dis-rbf

deviations:
  - Unless Larochelle's files are in the data root, basic and rot are rebuilt from MNIST by his recipe, so the images and angles differ from the paper's.
  - The paper does not say what its models read. In the linear block, Cosine reads pixels, and the others read PCA components, partly whitened for some, with each sample scaled to one length and a constant appended; that scaling is the only step that is not linear.
  - The RBF block gives all seven methods a non-linear front end that the paper does not mention, fitted on training images without labels, because the CHBM falls far short on linear inputs.
  - Visible units are Gaussian, which the paper allows but does not write out, because binary units on pixels did much worse.
  - Training uses Adam with a falling rate, weight decay and, in places, input noise, where the paper has plain stochastic gradient descent and gives no rate.
  - The paper gives no sizes. Ours were chosen for each method on validation data, as was, on linear inputs, whether Wx is tied to Wy; untied models see each pair in a random order and are scored on both.
  - The CHBM is factored, as the paper does for faces only, because the full tensor did no better.
  - Pre-training of Gated CHBM-dis lasts 2 to 25 epochs, where the paper speaks of 30 iterations.
  - Every method decides at the threshold that is best on validation pairs, not at a probability of one half; those with epochs are kept as they were after the best one on validation pairs.
  - The Gated RBM and MorphBM each take the better of two scores on validation data, compatibility or reconstruction, whereas the paper scores MorphBM by its joint probability (§1, §2). On RBF inputs they did best with only two hidden units.
  - ITML's bounds are at percentiles chosen on validation data, not at its authors' 5th and 95th.
  - Our ± is the standard deviation over runs, which differ in their pairs and seeds but share their images; the paper does not say what its ± is.

quick:
  runs: 1
  datasets:
    basic: &small
      images: {train: 3000, validation: 500, test: 2000}
      pairs: {train: 8000, validation: 1000, test: 2000}
    rot: *small
  methods:
    gated-rbm: &short {params: {epochs: 10}}
    morphbm: *short
    gated-chbm-gen: *short
    gated-chbm-dis: {params: {epochs: 10, pretrain: {epochs: 2}}}
