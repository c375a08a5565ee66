name: chopp
title: Does a prior on shape help to segment an object? (CHOPP poster)
task: segmentation
seed: 1
runs: 5
deviations:
  - The horses are a public 32×32 copy of the Weizmann set, split 200 to 128 and not checked against the authors' own; each run holds a fifth of the 200 out for validation. Three of its test horses are near copies of training ones, and stay in.
  - The poster does not say how its birds and persons were cut out or split. Ours are crops of the PASCAL VOC objects that are at least 32 pixels each way; the TinySeg columns are stand-ins, cut from every photo of that set in which the class is one region, and shapes is generated.
  - The poster does not define its IOU. Ours is the mean over images of the foreground's IOU, with void pixels left out.
  - The poster does not describe its unary. Ours is a logistic regression on colour, contrast and Gabor features; every other row of the poster builds on it, so their gains are easier to compare than their levels.
  - The poster does not describe its pairwise term. Ours is a contrast-sensitive Potts model on four neighbours, with one weight.
  - The pairwise weight, a foreground offset and a weight on the whole CHOPP are chosen on validation images in each run; the poster's energy has no such weight on the CHOPP.
  - The poster gives no size or training settings for its RBM. Ours were chosen by cross-validation within the training horses, and serve every data set.
  - EM starts from the exact MAP labels under the per-pixel prior, as the poster names no start, and its bound has T·H(q) where the poster prints H(q), which is right only at T = 1.
  - Joint training starts from iPW+RBM, changes the CHOPP alone, uses Adam on short Gibbs chains that start at the MAP labels without it and run on the energy divided by the CHOPP's weight, and is kept at its best validation epoch.
  - The controls and the four corners are not on the poster. The corners at T = 0 use the RBM that was trained at T = 1, and those with 1-of-J also differ in their weight decay and start from training masks.
  - Our ± is the standard deviation over runs, which on the horses differ in their validation images and seeds but share their test images; the poster gives none.
datasets:
  horse:
    title: horse
    format: horse
    path: ""
    size: 32
    limit: 0
    validation: 0.2
  bird:
    title: bird
    format: voc
    class: bird
    path: ""
    size: 32
    limit: 0
    validation: 0.2
    test: 0.3
    min_side: 32
  person:
    title: person
    format: voc
    class: person
    path: ""
    size: 32
    limit: 0
    validation: 0.2
    test: 0.3
    min_side: 32
  bird-tinyseg:
    title: bird-tinyseg
    format: tinyseg
    class: bird
    path: ""
    size: 32
    limit: 0
    validation: 0.2
    test: 0.3
    min_side: 32
  person-tinyseg:
    title: person-tinyseg
    format: tinyseg
    class: person
    path: ""
    size: 32
    limit: 0
    validation: 0.2
    test: 0.3
    min_side: 32
  shapes:
    title: shapes
    format: shapes
    count: 400
    size: 32
    limit: 0
    validation: 0.2
    test: 0.3
