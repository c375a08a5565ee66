name: regimes-horse
title: Where do pattern potentials beat simpler priors? (CHOPP, regimes)
task: segmentation
seed: 1
runs: 5
deviations:
  - The poster has no such experiment, so every claim is ours. All their comparisons are one family for Holm's correction. The models are those with our additions in chopp, whose deviations apply.
  - Each row had four trials on each data set, on the validation images of run 1. Each run then chooses its own offset and weights on its validation images.
  - Training, validation and test images are spoilt alike, and in the same way in every run. A hidden part is a grey rectangle; the masks stay whole.
  - Every run also has 40 labelled validation images, which the counts of training images leave out.
  - To save time the network is smaller than that of beyond-horse, and has a quarter of its steps. A better unary leaves less for any prior to add.
  - All runs share the 128 test horses, so their spread leaves out the choice of those.
datasets:
  hidden-10:
    title: 10% hidden
    format: horse
    path: ""
    size: 32
    limit: 0
    validation: 0.2
    hidden: 0.1
  hidden-35:
    title: 35% hidden
    format: horse
    path: ""
    size: 32
    limit: 0
    validation: 0.2
    hidden: 0.35
  hidden-60:
    title: 60% hidden
    format: horse
    path: ""
    size: 32
    limit: 0
    validation: 0.2
    hidden: 0.6
  corrupted-10:
    title: 10% corrupted
    format: horse
    path: ""
    size: 32
    limit: 0
    validation: 0.2
    corrupted: 0.1
  corrupted-35:
    title: 35% corrupted
    format: horse
    path: ""
    size: 32
    limit: 0
    validation: 0.2
    corrupted: 0.35
  corrupted-60:
    title: 60% corrupted
    format: horse
    path: ""
    size: 32
    limit: 0
    validation: 0.2
    corrupted: 0.6
  train-10:
    title: 10 images
    format: horse
    path: ""
    size: 32
    limit: 0
    validation: 0.2
    train: 10
  train-40:
    title: 40 images
    format: horse
    path: ""
    size: 32
    limit: 0
    validation: 0.2
    train: 40
  train-160:
    title: 160 images
    format: horse
    path: ""
    size: 32
    limit: 0
    validation: 0.2
