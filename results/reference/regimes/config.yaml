name: regimes
title: Where does the Gated CHBM beat simpler methods? (CHBM, regimes)
task: verification
seed: 1
runs: 5
deviations:
  - The paper has no such experiment, so every claim is ours. All their comparisons are one family for Holm's correction. The models have our additions, Gaussian units and Adam.
  - Each method had six trials on each data set, on the validation pairs of run 1; Cosine has nothing to tune. On noise-2, pairs-500 and pairs-2000, where winners lay at the edge of the grid, both networks and the Gated CHBM had twelve more, with higher rates, noise and decay. Inputs, sizes and epochs come from about 20 earlier trials on validation pairs for the Gated CHBM, as many for the concatenating network, and fewer for the others.
  - The patches are cut from the photographs of horses, with other photographs for each split. We make the shifts and turns, and add the noise. All runs have the same pairs, so their spread is that of training alone, and the correlations have none.
  - The correlations read the pixels and try whole-pixel shifts. They learn only a threshold.
  - The search over shifts and turns, and its claim, were added after the other rows had been tested. It is told the range of both moves. No other setting or comparison changed.
  - Every method also has 2,000 labelled validation pairs, which choose its epoch and threshold. The counts of pairs and labels leave them out.
  - With few labels, the PCA still sees every training image.
  - Half of the unlabelled pairs match, and a tenth of random ones would. They are trained on as matched, against the same pairs with their partners exchanged. That tells much of the digits, so the labelled pairs hardly count. No model treats the class as a hidden variable.
  - Hidden pixels are filled with their training mean for every method, in training too. No model is told which they are, so none integrates them out.
datasets:
  noise-0:
    title: Noise 0
    format: patches
    size: 13
    max_shift: 4
    max_turn: 60
    noise: 0
    pairs:
      train: 10000
      validation: 2000
      test: 10000
  noise-1:
    title: Noise 1
    format: patches
    size: 13
    max_shift: 4
    max_turn: 60
    noise: 1
    pairs:
      train: 10000
      validation: 2000
      test: 10000
  noise-2:
    title: Noise 2
    format: patches
    size: 13
    max_shift: 4
    max_turn: 60
    noise: 2
    pairs:
      train: 10000
      validation: 2000
      test: 10000
  pairs-500:
    title: 500 pairs
    format: patches
    size: 13
    max_shift: 4
    max_turn: 60
    noise: 1
    pairs:
      train: 500
      validation: 2000
      test: 10000
  pairs-2000:
    title: 2,000 pairs
    format: patches
    size: 13
    max_shift: 4
    max_turn: 60
    noise: 1
    pairs:
      train: 2000
      validation: 2000
      test: 10000
  pairs-50000:
    title: 50,000 pairs
    format: patches
    size: 13
    max_shift: 4
    max_turn: 60
    noise: 1
    pairs:
      train: 50000
      validation: 2000
      test: 10000
  labels-100:
    title: 100 labels
    format: mnist
    variant: basic
    images:
      train: 10000
      validation: 2000
      test: 10000
    pairs:
      train: 20000
      validation: 2000
      test: 10000
    source: auto
  labels-500:
    title: 500 labels
    format: mnist
    variant: basic
    images:
      train: 10000
      validation: 2000
      test: 10000
    pairs:
      train: 20000
      validation: 2000
      test: 10000
    source: auto
  labels-2000:
    title: 2,000 labels
    format: mnist
    variant: basic
    images:
      train: 10000
      validation: 2000
      test: 10000
    pairs:
      train: 20000
      validation: 2000
      test: 10000
    source: auto
  hidden-10:
    title: 10% hidden
    format: mnist
    variant: basic
    images:
      train: 10000
      validation: 2000
      test: 10000
    pairs:
      train: 20000
      validation: 2000
      test: 10000
    source: auto
    hidden: 0.1
  hidden-35:
    title: 35% hidden
    format: mnist
    variant: basic
    images:
      train: 10000
      validation: 2000
      test: 10000
    pairs:
      train: 20000
      validation: 2000
      test: 10000
    source: auto
    hidden: 0.35
  hidden-60:
    title: 60% hidden
    format: mnist
    variant: basic
    images:
      train: 10000
      validation: 2000
      test: 10000
    pairs:
      train: 20000
      validation: 2000
      test: 10000
    source: auto
    hidden: 0.6
  corrupted-10:
    title: 10% corrupted
    format: mnist
    variant: basic
    images:
      train: 10000
      validation: 2000
      test: 10000
    pairs:
      train: 20000
      validation: 2000
      test: 10000
    source: auto
    corrupted: 0.1
  corrupted-35:
    title: 35% corrupted
    format: mnist
    variant: basic
    images:
      train: 10000
      validation: 2000
      test: 10000
    pairs:
      train: 20000
      validation: 2000
      test: 10000
    source: auto
    corrupted: 0.35
  corrupted-60:
    title: 60% corrupted
    format: mnist
    variant: basic
    images:
      train: 10000
      validation: 2000
      test: 10000
    pairs:
      train: 20000
      validation: 2000
      test: 10000
    source: auto
    corrupted: 0.6