methods:
  unary:
    model: unary
    label: Unary Only
    group: The poster's rows
    features: []
    params:
      unary:
        scales: [1, 2, 4, 8]
        wavelengths: [2.5, 5, 10]
        orientations: 4
        weight_decay: 0.0003
        pixels: 100000
      network:
        channels: []
        steps: 4000
        batch: 8
        learning_rate: 0.01
        weight_decay: 0.3
        jitter:
          mirror: true
          shift: 0.1
          colour: 0.6
          patch: 0.5
      offsets: [-0.5, -0.25, 0, 0.25, 0.5, 0.75, 1, 1.25, 1.5]
  ipw:
    model: ipw
    label: iPW
    group: The poster's rows
    features: []
    params:
      unary:
        scales: [1, 2, 4, 8]
        wavelengths: [2.5, 5, 10]
        orientations: 4
        weight_decay: 0.0003
        pixels: 100000
      network:
        channels: []
        steps: 4000
        batch: 8
        learning_rate: 0.01
        weight_decay: 0.3
        jitter:
          mirror: true
          shift: 0.1
          colour: 0.6
          patch: 0.5
      contrast:
        sharpness: 4
        floor: 0
      offsets: [0, 0.3, 0.6, 0.9, 1.2]
      smoothness: [0.5, 1, 2, 4, 8, 16]
  ipw-rbm:
    model: ipw-rbm
    label: iPW+RBM
    group: The poster's rows
    features: []
    params:
      unary:
        scales: [1, 2, 4, 8]
        wavelengths: [2.5, 5, 10]
        orientations: 4
        weight_decay: 0.0003
        pixels: 100000
      network:
        channels: []
        steps: 4000
        batch: 8
        learning_rate: 0.01
        weight_decay: 0.3
        jitter:
          mirror: true
          shift: 0.1
          colour: 0.6
          patch: 0.5
      contrast:
        sharpness: 4
        floor: 0
      offsets: [0, 0.3, 0.6, 0.9, 1.2]
      smoothness: [2, 4, 8, 16]
      weights: [0.4, 0.7, 1, 1.3]
      rbm:
        hidden: 64
        composition: sum
        algorithm: cd
        gibbs_steps: 1
        epochs: 200
        batch: 20
        learning_rate: 0.01
        momentum: 0.9
        weight_decay: 0.02
      temperature: 1
      rounds: 50
  ipw-jrbm:
    model: ipw-jrbm
    label: iPW+jRBM
    group: The poster's rows
    features: []
    params:
      unary:
        scales: [1, 2, 4, 8]
        wavelengths: [2.5, 5, 10]
        orientations: 4
        weight_decay: 0.0003
        pixels: 100000
      network:
        channels: []
        steps: 4000
        batch: 8
        learning_rate: 0.01
        weight_decay: 0.3
        jitter:
          mirror: true
          shift: 0.1
          colour: 0.6
          patch: 0.5
      contrast:
        sharpness: 4
        floor: 0
      offsets: [0, 0.3, 0.6, 0.9, 1.2]
      smoothness: [2, 4, 8, 16]
      weights: [0.4, 0.7, 1, 1.3]
      rbm:
        hidden: 64
        composition: sum
        algorithm: cd
        gibbs_steps: 1
        epochs: 200
        batch: 20
        learning_rate: 0.01
        momentum: 0.9
        weight_decay: 0.02
      temperature: 1
      rounds: 50
      joint:
        epochs: 15
        batch: 10
        learning_rate: 0.0005
        scale_rate: 0
        weight_decay: 0
        samples: 10
        gibbs_steps: 5
        persistent: false
  mean-mask:
    model: mean-mask
    label: Mean mask
    group: Controls without hidden units
    features: []
    params:
      thresholds: [0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6]
  ipw-prior:
    model: ipw-prior
    label: iPW+prior
    group: Controls without hidden units
    features: []
    params:
      unary:
        scales: [1, 2, 4, 8]
        wavelengths: [2.5, 5, 10]
        orientations: 4
        weight_decay: 0.0003
        pixels: 100000
      network:
        channels: []
        steps: 4000
        batch: 8
        learning_rate: 0.01
        weight_decay: 0.3
        jitter:
          mirror: true
          shift: 0.1
          colour: 0.6
          patch: 0.5
      contrast:
        sharpness: 4
        floor: 0
      offsets: [0, 0.3, 0.6, 0.9, 1.2]
      smoothness: [2, 4, 8, 16]
      weights: [0.4, 0.7, 1, 1.3]
  ipw-jprior:
    model: ipw-jprior
    label: iPW+jprior
    group: Controls without hidden units
    features: []
    params:
      unary:
        scales: [1, 2, 4, 8]
        wavelengths: [2.5, 5, 10]
        orientations: 4
        weight_decay: 0.0003
        pixels: 100000
      network:
        channels: []
        steps: 4000
        batch: 8
        learning_rate: 0.01
        weight_decay: 0.3
        jitter:
          mirror: true
          shift: 0.1
          colour: 0.6
          patch: 0.5
      contrast:
        sharpness: 4
        floor: 0
      offsets: [0, 0.3, 0.6, 0.9, 1.2]
      smoothness: [2, 4, 8, 16]
      weights: [0.4, 0.7, 1, 1.3]
      joint:
        epochs: 15
        batch: 10
        learning_rate: 0.02
        scale_rate: 0
        weight_decay: 0
        samples: 10
        gibbs_steps: 5
        persistent: false
  t0-sum:
    model: ipw-rbm
    label: T = 0, sum
    group: iPW+RBM by temperature and composition
    features: []
    params:
      unary:
        scales: [1, 2, 4, 8]
        wavelengths: [2.5, 5, 10]
        orientations: 4
        weight_decay: 0.0003
        pixels: 100000
      network:
        channels: []
        steps: 4000
        batch: 8
        learning_rate: 0.01
        weight_decay: 0.3
        jitter:
          mirror: true
          shift: 0.1
          colour: 0.6
          patch: 0.5
      contrast:
        sharpness: 4
        floor: 0
      offsets: [0, 0.3, 0.6, 0.9, 1.2]
      smoothness: [2, 4, 8, 16]
      weights: [0.4, 0.7, 1, 1.3]
      rbm:
        hidden: 64
        composition: sum
        algorithm: cd
        gibbs_steps: 1
        epochs: 200
        batch: 20
        learning_rate: 0.01
        momentum: 0.9
        weight_decay: 0.02
      temperature: 0
      rounds: 50
  t0-one-of-j:
    model: ipw-rbm
    label: T = 0, 1-of-J
    group: iPW+RBM by temperature and composition
    features: []
    params:
      unary:
        scales: [1, 2, 4, 8]
        wavelengths: [2.5, 5, 10]
        orientations: 4
        weight_decay: 0.0003
        pixels: 100000
      network:
        channels: []
        steps: 4000
        batch: 8
        learning_rate: 0.01
        weight_decay: 0.3
        jitter:
          mirror: true
          shift: 0.1
          colour: 0.6
          patch: 0.5
      contrast:
        sharpness: 4
        floor: 0
      offsets: [0, 0.3, 0.6, 0.9, 1.2]
      smoothness: [2, 4, 8, 16]
      weights: [0.4, 0.7, 1, 1.3]
      rbm:
        hidden: 64
        composition: one-of-j
        algorithm: cd
        gibbs_steps: 1
        epochs: 200
        batch: 20
        learning_rate: 0.01
        momentum: 0.9
        weight_decay: 0.001
      temperature: 0
      rounds: 50
  t1-sum:
    model: ipw-rbm
    label: T = 1, sum
    group: iPW+RBM by temperature and composition
    features: []
    params:
      unary:
        scales: [1, 2, 4, 8]
        wavelengths: [2.5, 5, 10]
        orientations: 4
        weight_decay: 0.0003
        pixels: 100000
      network:
        channels: []
        steps: 4000
        batch: 8
        learning_rate: 0.01
        weight_decay: 0.3
        jitter:
          mirror: true
          shift: 0.1
          colour: 0.6
          patch: 0.5
      contrast:
        sharpness: 4
        floor: 0
      offsets: [0, 0.3, 0.6, 0.9, 1.2]
      smoothness: [2, 4, 8, 16]
      weights: [0.4, 0.7, 1, 1.3]
      rbm:
        hidden: 64
        composition: sum
        algorithm: cd
        gibbs_steps: 1
        epochs: 200
        batch: 20
        learning_rate: 0.01
        momentum: 0.9
        weight_decay: 0.02
      temperature: 1
      rounds: 50
  t1-one-of-j:
    model: ipw-rbm
    label: T = 1, 1-of-J
    group: iPW+RBM by temperature and composition
    features: []
    params:
      unary:
        scales: [1, 2, 4, 8]
        wavelengths: [2.5, 5, 10]
        orientations: 4
        weight_decay: 0.0003
        pixels: 100000
      network:
        channels: []
        steps: 4000
        batch: 8
        learning_rate: 0.01
        weight_decay: 0.3
        jitter:
          mirror: true
          shift: 0.1
          colour: 0.6
          patch: 0.5
      contrast:
        sharpness: 4
        floor: 0
      offsets: [0, 0.3, 0.6, 0.9, 1.2]
      smoothness: [2, 4, 8, 16]
      weights: [0.4, 0.7, 1, 1.3]
      rbm:
        hidden: 64
        composition: one-of-j
        algorithm: cd
        gibbs_steps: 1
        epochs: 200
        batch: 20
        learning_rate: 0.01
        momentum: 0.9
        weight_decay: 0.001
      temperature: 1
      rounds: 50