methods:
  ipw:
    model: ipw
    label: iPW
    group: On the logistic regression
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
      offsets: [0, 0.4, 0.8, 1.2]
      smoothness: [0.5, 2, 6]
    per_dataset:
      hidden-35:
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
            floor: 0.3
          offsets: [0, 0.4, 0.8, 1.2]
          smoothness: [0.5, 2, 6]
      hidden-60:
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
            floor: 0.3
          offsets: [0, 0.4, 0.8, 1.2]
          smoothness: [0.5, 2, 6]
    search:
      contrast.sharpness: [4, 1]
      contrast.floor: [0, 0.3]
  prior:
    model: ipw-jprior
    label: iPW+jprior
    group: On the logistic regression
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
      offsets: [0, 0.4, 0.8, 1.2]
      smoothness: [0.5, 2, 6]
      weights: [0.3, 0.6, 1, 1.6]
      share_once: true
      joint:
        epochs: 15
        batch: 10
        optimizer: adam
        learning_rate: 0.06
        scale_rate: 0
        weight_decay: 0
        samples: 10
        gibbs_steps: 5
        persistent: false
    per_dataset:
      hidden-60:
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
          offsets: [0, 0.4, 0.8, 1.2]
          smoothness: [0.5, 2, 6]
          weights: [0.3, 0.6, 1, 1.6]
          share_once: true
          joint:
            epochs: 15
            batch: 10
            optimizer: adam
            learning_rate: 0.02
            scale_rate: 0
            weight_decay: 0
            samples: 10
            gibbs_steps: 5
            persistent: false
      corrupted-10:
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
          offsets: [0, 0.4, 0.8, 1.2]
          smoothness: [0.5, 2, 6]
          weights: [0.3, 0.6, 1, 1.6]
          share_once: true
          joint:
            epochs: 15
            batch: 10
            optimizer: adam
            learning_rate: 0.02
            scale_rate: 0
            weight_decay: 0
            samples: 10
            gibbs_steps: 5
            persistent: false
      corrupted-35:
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
          offsets: [0, 0.4, 0.8, 1.2]
          smoothness: [0.5, 2, 6]
          weights: [0.3, 0.6, 1, 1.6]
          share_once: true
          joint:
            epochs: 15
            batch: 10
            optimizer: adam
            learning_rate: 0.006
            scale_rate: 0
            weight_decay: 0
            samples: 10
            gibbs_steps: 5
            persistent: false
      corrupted-60:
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
          offsets: [0, 0.4, 0.8, 1.2]
          smoothness: [0.5, 2, 6]
          weights: [0.3, 0.6, 1, 1.6]
          share_once: true
          joint:
            epochs: 15
            batch: 10
            optimizer: adam
            learning_rate: 0.002
            scale_rate: 0
            weight_decay: 0
            samples: 10
            gibbs_steps: 5
            persistent: false
      train-40:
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
          offsets: [0, 0.4, 0.8, 1.2]
          smoothness: [0.5, 2, 6]
          weights: [0.3, 0.6, 1, 1.6]
          share_once: true
          joint:
            epochs: 15
            batch: 10
            optimizer: adam
            learning_rate: 0.02
            scale_rate: 0
            weight_decay: 0
            samples: 10
            gibbs_steps: 5
            persistent: false
    search:
      joint.learning_rate: [0.02, 0.002, 0.006, 0.06]
  nearest:
    model: ipw-nearest
    label: iPW+nearest
    group: On the logistic regression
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
      offsets: [0, 0.4, 0.8, 1.2]
      smoothness: [0.5, 2, 6]
      weights: [0.3, 0.6, 1, 1.6]
      share_once: true
      neighbours: 30
      shift: 1
    per_dataset:
      hidden-35:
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
          offsets: [0, 0.4, 0.8, 1.2]
          smoothness: [0.5, 2, 6]
          weights: [0.3, 0.6, 1, 1.6]
          share_once: true
          neighbours: 30
          shift: 0
      hidden-60:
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
          offsets: [0, 0.4, 0.8, 1.2]
          smoothness: [0.5, 2, 6]
          weights: [0.3, 0.6, 1, 1.6]
          share_once: true
          neighbours: 30
          shift: 0
      corrupted-35:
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
          offsets: [0, 0.4, 0.8, 1.2]
          smoothness: [0.5, 2, 6]
          weights: [0.3, 0.6, 1, 1.6]
          share_once: true
          neighbours: 30
          shift: 0
      corrupted-60:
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
          offsets: [0, 0.4, 0.8, 1.2]
          smoothness: [0.5, 2, 6]
          weights: [0.3, 0.6, 1, 1.6]
          share_once: true
          neighbours: 30
          shift: 0
    search:
      neighbours: [10, 30]
      shift: [0, 1]
  jrbm:
    model: ipw-jrbm
    label: iPW+jRBM
    group: On the logistic regression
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
      offsets: [0, 0.4, 0.8, 1.2]
      smoothness: [0.5, 2, 6]
      weights: [0.3, 0.6, 1, 1.6]
      share_once: true
      rbm:
        hidden: 64
        composition: sum
        algorithm: cd
        gibbs_steps: 1
        chains: 0
        epochs: 200
        batch: 20
        learning_rate: 0.01
        constant_rate: false
        momentum: 0.9
        weight_decay: 0.02
        sparsity: 0
        activity: 0.1
      temperature: 1
      start: prior
      rounds: 50
      joint:
        epochs: 15
        batch: 10
        optimizer: adam
        learning_rate: 0.0005
        scale_rate: 0
        weight_decay: 0
        samples: 10
        gibbs_steps: 5
        persistent: false
    per_dataset:
      hidden-35:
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
          offsets: [0, 0.4, 0.8, 1.2]
          smoothness: [0.5, 2, 6]
          weights: [0.3, 0.6, 1, 1.6]
          share_once: true
          rbm:
            hidden: 64
            composition: sum
            algorithm: pcd
            gibbs_steps: 1
            chains: 0
            epochs: 200
            batch: 20
            learning_rate: 0.01
            constant_rate: false
            momentum: 0.9
            weight_decay: 0.02
            sparsity: 0
            activity: 0.1
          temperature: 1
          start: prior
          rounds: 50
          joint:
            epochs: 15
            batch: 10
            optimizer: adam
            learning_rate: 0.0005
            scale_rate: 0
            weight_decay: 0
            samples: 10
            gibbs_steps: 5
            persistent: false
      hidden-60:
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
          offsets: [0, 0.4, 0.8, 1.2]
          smoothness: [0.5, 2, 6]
          weights: [0.3, 0.6, 1, 1.6]
          share_once: true
          rbm:
            hidden: 64
            composition: sum
            algorithm: pcd
            gibbs_steps: 1
            chains: 0
            epochs: 200
            batch: 20
            learning_rate: 0.01
            constant_rate: false
            momentum: 0.9
            weight_decay: 0.02
            sparsity: 0
            activity: 0.1
          temperature: 1
          start: prior
          rounds: 50
          joint:
            epochs: 15
            batch: 10
            optimizer: adam
            learning_rate: 0.0015
            scale_rate: 0
            weight_decay: 0
            samples: 10
            gibbs_steps: 5
            persistent: false
      corrupted-60:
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
          offsets: [0, 0.4, 0.8, 1.2]
          smoothness: [0.5, 2, 6]
          weights: [0.3, 0.6, 1, 1.6]
          share_once: true
          rbm:
            hidden: 64
            composition: sum
            algorithm: pcd
            gibbs_steps: 1
            chains: 0
            epochs: 200
            batch: 20
            learning_rate: 0.01
            constant_rate: false
            momentum: 0.9
            weight_decay: 0.02
            sparsity: 0
            activity: 0.1
          temperature: 1
          start: prior
          rounds: 50
          joint:
            epochs: 15
            batch: 10
            optimizer: adam
            learning_rate: 0.0015
            scale_rate: 0
            weight_decay: 0
            samples: 10
            gibbs_steps: 5
            persistent: false
      train-10:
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
          offsets: [0, 0.4, 0.8, 1.2]
          smoothness: [0.5, 2, 6]
          weights: [0.3, 0.6, 1, 1.6]
          share_once: true
          rbm:
            hidden: 64
            composition: sum
            algorithm: cd
            gibbs_steps: 1
            chains: 0
            epochs: 200
            batch: 20
            learning_rate: 0.01
            constant_rate: false
            momentum: 0.9
            weight_decay: 0.02
            sparsity: 0
            activity: 0.1
          temperature: 1
          start: prior
          rounds: 50
          joint:
            epochs: 15
            batch: 10
            optimizer: adam
            learning_rate: 0.0015
            scale_rate: 0
            weight_decay: 0
            samples: 10
            gibbs_steps: 5
            persistent: false
    search:
      rbm.algorithm: [cd, pcd]
      joint.learning_rate: [0.0005, 0.0015]
  net-ipw:
    model: ipw
    label: iPW, network
    group: On a small network
    features: []
    params:
      unary:
        scales: [1, 2, 4, 8]
        wavelengths: [2.5, 5, 10]
        orientations: 4
        weight_decay: 0.0003
        pixels: 100000
      network:
        channels: [8, 16, 32]
        steps: 1000
        batch: 8
        learning_rate: 0.01
        weight_decay: 0.3
        jitter:
          mirror: true
          shift: 0.1
          colour: 0.6
          patch: 0.5
      contrast:
        sharpness: 1
        floor: 0.3
      offsets: [-0.4, 0, 0.4, 0.8]
      smoothness: [0.25, 1]
    per_dataset:
      hidden-35:
        params:
          unary:
            scales: [1, 2, 4, 8]
            wavelengths: [2.5, 5, 10]
            orientations: 4
            weight_decay: 0.0003
            pixels: 100000
          network:
            channels: [8, 16, 32]
            steps: 1000
            batch: 8
            learning_rate: 0.01
            weight_decay: 0.3
            jitter:
              mirror: true
              shift: 0.1
              colour: 0.6
              patch: 0.5
          contrast:
            sharpness: 1
            floor: 0
          offsets: [-0.4, 0, 0.4, 0.8]
          smoothness: [0.25, 1]
      hidden-60:
        params:
          unary:
            scales: [1, 2, 4, 8]
            wavelengths: [2.5, 5, 10]
            orientations: 4
            weight_decay: 0.0003
            pixels: 100000
          network:
            channels: [8, 16, 32]
            steps: 1000
            batch: 8
            learning_rate: 0.01
            weight_decay: 0.3
            jitter:
              mirror: true
              shift: 0.1
              colour: 0.6
              patch: 0.5
          contrast:
            sharpness: 1
            floor: 0
          offsets: [-0.4, 0, 0.4, 0.8]
          smoothness: [0.25, 1]
      corrupted-10:
        params:
          unary:
            scales: [1, 2, 4, 8]
            wavelengths: [2.5, 5, 10]
            orientations: 4
            weight_decay: 0.0003
            pixels: 100000
          network:
            channels: [8, 16, 32]
            steps: 1000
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
          offsets: [-0.4, 0, 0.4, 0.8]
          smoothness: [0.25, 1]
      corrupted-35:
        params:
          unary:
            scales: [1, 2, 4, 8]
            wavelengths: [2.5, 5, 10]
            orientations: 4
            weight_decay: 0.0003
            pixels: 100000
          network:
            channels: [8, 16, 32]
            steps: 1000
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
            floor: 0.3
          offsets: [-0.4, 0, 0.4, 0.8]
          smoothness: [0.25, 1]
      corrupted-60:
        params:
          unary:
            scales: [1, 2, 4, 8]
            wavelengths: [2.5, 5, 10]
            orientations: 4
            weight_decay: 0.0003
            pixels: 100000
          network:
            channels: [8, 16, 32]
            steps: 1000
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
            floor: 0.3
          offsets: [-0.4, 0, 0.4, 0.8]
          smoothness: [0.25, 1]
      train-10:
        params:
          unary:
            scales: [1, 2, 4, 8]
            wavelengths: [2.5, 5, 10]
            orientations: 4
            weight_decay: 0.0003
            pixels: 100000
          network:
            channels: [8, 16, 32]
            steps: 1000
            batch: 8
            learning_rate: 0.01
            weight_decay: 0.3
            jitter:
              mirror: true
              shift: 0.1
              colour: 0.6
              patch: 0.5
          contrast:
            sharpness: 1
            floor: 0
          offsets: [-0.4, 0, 0.4, 0.8]
          smoothness: [0.25, 1]
      train-40:
        params:
          unary:
            scales: [1, 2, 4, 8]
            wavelengths: [2.5, 5, 10]
            orientations: 4
            weight_decay: 0.0003
            pixels: 100000
          network:
            channels: [8, 16, 32]
            steps: 1000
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
          offsets: [-0.4, 0, 0.4, 0.8]
          smoothness: [0.25, 1]
      train-160:
        params:
          unary:
            scales: [1, 2, 4, 8]
            wavelengths: [2.5, 5, 10]
            orientations: 4
            weight_decay: 0.0003
            pixels: 100000
          network:
            channels: [8, 16, 32]
            steps: 1000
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
          offsets: [-0.4, 0, 0.4, 0.8]
          smoothness: [0.25, 1]
    search:
      contrast.sharpness: [4, 1]
      contrast.floor: [0, 0.3]
  net-prior:
    model: ipw-jprior
    label: iPW+jprior, network
    group: On a small network
    features: []
    params:
      unary:
        scales: [1, 2, 4, 8]
        wavelengths: [2.5, 5, 10]
        orientations: 4
        weight_decay: 0.0003
        pixels: 100000
      network:
        channels: [8, 16, 32]
        steps: 1000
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
      offsets: [-0.4, 0, 0.4, 0.8]
      smoothness: [0.25, 1]
      weights: [0.1, 0.2, 0.4, 0.8]
      share_once: true
      joint:
        epochs: 15
        batch: 10
        optimizer: adam
        learning_rate: 0.06
        scale_rate: 0
        weight_decay: 0
        samples: 10
        gibbs_steps: 5
        persistent: false
    search:
      joint.learning_rate: [0.02, 0.002, 0.006, 0.06]
  net-nearest:
    model: ipw-nearest
    label: iPW+nearest, network
    group: On a small network
    features: []
    params:
      unary:
        scales: [1, 2, 4, 8]
        wavelengths: [2.5, 5, 10]
        orientations: 4
        weight_decay: 0.0003
        pixels: 100000
      network:
        channels: [8, 16, 32]
        steps: 1000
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
      offsets: [-0.4, 0, 0.4, 0.8]
      smoothness: [0.25, 1]
      weights: [0.1, 0.2, 0.4, 0.8]
      share_once: true
      neighbours: 30
      shift: 1
    per_dataset:
      hidden-60:
        params:
          unary:
            scales: [1, 2, 4, 8]
            wavelengths: [2.5, 5, 10]
            orientations: 4
            weight_decay: 0.0003
            pixels: 100000
          network:
            channels: [8, 16, 32]
            steps: 1000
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
          offsets: [-0.4, 0, 0.4, 0.8]
          smoothness: [0.25, 1]
          weights: [0.1, 0.2, 0.4, 0.8]
          share_once: true
          neighbours: 30
          shift: 0
      corrupted-10:
        params:
          unary:
            scales: [1, 2, 4, 8]
            wavelengths: [2.5, 5, 10]
            orientations: 4
            weight_decay: 0.0003
            pixels: 100000
          network:
            channels: [8, 16, 32]
            steps: 1000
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
          offsets: [-0.4, 0, 0.4, 0.8]
          smoothness: [0.25, 1]
          weights: [0.1, 0.2, 0.4, 0.8]
          share_once: true
          neighbours: 10
          shift: 1
      corrupted-60:
        params:
          unary:
            scales: [1, 2, 4, 8]
            wavelengths: [2.5, 5, 10]
            orientations: 4
            weight_decay: 0.0003
            pixels: 100000
          network:
            channels: [8, 16, 32]
            steps: 1000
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
          offsets: [-0.4, 0, 0.4, 0.8]
          smoothness: [0.25, 1]
          weights: [0.1, 0.2, 0.4, 0.8]
          share_once: true
          neighbours: 30
          shift: 0
      train-160:
        params:
          unary:
            scales: [1, 2, 4, 8]
            wavelengths: [2.5, 5, 10]
            orientations: 4
            weight_decay: 0.0003
            pixels: 100000
          network:
            channels: [8, 16, 32]
            steps: 1000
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
          offsets: [-0.4, 0, 0.4, 0.8]
          smoothness: [0.25, 1]
          weights: [0.1, 0.2, 0.4, 0.8]
          share_once: true
          neighbours: 10
          shift: 1
    search:
      neighbours: [10, 30]
      shift: [0, 1]
  net-jrbm:
    model: ipw-jrbm
    label: iPW+jRBM, network
    group: On a small network
    features: []
    params:
      unary:
        scales: [1, 2, 4, 8]
        wavelengths: [2.5, 5, 10]
        orientations: 4
        weight_decay: 0.0003
        pixels: 100000
      network:
        channels: [8, 16, 32]
        steps: 1000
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
      offsets: [-0.4, 0, 0.4, 0.8]
      smoothness: [0.25, 1]
      weights: [0.1, 0.2, 0.4, 0.8]
      share_once: true
      rbm:
        hidden: 64
        composition: sum
        algorithm: cd
        gibbs_steps: 1
        chains: 0
        epochs: 200
        batch: 20
        learning_rate: 0.01
        constant_rate: false
        momentum: 0.9
        weight_decay: 0.02
        sparsity: 0
        activity: 0.1
      temperature: 1
      start: prior
      rounds: 50
      joint:
        epochs: 15
        batch: 10
        optimizer: adam
        learning_rate: 0.0015
        scale_rate: 0
        weight_decay: 0
        samples: 10
        gibbs_steps: 5
        persistent: false
    per_dataset:
      corrupted-35:
        params:
          unary:
            scales: [1, 2, 4, 8]
            wavelengths: [2.5, 5, 10]
            orientations: 4
            weight_decay: 0.0003
            pixels: 100000
          network:
            channels: [8, 16, 32]
            steps: 1000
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
          offsets: [-0.4, 0, 0.4, 0.8]
          smoothness: [0.25, 1]
          weights: [0.1, 0.2, 0.4, 0.8]
          share_once: true
          rbm:
            hidden: 64
            composition: sum
            algorithm: cd
            gibbs_steps: 1
            chains: 0
            epochs: 200
            batch: 20
            learning_rate: 0.01
            constant_rate: false
            momentum: 0.9
            weight_decay: 0.02
            sparsity: 0
            activity: 0.1
          temperature: 1
          start: prior
          rounds: 50
          joint:
            epochs: 15
            batch: 10
            optimizer: adam
            learning_rate: 0.0005
            scale_rate: 0
            weight_decay: 0
            samples: 10
            gibbs_steps: 5
            persistent: false
      corrupted-60:
        params:
          unary:
            scales: [1, 2, 4, 8]
            wavelengths: [2.5, 5, 10]
            orientations: 4
            weight_decay: 0.0003
            pixels: 100000
          network:
            channels: [8, 16, 32]
            steps: 1000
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
          offsets: [-0.4, 0, 0.4, 0.8]
          smoothness: [0.25, 1]
          weights: [0.1, 0.2, 0.4, 0.8]
          share_once: true
          rbm:
            hidden: 64
            composition: sum
            algorithm: cd
            gibbs_steps: 1
            chains: 0
            epochs: 200
            batch: 20
            learning_rate: 0.01
            constant_rate: false
            momentum: 0.9
            weight_decay: 0.02
            sparsity: 0
            activity: 0.1
          temperature: 1
          start: prior
          rounds: 50
          joint:
            epochs: 15
            batch: 10
            optimizer: adam
            learning_rate: 0.0005
            scale_rate: 0
            weight_decay: 0
            samples: 10
            gibbs_steps: 5
            persistent: false
      train-10:
        params:
          unary:
            scales: [1, 2, 4, 8]
            wavelengths: [2.5, 5, 10]
            orientations: 4
            weight_decay: 0.0003
            pixels: 100000
          network:
            channels: [8, 16, 32]
            steps: 1000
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
          offsets: [-0.4, 0, 0.4, 0.8]
          smoothness: [0.25, 1]
          weights: [0.1, 0.2, 0.4, 0.8]
          share_once: true
          rbm:
            hidden: 64
            composition: sum
            algorithm: pcd
            gibbs_steps: 1
            chains: 0
            epochs: 200
            batch: 20
            learning_rate: 0.01
            constant_rate: false
            momentum: 0.9
            weight_decay: 0.02
            sparsity: 0
            activity: 0.1
          temperature: 1
          start: prior
          rounds: 50
          joint:
            epochs: 15
            batch: 10
            optimizer: adam
            learning_rate: 0.0015
            scale_rate: 0
            weight_decay: 0
            samples: 10
            gibbs_steps: 5
            persistent: false
      train-40:
        params:
          unary:
            scales: [1, 2, 4, 8]
            wavelengths: [2.5, 5, 10]
            orientations: 4
            weight_decay: 0.0003
            pixels: 100000
          network:
            channels: [8, 16, 32]
            steps: 1000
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
          offsets: [-0.4, 0, 0.4, 0.8]
          smoothness: [0.25, 1]
          weights: [0.1, 0.2, 0.4, 0.8]
          share_once: true
          rbm:
            hidden: 64
            composition: sum
            algorithm: pcd
            gibbs_steps: 1
            chains: 0
            epochs: 200
            batch: 20
            learning_rate: 0.01
            constant_rate: false
            momentum: 0.9
            weight_decay: 0.02
            sparsity: 0
            activity: 0.1
          temperature: 1
          start: prior
          rounds: 50
          joint:
            epochs: 15
            batch: 10
            optimizer: adam
            learning_rate: 0.0015
            scale_rate: 0
            weight_decay: 0
            samples: 10
            gibbs_steps: 5
            persistent: false
    search:
      rbm.algorithm: [cd, pcd]
      joint.learning_rate: [0.0005, 0.0015]
published:
  source: Li, Tarlow and Zemel (2013), poster
  paper: ""
  unit: fraction
  own_study: true
  tolerance: 0.01
  claims:
    - id: on-regression
      text: On the logistic regression, iPW+jRBM beats iPW and both simple priors.
      order: [jrbm, [ipw, prior, nearest]]
    - id: on-network
      text: On the network, iPW+jRBM beats iPW and both simple priors.
      order: [net-jrbm, [net-ipw, net-prior, net-nearest]]
plots:
  horses:
    title: IOU on the horses as the task grows harder
    x_label: ""
    along:
      Percent hidden: {"10": hidden-10, "35": hidden-35, "60": hidden-60}
      Percent corrupted: {"10": corrupted-10, "35": corrupted-35, "60": corrupted-60}
      Training images: {"10": train-10, "40": train-40, "160": train-160}