methods:
  phase-correlation:
    model: phase-correlation
    label: Phase correlation
    group: Shifted or turned patches
    datasets: [noise-0, noise-1, noise-2, pairs-500, pairs-2000, pairs-50000]
    features: []
    params:
      width: 0
      reach: 4
      still: 0.3
      whiten: 0.5
      taper: 0.5
    per_dataset:
      noise-1:
        params:
          width: 0
          reach: 4
          still: 0.3
          whiten: 0
          taper: 0.5
      noise-2:
        params:
          width: 0
          reach: 4
          still: 0.3
          whiten: 0
          taper: 0.5
      pairs-500:
        params:
          width: 0
          reach: 4
          still: 0.3
          whiten: 0
          taper: 0.5
      pairs-2000:
        params:
          width: 0
          reach: 4
          still: 0.3
          whiten: 0
          taper: 0.5
      pairs-50000:
        params:
          width: 0
          reach: 4
          still: 0.3
          whiten: 0
          taper: 0.5
    search:
      whiten: [0.5, 0, 1]
      still: [0, 0.3]
  cross-correlation:
    model: cross-correlation
    label: Cross-correlation
    group: Shifted or turned patches
    datasets: [noise-0, noise-1, noise-2, pairs-500, pairs-2000, pairs-50000]
    features: []
    params:
      width: 0
      reach: 4
      still: 0.15
      blur: 0
      turn: 0
    per_dataset:
      noise-1:
        params:
          width: 0
          reach: 4
          still: 0.15
          blur: 0.7
          turn: 0
      noise-2:
        params:
          width: 0
          reach: 4
          still: 0
          blur: 0.7
          turn: 0
      pairs-500:
        params:
          width: 0
          reach: 4
          still: 0.15
          blur: 0.7
          turn: 0
      pairs-2000:
        params:
          width: 0
          reach: 4
          still: 0.15
          blur: 0.7
          turn: 0
      pairs-50000:
        params:
          width: 0
          reach: 4
          still: 0.15
          blur: 0.7
          turn: 0
    search:
      blur: [0, 0.7, 1.2]
      still: [0, 0.15]
  informed:
    model: cross-correlation
    label: Search over shifts and turns
    group: Shifted or turned patches
    datasets: [noise-0, noise-1, noise-2, pairs-500, pairs-2000, pairs-50000]
    features: []
    params:
      width: 0
      reach: 4
      still: 1
      blur: 0.7
      turn: 60
    per_dataset:
      noise-2:
        params:
          width: 0
          reach: 4
          still: 0.75
          blur: 0.7
          turn: 60
    search:
      blur: [0.7, 0, 1.2]
      still: [1, 0.75]
  siamese:
    model: siamese
    label: Siamese network
    group: Shifted or turned patches
    datasets: [noise-0, noise-1, noise-2, pairs-500, pairs-2000, pairs-50000]
    features:
      - pca: {dims: 16, whiten: 0.25}
      - normalize: {length: 8}
      - constant: {value: 2}
    params:
      layers: 1
      hidden: 128
      embedding: 64
      head: product
      epochs: 100
      batch: 100
      optimizer: adam
      learning_rate: 0.002
      weight_decay: 0.1
      input_noise: 0.6
      fresh_pairs: false
    per_dataset:
      noise-1:
        params:
          layers: 1
          hidden: 128
          embedding: 64
          head: product
          epochs: 100
          batch: 100
          optimizer: adam
          learning_rate: 0.002
          weight_decay: 0.1
          input_noise: 1
          fresh_pairs: false
      noise-2:
        params:
          layers: 1
          hidden: 128
          embedding: 64
          head: product
          epochs: 100
          batch: 100
          optimizer: adam
          learning_rate: 0.002
          weight_decay: 0.1
          input_noise: 1
          fresh_pairs: false
      pairs-500:
        params:
          layers: 1
          hidden: 128
          embedding: 64
          head: product
          epochs: 600
          batch: 100
          optimizer: adam
          learning_rate: 0.005
          weight_decay: 0.1
          input_noise: 1.5
          fresh_pairs: false
      pairs-2000:
        params:
          layers: 1
          hidden: 128
          embedding: 64
          head: product
          epochs: 300
          batch: 100
          optimizer: adam
          learning_rate: 0.005
          weight_decay: 0.1
          input_noise: 1
          fresh_pairs: false
      pairs-50000:
        params:
          layers: 1
          hidden: 128
          embedding: 64
          head: product
          epochs: 40
          batch: 100
          optimizer: adam
          learning_rate: 0.005
          weight_decay: 0.1
          input_noise: 0.6
          fresh_pairs: false
    search:
      learning_rate: [0.002, 0.005]
      input_noise: [0.2, 0.6, 1]
  joined:
    model: siamese
    label: Concatenating network
    group: Shifted or turned patches
    datasets: [noise-0, noise-1, noise-2, pairs-500, pairs-2000, pairs-50000]
    features:
      - pca: {dims: 16, whiten: 0.25}
      - normalize: {length: 8}
      - constant: {value: 2}
    params:
      layers: 2
      hidden: 128
      embedding: 1
      head: joined
      epochs: 100
      batch: 100
      optimizer: adam
      learning_rate: 0.005
      weight_decay: 0.1
      input_noise: 0.6
      fresh_pairs: false
    per_dataset:
      noise-2:
        params:
          layers: 2
          hidden: 128
          embedding: 1
          head: joined
          epochs: 100
          batch: 100
          optimizer: adam
          learning_rate: 0.005
          weight_decay: 0.1
          input_noise: 1
          fresh_pairs: false
      pairs-500:
        params:
          layers: 2
          hidden: 128
          embedding: 1
          head: joined
          epochs: 600
          batch: 100
          optimizer: adam
          learning_rate: 0.005
          weight_decay: 1
          input_noise: 1
          fresh_pairs: false
      pairs-2000:
        params:
          layers: 2
          hidden: 128
          embedding: 1
          head: joined
          epochs: 300
          batch: 100
          optimizer: adam
          learning_rate: 0.005
          weight_decay: 0.3
          input_noise: 1
          fresh_pairs: false
      pairs-50000:
        params:
          layers: 2
          hidden: 128
          embedding: 1
          head: joined
          epochs: 40
          batch: 100
          optimizer: adam
          learning_rate: 0.002
          weight_decay: 0.1
          input_noise: 0.6
          fresh_pairs: false
    search:
      learning_rate: [0.002, 0.005]
      input_noise: [0.2, 0.6, 1]
  gated:
    model: gated-chbm-dis
    label: Gated CHBM-dis
    group: Shifted or turned patches
    datasets: [noise-0, noise-1, noise-2, pairs-500, pairs-2000, pairs-50000]
    features:
      - pca: {dims: 16, whiten: 0.25}
      - normalize: {length: 8}
      - constant: {value: 2}
    params:
      threshold: validation
      factors: 128
      hidden: 32
      tied: false
      ordered: false
      visible: gaussian
      init_scale: 0.3
      init_coupling: 0
      init_centred: false
      epochs: 100
      batch: 100
      optimizer: adam
      learning_rate: 0.005
      weight_decay: 0.1
      input_noise: 0.6
      fresh_pairs: false
      pretrain:
        epochs: 0
        batch: 100
        optimizer: adam
        learning_rate: 0.003
        weight_decay: 0.01
        input_noise: 0
        fresh_pairs: false
        gibbs_steps: 1
        mean_visible: false
        gibbs_order: random
    per_dataset:
      noise-2:
        params:
          threshold: validation
          factors: 128
          hidden: 32
          tied: false
          ordered: false
          visible: gaussian
          init_scale: 0.3
          init_coupling: 0
          init_centred: false
          epochs: 100
          batch: 100
          optimizer: adam
          learning_rate: 0.002
          weight_decay: 0.1
          input_noise: 1
          fresh_pairs: false
          pretrain:
            epochs: 0
            batch: 100
            optimizer: adam
            learning_rate: 0.003
            weight_decay: 0.01
            input_noise: 0
            fresh_pairs: false
            gibbs_steps: 1
            mean_visible: false
            gibbs_order: random
      pairs-500:
        params:
          threshold: validation
          factors: 128
          hidden: 32
          tied: false
          ordered: false
          visible: gaussian
          init_scale: 0.3
          init_coupling: 0
          init_centred: false
          epochs: 600
          batch: 100
          optimizer: adam
          learning_rate: 0.005
          weight_decay: 1
          input_noise: 1
          fresh_pairs: false
          pretrain:
            epochs: 0
            batch: 100
            optimizer: adam
            learning_rate: 0.003
            weight_decay: 0.01
            input_noise: 0
            fresh_pairs: false
            gibbs_steps: 1
            mean_visible: false
            gibbs_order: random
      pairs-2000:
        params:
          threshold: validation
          factors: 128
          hidden: 32
          tied: false
          ordered: false
          visible: gaussian
          init_scale: 0.3
          init_coupling: 0
          init_centred: false
          epochs: 300
          batch: 100
          optimizer: adam
          learning_rate: 0.005
          weight_decay: 0.3
          input_noise: 1
          fresh_pairs: false
          pretrain:
            epochs: 0
            batch: 100
            optimizer: adam
            learning_rate: 0.003
            weight_decay: 0.01
            input_noise: 0
            fresh_pairs: false
            gibbs_steps: 1
            mean_visible: false
            gibbs_order: random
      pairs-50000:
        params:
          threshold: validation
          factors: 128
          hidden: 32
          tied: false
          ordered: false
          visible: gaussian
          init_scale: 0.3
          init_coupling: 0
          init_centred: false
          epochs: 40
          batch: 100
          optimizer: adam
          learning_rate: 0.005
          weight_decay: 0.1
          input_noise: 0.6
          fresh_pairs: false
          pretrain:
            epochs: 0
            batch: 100
            optimizer: adam
            learning_rate: 0.003
            weight_decay: 0.01
            input_noise: 0
            fresh_pairs: false
            gibbs_steps: 1
            mean_visible: false
            gibbs_order: random
    search:
      learning_rate: [0.002, 0.005]
      input_noise: [0.2, 0.6, 1]
  cosine:
    model: cosine
    label: Cosine
    group: Digits
    datasets: [labels-100, labels-500, labels-2000, hidden-10, hidden-35, hidden-60, corrupted-10, corrupted-35, corrupted-60]
    features:
      - pca: {dims: 40, whiten: 0.125}
      - normalize: {length: 8}
      - constant: {value: 4}
    params: {}
    train_pairs: 100
    other_pairs: samples
    per_dataset:
      labels-500:
        train_pairs: 500
      labels-2000:
        train_pairs: 2000
      hidden-10:
        train_pairs: 0
        other_pairs: dropped
      hidden-35:
        train_pairs: 0
        other_pairs: dropped
      hidden-60:
        train_pairs: 0
        other_pairs: dropped
      corrupted-10:
        train_pairs: 0
        other_pairs: dropped
      corrupted-35:
        train_pairs: 0
        other_pairs: dropped
      corrupted-60:
        train_pairs: 0
        other_pairs: dropped
  sub-sml:
    model: sub-sml
    label: Sub-SML
    group: Digits
    datasets: [labels-100, labels-500, labels-2000, hidden-10, hidden-35, hidden-60, corrupted-10, corrupted-35, corrupted-60]
    features:
      - pca: {dims: 40, whiten: 0.125}
      - normalize: {length: 8}
      - constant: {value: 4}
    params:
      gamma: 3
      tolerance: 0.001
      sweeps: 1000
    train_pairs: 100
    other_pairs: samples
    per_dataset:
      labels-500:
        train_pairs: 500
      labels-2000:
        train_pairs: 2000
      hidden-10:
        params:
          gamma: 1
          tolerance: 0.001
          sweeps: 1000
        train_pairs: 0
        other_pairs: dropped
      hidden-35:
        params:
          gamma: 1
          tolerance: 0.001
          sweeps: 1000
        train_pairs: 0
        other_pairs: dropped
      hidden-60:
        params:
          gamma: 30
          tolerance: 0.001
          sweeps: 1000
        train_pairs: 0
        other_pairs: dropped
      corrupted-10:
        params:
          gamma: 1
          tolerance: 0.001
          sweeps: 1000
        train_pairs: 0
        other_pairs: dropped
      corrupted-35:
        params:
          gamma: 30
          tolerance: 0.001
          sweeps: 1000
        train_pairs: 0
        other_pairs: dropped
      corrupted-60:
        params:
          gamma: 10
          tolerance: 0.001
          sweeps: 1000
        train_pairs: 0
        other_pairs: dropped
    search:
      gamma: [10, 1, 3, 30, 100, 300]
  siamese-digits:
    model: siamese
    label: Siamese network
    group: Digits
    datasets: [labels-100, labels-500, labels-2000, hidden-10, hidden-35, hidden-60, corrupted-10, corrupted-35, corrupted-60]
    features:
      - pca: {dims: 40, whiten: 0.125}
      - normalize: {length: 8}
      - constant: {value: 4}
    params:
      layers: 2
      hidden: 128
      embedding: 32
      head: product
      epochs: 480
      batch: 100
      optimizer: adam
      learning_rate: 0.005
      weight_decay: 0.1
      input_noise: 1
      fresh_pairs: false
    train_pairs: 100
    other_pairs: samples
    per_dataset:
      labels-500:
        params:
          layers: 2
          hidden: 128
          embedding: 32
          head: product
          epochs: 240
          batch: 100
          optimizer: adam
          learning_rate: 0.005
          weight_decay: 0.1
          input_noise: 1
          fresh_pairs: false
        train_pairs: 500
      labels-2000:
        params:
          layers: 2
          hidden: 128
          embedding: 32
          head: product
          epochs: 120
          batch: 100
          optimizer: adam
          learning_rate: 0.005
          weight_decay: 0.1
          input_noise: 1
          fresh_pairs: false
        train_pairs: 2000
      hidden-10:
        params:
          layers: 2
          hidden: 128
          embedding: 32
          head: product
          epochs: 24
          batch: 100
          optimizer: adam
          learning_rate: 0.005
          weight_decay: 0.1
          input_noise: 0.6
          fresh_pairs: false
        train_pairs: 0
        other_pairs: dropped
      hidden-35:
        params:
          layers: 2
          hidden: 128
          embedding: 32
          head: product
          epochs: 24
          batch: 100
          optimizer: adam
          learning_rate: 0.005
          weight_decay: 0.1
          input_noise: 1
          fresh_pairs: false
        train_pairs: 0
        other_pairs: dropped
      hidden-60:
        params:
          layers: 2
          hidden: 128
          embedding: 32
          head: product
          epochs: 24
          batch: 100
          optimizer: adam
          learning_rate: 0.005
          weight_decay: 0.1
          input_noise: 0.2
          fresh_pairs: false
        train_pairs: 0
        other_pairs: dropped
      corrupted-10:
        params:
          layers: 2
          hidden: 128
          embedding: 32
          head: product
          epochs: 24
          batch: 100
          optimizer: adam
          learning_rate: 0.005
          weight_decay: 0.1
          input_noise: 0.6
          fresh_pairs: false
        train_pairs: 0
        other_pairs: dropped
      corrupted-35:
        params:
          layers: 2
          hidden: 128
          embedding: 32
          head: product
          epochs: 24
          batch: 100
          optimizer: adam
          learning_rate: 0.005
          weight_decay: 0.1
          input_noise: 0.6
          fresh_pairs: false
        train_pairs: 0
        other_pairs: dropped
      corrupted-60:
        params:
          layers: 2
          hidden: 128
          embedding: 32
          head: product
          epochs: 24
          batch: 100
          optimizer: adam
          learning_rate: 0.005
          weight_decay: 0.1
          input_noise: 1
          fresh_pairs: false
        train_pairs: 0
        other_pairs: dropped
    search:
      learning_rate: [0.002, 0.005]
      input_noise: [0.2, 0.6, 1]
  gated-digits:
    model: gated-chbm-dis
    label: Gated CHBM-dis
    group: Digits
    datasets: [labels-100, labels-500, labels-2000, hidden-10, hidden-35, hidden-60, corrupted-10, corrupted-35, corrupted-60]
    features:
      - pca: {dims: 40, whiten: 0.125}
      - normalize: {length: 8}
      - constant: {value: 4}
    params:
      threshold: validation
      factors: 192
      hidden: 48
      tied: true
      ordered: false
      visible: gaussian
      init_scale: 0.3
      init_coupling: 0
      init_centred: false
      epochs: 400
      batch: 100
      optimizer: adam
      learning_rate: 0.005
      weight_decay: 0.1
      input_noise: 0.6
      fresh_pairs: false
      pretrain:
        epochs: 80
        batch: 100
        optimizer: adam
        learning_rate: 0.003
        weight_decay: 0.01
        input_noise: 0
        fresh_pairs: false
        gibbs_steps: 1
        mean_visible: false
        gibbs_order: random
    train_pairs: 100
    other_pairs: samples
    per_dataset:
      labels-500:
        params:
          threshold: validation
          factors: 192
          hidden: 48
          tied: true
          ordered: false
          visible: gaussian
          init_scale: 0.3
          init_coupling: 0
          init_centred: false
          epochs: 200
          batch: 100
          optimizer: adam
          learning_rate: 0.005
          weight_decay: 0.1
          input_noise: 1
          fresh_pairs: false
          pretrain:
            epochs: 40
            batch: 100
            optimizer: adam
            learning_rate: 0.003
            weight_decay: 0.01
            input_noise: 0
            fresh_pairs: false
            gibbs_steps: 1
            mean_visible: false
            gibbs_order: random
        train_pairs: 500
      labels-2000:
        params:
          threshold: validation
          factors: 192
          hidden: 48
          tied: true
          ordered: false
          visible: gaussian
          init_scale: 0.3
          init_coupling: 0
          init_centred: false
          epochs: 100
          batch: 100
          optimizer: adam
          learning_rate: 0.005
          weight_decay: 0.1
          input_noise: 1
          fresh_pairs: false
          pretrain:
            epochs: 20
            batch: 100
            optimizer: adam
            learning_rate: 0.003
            weight_decay: 0.01
            input_noise: 0
            fresh_pairs: false
            gibbs_steps: 1
            mean_visible: false
            gibbs_order: random
        train_pairs: 2000
      hidden-10:
        params:
          threshold: validation
          factors: 192
          hidden: 48
          tied: true
          ordered: false
          visible: gaussian
          init_scale: 0.3
          init_coupling: 0
          init_centred: false
          epochs: 20
          batch: 100
          optimizer: adam
          learning_rate: 0.005
          weight_decay: 0.1
          input_noise: 0.6
          fresh_pairs: false
          pretrain:
            epochs: 4
            batch: 100
            optimizer: adam
            learning_rate: 0.003
            weight_decay: 0.01
            input_noise: 0
            fresh_pairs: false
            gibbs_steps: 1
            mean_visible: false
            gibbs_order: random
        train_pairs: 0
        other_pairs: dropped
      hidden-35:
        params:
          threshold: validation
          factors: 192
          hidden: 48
          tied: true
          ordered: false
          visible: gaussian
          init_scale: 0.3
          init_coupling: 0
          init_centred: false
          epochs: 20
          batch: 100
          optimizer: adam
          learning_rate: 0.005
          weight_decay: 0.1
          input_noise: 0.6
          fresh_pairs: false
          pretrain:
            epochs: 4
            batch: 100
            optimizer: adam
            learning_rate: 0.003
            weight_decay: 0.01
            input_noise: 0
            fresh_pairs: false
            gibbs_steps: 1
            mean_visible: false
            gibbs_order: random
        train_pairs: 0
        other_pairs: dropped
      hidden-60:
        params:
          threshold: validation
          factors: 192
          hidden: 48
          tied: true
          ordered: false
          visible: gaussian
          init_scale: 0.3
          init_coupling: 0
          init_centred: false
          epochs: 20
          batch: 100
          optimizer: adam
          learning_rate: 0.005
          weight_decay: 0.1
          input_noise: 0.6
          fresh_pairs: false
          pretrain:
            epochs: 4
            batch: 100
            optimizer: adam
            learning_rate: 0.003
            weight_decay: 0.01
            input_noise: 0
            fresh_pairs: false
            gibbs_steps: 1
            mean_visible: false
            gibbs_order: random
        train_pairs: 0
        other_pairs: dropped
      corrupted-10:
        params:
          threshold: validation
          factors: 192
          hidden: 48
          tied: true
          ordered: false
          visible: gaussian
          init_scale: 0.3
          init_coupling: 0
          init_centred: false
          epochs: 20
          batch: 100
          optimizer: adam
          learning_rate: 0.005
          weight_decay: 0.1
          input_noise: 0.6
          fresh_pairs: false
          pretrain:
            epochs: 4
            batch: 100
            optimizer: adam
            learning_rate: 0.003
            weight_decay: 0.01
            input_noise: 0
            fresh_pairs: false
            gibbs_steps: 1
            mean_visible: false
            gibbs_order: random
        train_pairs: 0
        other_pairs: dropped
      corrupted-35:
        params:
          threshold: validation
          factors: 192
          hidden: 48
          tied: true
          ordered: false
          visible: gaussian
          init_scale: 0.3
          init_coupling: 0
          init_centred: false
          epochs: 20
          batch: 100
          optimizer: adam
          learning_rate: 0.005
          weight_decay: 0.1
          input_noise: 0.6
          fresh_pairs: false
          pretrain:
            epochs: 4
            batch: 100
            optimizer: adam
            learning_rate: 0.003
            weight_decay: 0.01
            input_noise: 0
            fresh_pairs: false
            gibbs_steps: 1
            mean_visible: false
            gibbs_order: random
        train_pairs: 0
        other_pairs: dropped
      corrupted-60:
        params:
          threshold: validation
          factors: 192
          hidden: 48
          tied: true
          ordered: false
          visible: gaussian
          init_scale: 0.3
          init_coupling: 0
          init_centred: false
          epochs: 20
          batch: 100
          optimizer: adam
          learning_rate: 0.005
          weight_decay: 0.1
          input_noise: 0.6
          fresh_pairs: false
          pretrain:
            epochs: 4
            batch: 100
            optimizer: adam
            learning_rate: 0.003
            weight_decay: 0.01
            input_noise: 0
            fresh_pairs: false
            gibbs_steps: 1
            mean_visible: false
            gibbs_order: random
        train_pairs: 0
        other_pairs: dropped
    search:
      learning_rate: [0.002, 0.005]
      input_noise: [0.2, 0.6, 1]
  siamese-rest:
    model: siamese
    label: Siamese network, all pairs
    group: Digits, with the unlabelled pairs too
    datasets: [labels-100, labels-500, labels-2000]
    features:
      - pca: {dims: 40, whiten: 0.125}
      - normalize: {length: 8}
      - constant: {value: 4}
    params:
      layers: 2
      hidden: 128
      embedding: 32
      head: product
      epochs: 13
      batch: 100
      optimizer: adam
      learning_rate: 0.005
      weight_decay: 0.1
      input_noise: 0.6
      fresh_pairs: false
    train_pairs: 100
    other_pairs: unlabelled
    per_dataset:
      labels-500:
        train_pairs: 500
      labels-2000:
        train_pairs: 2000
    search:
      learning_rate: [0.002, 0.005]
      input_noise: [0.2, 0.6, 1]
  gen-rest:
    model: gated-chbm-gen
    label: Gated CHBM-gen, all pairs
    group: Digits, with the unlabelled pairs too
    datasets: [labels-100, labels-500, labels-2000]
    features:
      - pca: {dims: 40, whiten: 0.125}
      - normalize: {length: 8}
      - constant: {value: 4}
    params:
      threshold: validation
      factors: 128
      hidden: 32
      tied: true
      ordered: false
      visible: gaussian
      init_scale: 0.3
      init_coupling: 0
      init_centred: false
      epochs: 13
      batch: 100
      optimizer: adam
      learning_rate: 0.012
      weight_decay: 0.1
      input_noise: 0
      fresh_pairs: false
      gibbs_steps: 1
      mean_visible: false
      gibbs_order: random
    train_pairs: 100
    other_pairs: unlabelled
    per_dataset:
      labels-500:
        params:
          threshold: validation
          factors: 128
          hidden: 32
          tied: true
          ordered: false
          visible: gaussian
          init_scale: 0.3
          init_coupling: 0
          init_centred: false
          epochs: 13
          batch: 100
          optimizer: adam
          learning_rate: 0.012
          weight_decay: 0.03
          input_noise: 0
          fresh_pairs: false
          gibbs_steps: 1
          mean_visible: false
          gibbs_order: random
        train_pairs: 500
      labels-2000:
        train_pairs: 2000
    search:
      learning_rate: [0.005, 0.002, 0.012]
      weight_decay: [0.1, 0.03]
  gated-rest:
    model: gated-chbm-dis
    label: Gated CHBM-dis, all pairs
    group: Digits, with the unlabelled pairs too
    datasets: [labels-100, labels-500, labels-2000]
    features:
      - pca: {dims: 40, whiten: 0.125}
      - normalize: {length: 8}
      - constant: {value: 4}
    params:
      threshold: validation
      factors: 192
      hidden: 48
      tied: true
      ordered: false
      visible: gaussian
      init_scale: 0.3
      init_coupling: 0
      init_centred: false
      epochs: 10
      batch: 100
      optimizer: adam
      learning_rate: 0.002
      weight_decay: 0.1
      input_noise: 0.6
      fresh_pairs: false
      pretrain:
        epochs: 3
        batch: 100
        optimizer: adam
        learning_rate: 0.003
        weight_decay: 0.01
        input_noise: 0
        fresh_pairs: false
        gibbs_steps: 1
        mean_visible: false
        gibbs_order: random
    train_pairs: 100
    other_pairs: unlabelled
    per_dataset:
      labels-500:
        train_pairs: 500
      labels-2000:
        train_pairs: 2000
    search:
      learning_rate: [0.002, 0.005]
      input_noise: [0.2, 0.6, 1]