published:
  source: Li, Tarlow and Zemel (2013), poster
  paper: Li, Tarlow and Zemel (2013)
  unit: fraction
  own_study: false
  tolerance: 0.02
  values:
    horse:
      unary: 0.5119
      ipw: 0.5736
      ipw-rbm: 0.6722
      ipw-jrbm: 0.699
    bird:
      unary: 0.5055
      ipw: 0.5585
      ipw-rbm: 0.5647
      ipw-jrbm: 0.5773
    person:
      unary: 0.4979
      ipw: 0.5094
      ipw-rbm: 0.5126
      ipw-jrbm: 0.5253
  claims:
    - id: pairwise-helps
      text: iPW beats Unary Only (the poster's table).
      order: [ipw, unary]
    - id: rbm-helps
      text: iPW+RBM beats iPW (the poster's table).
      order: [ipw-rbm, ipw]
    - id: joint-helps
      text: iPW+jRBM, trained jointly, beats iPW+RBM (the poster's table).
      order: [ipw-jrbm, ipw-rbm]
    - id: hidden-units-help
      text: The RBM beats a per-pixel prior (our control; the poster has no such row).
      order: [ipw-rbm, ipw-prior]
      control: true
    - id: hidden-units-help-joint
      text: The RBM beats a per-pixel prior when both are trained jointly (our control).
      order: [ipw-jrbm, ipw-jprior]
      control: true
    - id: prior-helps
      text: A per-pixel prior alone improves on iPW (our control).
      order: [ipw-prior, ipw]
      datasets: [horse, bird, person]
      control: true
    - id: joint-helps-prior
      text: Joint training improves the per-pixel prior too (our control).
      order: [ipw-jprior, ipw-prior]
      datasets: [horse, bird, person]
      control: true
    - id: beats-mean-mask
      text: Both RBM rows beat the mean mask, which ignores the image (our control).
      order: [[ipw-rbm, ipw-jrbm], mean-mask]
      datasets: [horse, bird, person]
      control: true
