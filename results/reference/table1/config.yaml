name: table1
title: Do two MNIST images show the same digit? (CHBM, Table 1)
task: verification
seed: 1
runs: 5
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
datasets:
  basic:
    title: MNIST basic
    format: mnist
    variant: basic
    images:
      train: 10000
      validation: 2000
      test: 50000
    pairs:
      train: 40000
      validation: 4000
      test: 20000
    source: auto
  rot:
    title: MNIST rot
    format: mnist
    variant: rot
    images:
      train: 10000
      validation: 2000
      test: 50000
    pairs:
      train: 40000
      validation: 4000
      test: 20000
    source: auto
methods:
  cosine:
    model: cosine
    label: Cosine
    group: Linear inputs
    features: []
    params: {}
  itml:
    model: itml
    label: ITML
    group: Linear inputs
    features:
      - pca: {dims: 100, whiten: 0}
      - normalize: {length: 8}
      - constant: {value: 4}
    params:
      gamma: 0.1
      near: 0.01
      far: 0.95
      sweeps: 3
      constraints: 0
    search:
      gamma: [0.03, 0.1, 0.3, 1]
      far: [0.5, 0.75, 0.95]
  gated-rbm:
    model: gated-rbm
    label: Gated RBM
    group: Linear inputs
    features:
      - pca: {dims: 40, whiten: 0.125}
      - normalize: {length: 8}
      - constant: {value: 4}
    params:
      factors: 256
      hidden: 32
      tied: false
      visible: gaussian
      init_scale: 0.3
      init_coupling: 0
      epochs: 40
      batch: 200
      optimizer: adam
      learning_rate: 0.01
      weight_decay: 0.1
      input_noise: 0
      fresh_pairs: false
      gibbs_steps: 1
      mean_visible: false
      gibbs_order: random
      score: compatibility
    per_dataset:
      rot:
        features:
          - pca: {dims: 30, whiten: 0.125}
          - normalize: {length: 8}
          - constant: {value: 4}
        params:
          factors: 256
          hidden: 64
          tied: false
          visible: gaussian
          init_scale: 0.3
          init_coupling: 0
          epochs: 60
          batch: 200
          optimizer: adam
          learning_rate: 0.01
          weight_decay: 0.1
          input_noise: 0
          fresh_pairs: false
          gibbs_steps: 1
          mean_visible: false
          gibbs_order: random
          score: compatibility
    search:
      learning_rate: [0.003, 0.005, 0.01, 0.02]
      weight_decay: [0.05, 0.1, 0.5]
  morphbm:
    model: morphbm
    label: MorphBM
    group: Linear inputs
    features:
      - pca: {dims: 40, whiten: 0.125}
      - normalize: {length: 8}
      - constant: {value: 4}
    params:
      factors: 256
      hidden: 32
      tied: false
      visible: gaussian
      init_scale: 0.3
      init_coupling: 0
      epochs: 40
      batch: 200
      optimizer: adam
      learning_rate: 0.01
      weight_decay: 0.1
      input_noise: 0
      fresh_pairs: false
      gibbs_steps: 1
      mean_visible: false
      gibbs_order: random
      score: compatibility
    per_dataset:
      rot:
        features:
          - pca: {dims: 30, whiten: 0.125}
          - normalize: {length: 8}
          - constant: {value: 4}
        params:
          factors: 256
          hidden: 64
          tied: false
          visible: gaussian
          init_scale: 0.3
          init_coupling: 0
          epochs: 80
          batch: 200
          optimizer: adam
          learning_rate: 0.02
          weight_decay: 0.1
          input_noise: 0
          fresh_pairs: false
          gibbs_steps: 1
          mean_visible: false
          gibbs_order: random
          score: compatibility
    search:
      learning_rate: [0.003, 0.005, 0.01, 0.02]
      weight_decay: [0.05, 0.1, 0.5]
  chbm:
    model: chbm
    label: CHBM
    group: Linear inputs
    features:
      - pca: {dims: 100, whiten: 0}
      - normalize: {length: 8}
      - constant: {value: 4}
    params:
      factors: 32
      tied: true
      init_scale: 0.3
      init_coupling: 0
      epochs: 20
      batch: 200
      optimizer: adam
      learning_rate: 0.01
      weight_decay: 0.1
      input_noise: 0.3
      fresh_pairs: false
    search:
      learning_rate: [0.003, 0.005, 0.01, 0.02]
      weight_decay: [0.05, 0.1, 0.5]
  gated-chbm-gen:
    model: gated-chbm-gen
    label: Gated CHBM-gen
    group: Linear inputs
    features:
      - pca: {dims: 40, whiten: 0.125}
      - normalize: {length: 8}
      - constant: {value: 8}
    params:
      factors: 384
      hidden: 96
      tied: true
      visible: gaussian
      init_scale: 0.3
      init_coupling: 0
      epochs: 45
      batch: 200
      optimizer: adam
      learning_rate: 0.007
      weight_decay: 0.05
      input_noise: 0
      fresh_pairs: false
      gibbs_steps: 1
      mean_visible: false
      gibbs_order: random
    per_dataset:
      rot:
        features:
          - pca: {dims: 30, whiten: 0.125}
          - normalize: {length: 8}
          - constant: {value: 4}
        params:
          factors: 256
          hidden: 64
          tied: false
          visible: gaussian
          init_scale: 0.3
          init_coupling: 0
          epochs: 45
          batch: 200
          optimizer: adam
          learning_rate: 0.02
          weight_decay: 0.1
          input_noise: 0.4
          fresh_pairs: false
          gibbs_steps: 1
          mean_visible: false
          gibbs_order: random
    search:
      learning_rate: [0.003, 0.005, 0.01, 0.02]
      weight_decay: [0.05, 0.1, 0.5]
  gated-chbm-dis:
    model: gated-chbm-dis
    label: Gated CHBM-dis
    group: Linear inputs
    features:
      - pca: {dims: 50, whiten: 0.125}
      - normalize: {length: 8}
      - constant: {value: 4}
    params:
      factors: 256
      hidden: 64
      tied: true
      visible: gaussian
      init_scale: 0.3
      init_coupling: 0
      init_centred: false
      epochs: 30
      batch: 200
      optimizer: adam
      learning_rate: 0.005
      weight_decay: 0.1
      input_noise: 0.6
      fresh_pairs: false
      pretrain:
        epochs: 10
        batch: 200
        optimizer: adam
        learning_rate: 0.01
        weight_decay: 0.1
        input_noise: 0
        fresh_pairs: false
        gibbs_steps: 1
        mean_visible: false
        gibbs_order: random
    per_dataset:
      rot:
        features:
          - pca: {dims: 30, whiten: 0.125}
          - normalize: {length: 8}
          - constant: {value: 4}
        params:
          factors: 256
          hidden: 64
          tied: false
          visible: gaussian
          init_scale: 0.3
          init_coupling: 0
          init_centred: false
          epochs: 30
          batch: 200
          optimizer: adam
          learning_rate: 0.003
          weight_decay: 0.1
          input_noise: 0.6
          fresh_pairs: false
          pretrain:
            epochs: 25
            batch: 200
            optimizer: adam
            learning_rate: 0.02
            weight_decay: 0.1
            input_noise: 0
            fresh_pairs: false
            gibbs_steps: 1
            mean_visible: false
            gibbs_order: random
    search:
      learning_rate: [0.003, 0.005, 0.01, 0.02]
      weight_decay: [0.05, 0.1, 0.5]
  cosine-rbf:
    model: cosine
    label: Cosine
    group: RBF inputs
    features:
      - sqrt: {}
      - pca: {dims: 40, whiten: 0.125}
      - rbf: {centres: 1000, sharpness: 8, iterations: 10}
      - normalize: {length: 1}
      - pca: {dims: 256, whiten: 0.5}
      - normalize: {length: 16}
      - constant: {value: 6}
    params: {}
  itml-rbf:
    model: itml
    label: ITML
    group: RBF inputs
    features:
      - sqrt: {}
      - pca: {dims: 40, whiten: 0.125}
      - rbf: {centres: 1000, sharpness: 8, iterations: 10}
      - normalize: {length: 1}
      - pca: {dims: 256, whiten: 0.5}
      - normalize: {length: 16}
      - constant: {value: 6}
    params:
      gamma: 0.3
      near: 0.01
      far: 0.5
      sweeps: 3
      constraints: 0
    search:
      gamma: [0.03, 0.1, 0.3, 1]
      far: [0.5, 0.75, 0.95]
  gated-rbm-rbf:
    model: gated-rbm
    label: Gated RBM
    group: RBF inputs
    features:
      - sqrt: {}
      - pca: {dims: 40, whiten: 0.125}
      - rbf: {centres: 1000, sharpness: 8, iterations: 10}
      - normalize: {length: 1}
      - pca: {dims: 256, whiten: 0.5}
      - normalize: {length: 16}
      - constant: {value: 6}
    params:
      factors: 16
      hidden: 2
      tied: true
      visible: gaussian
      init_scale: 0.3
      init_coupling: 0
      epochs: 12
      batch: 200
      optimizer: adam
      learning_rate: 0.01
      weight_decay: 0.1
      input_noise: 0
      fresh_pairs: false
      gibbs_steps: 1
      mean_visible: false
      gibbs_order: random
      score: reconstruction
    search:
      learning_rate: [0.003, 0.005, 0.01, 0.02]
      weight_decay: [0.05, 0.1, 0.5]
  morphbm-rbf:
    model: morphbm
    label: MorphBM
    group: RBF inputs
    features:
      - sqrt: {}
      - pca: {dims: 40, whiten: 0.125}
      - rbf: {centres: 1000, sharpness: 8, iterations: 10}
      - normalize: {length: 1}
      - pca: {dims: 256, whiten: 0.5}
      - normalize: {length: 16}
      - constant: {value: 6}
    params:
      factors: 16
      hidden: 2
      tied: true
      visible: gaussian
      init_scale: 0.3
      init_coupling: 0
      epochs: 12
      batch: 200
      optimizer: adam
      learning_rate: 0.01
      weight_decay: 0.1
      input_noise: 0
      fresh_pairs: false
      gibbs_steps: 1
      mean_visible: false
      gibbs_order: random
      score: reconstruction
    search:
      learning_rate: [0.003, 0.005, 0.01, 0.02]
      weight_decay: [0.05, 0.1, 0.5]
  chbm-rbf:
    model: chbm
    label: CHBM
    group: RBF inputs
    features:
      - sqrt: {}
      - pca: {dims: 40, whiten: 0.125}
      - rbf: {centres: 1000, sharpness: 8, iterations: 10}
      - normalize: {length: 1}
      - pca: {dims: 256, whiten: 0.5}
      - normalize: {length: 16}
      - constant: {value: 6}
    params:
      factors: 16
      tied: true
      init_scale: 0.3
      init_coupling: 0
      epochs: 20
      batch: 200
      optimizer: adam
      learning_rate: 0.01
      weight_decay: 0.1
      input_noise: 0.8
      fresh_pairs: false
    search:
      learning_rate: [0.003, 0.005, 0.01, 0.02]
      weight_decay: [0.05, 0.1, 0.5]
  gated-chbm-gen-rbf:
    model: gated-chbm-gen
    label: Gated CHBM-gen
    group: RBF inputs
    features:
      - sqrt: {}
      - pca: {dims: 40, whiten: 0.125}
      - rbf: {centres: 1000, sharpness: 8, iterations: 10}
      - normalize: {length: 1}
      - pca: {dims: 256, whiten: 0.5}
      - normalize: {length: 16}
      - constant: {value: 6}
    params:
      factors: 32
      hidden: 32
      tied: true
      visible: gaussian
      init_scale: 0.3
      init_coupling: 0
      epochs: 12
      batch: 200
      optimizer: adam
      learning_rate: 0.01
      weight_decay: 0.5
      input_noise: 0
      fresh_pairs: false
      gibbs_steps: 1
      mean_visible: false
      gibbs_order: random
    search:
      learning_rate: [0.003, 0.005, 0.01, 0.02]
      weight_decay: [0.05, 0.1, 0.5]
  gated-chbm-dis-rbf:
    model: gated-chbm-dis
    label: Gated CHBM-dis
    group: RBF inputs
    features:
      - sqrt: {}
      - pca: {dims: 40, whiten: 0.125}
      - rbf: {centres: 1000, sharpness: 8, iterations: 10}
      - normalize: {length: 1}
      - pca: {dims: 256, whiten: 0.5}
      - normalize: {length: 16}
      - constant: {value: 6}
    params:
      factors: 64
      hidden: 32
      tied: true
      visible: gaussian
      init_scale: 0.3
      init_coupling: 0
      init_centred: false
      epochs: 15
      batch: 200
      optimizer: adam
      learning_rate: 0.01
      weight_decay: 0.1
      input_noise: 0.8
      fresh_pairs: false
      pretrain:
        epochs: 2
        batch: 200
        optimizer: adam
        learning_rate: 0.01
        weight_decay: 0.1
        input_noise: 0
        fresh_pairs: false
        gibbs_steps: 1
        mean_visible: false
        gibbs_order: random
    search:
      learning_rate: [0.003, 0.005, 0.01, 0.02]
      weight_decay: [0.05, 0.1, 0.5]
published:
  source: Huang, Wang and Wang (2015), Table 1
  paper: Huang, Wang and Wang (2015)
  unit: percent
  own_study: false
  tolerance: 1
  values:
    basic:
      cosine: 69.69 ± 0.43
      itml: 80.44 ± 0.09
      gated-rbm: 73.63 ± 0.34
      morphbm: 91.48 ± 0.04
      chbm: 93.9 ± 0.09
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