published:
  source: Huang, Wang and Wang (2015)
  paper: ""
  unit: percent
  own_study: true
  tolerance: 1
  claims:
    - id: relation
      text: Gated CHBM-dis tells a shift from a turn better than both networks and both correlations over shifts.
      order: [gated, [joined, siamese, cross-correlation, phase-correlation]]
      datasets: [noise-0, noise-1, noise-2, pairs-500, pairs-2000, pairs-50000]
    - id: informed
      text: Gated CHBM-dis beats a search that is told both transformations.
      order: [gated, informed]
      datasets: [noise-0, noise-1, noise-2, pairs-500, pairs-2000, pairs-50000]
    - id: few-labels
      text: With few labelled pairs and no others, Gated CHBM-dis beats every rival.
      order: [gated-digits, [siamese-digits, sub-sml, cosine]]
      datasets: [labels-100, labels-500, labels-2000]
    - id: unlabelled-dis
      text: With the unlabelled pairs too, Gated CHBM-dis beats every rival.
      order: [gated-rest, [siamese-rest, siamese-digits, sub-sml, cosine]]
      datasets: [labels-100, labels-500, labels-2000]
    - id: unlabelled-gen
      text: With the unlabelled pairs too, Gated CHBM-gen beats every rival.
      order: [gen-rest, [siamese-rest, siamese-digits, sub-sml, cosine]]
      datasets: [labels-100, labels-500, labels-2000]
    - id: damage
      text: On hidden or corrupted digits, Gated CHBM-dis beats every rival.
      order: [gated-digits, [siamese-digits, sub-sml, cosine]]
      datasets: [hidden-10, hidden-35, hidden-60, corrupted-10, corrupted-35, corrupted-60]
plots:
  relations:
    title: Is it a shift or a turn? Accuracy on patches of photographs never seen
    x_label: ""
    along:
      Noise, with 10,000 training pairs: {"0": noise-0, "1": noise-1, "2": noise-2}
      Training pairs, with noise 1: {"500": pairs-500, "2000": pairs-2000, "10000": noise-1, "50000": pairs-50000}
  digits:
    title: Is it the same digit? Accuracy on MNIST basic
    x_label: ""
    along:
      Labelled training pairs, of 20,000: {"100": labels-100, "500": labels-500, "2000": labels-2000}
      Percent hidden: {"10": hidden-10, "35": hidden-35, "60": hidden-60}
      Percent corrupted: {"10": corrupted-10, "35": corrupted-35, "60": corrupted-60}
