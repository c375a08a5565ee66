# The Gated CHBM beside its simple rivals, as one difficulty grows. On a data set all
# methods that learn get the same inputs, and the same number of trials of `tune`.
# `-exp regimes` also runs regimes-horse.yaml; see docs/findings.md.
name: regimes
title: Where does the Gated CHBM beat simpler methods? (CHBM, regimes)
task: verification
seed: 1
runs: 5

x-data:
  - &patches {format: patches, noise: 1, pairs: {train: 10000, validation: 2000, test: 10000}}
  - &digits {format: mnist, images: {test: 10000}, pairs: {train: 20000, validation: 2000, test: 10000}}
  - &relations [noise-0, noise-1, noise-2, pairs-500, pairs-2000, pairs-50000]
  - &few [labels-100, labels-500, labels-2000]
  - &damaged [hidden-10, hidden-35, hidden-60, corrupted-10, corrupted-35, corrupted-60]
x-methods:
  - &on-patches
    group: Shifted or turned patches
    datasets: *relations
    features: [{pca: {dims: 16, whiten: 0.25}}, {normalize: {length: 8}}, {constant: {value: 2}}]
  - &on-digits
    group: Digits
    datasets: [labels-100, labels-500, labels-2000, hidden-10, hidden-35, hidden-60, corrupted-10, corrupted-35, corrupted-60]
    features: &pca40 [{pca: {dims: 40, whiten: 0.125}}, {normalize: {length: 8}}, {constant: {value: 4}}]
  - &with-rest {group: "Digits, with the unlabelled pairs too", datasets: *few, features: *pca40}
  - &adam {batch: 100, learning_rate: 0.005, weight_decay: 0.1, input_noise: 0.6}
  - &grid {learning_rate: [0.002, 0.005], input_noise: [0.2, 0.6, 1]}

datasets:
  noise-0: {<<: *patches, title: Noise 0, noise: 0}
  noise-1: {<<: *patches, title: Noise 1}
  noise-2: {<<: *patches, title: Noise 2, noise: 2}
  pairs-500: {<<: *patches, title: 500 pairs, pairs: {train: 500, validation: 2000, test: 10000}}
  pairs-2000: {<<: *patches, title: "2,000 pairs", pairs: {train: 2000, validation: 2000, test: 10000}}
  pairs-50000: {<<: *patches, title: "50,000 pairs", pairs: {train: 50000, validation: 2000, test: 10000}}
  labels-100: {<<: *digits, title: 100 labels}
  labels-500: {<<: *digits, title: 500 labels}
  labels-2000: {<<: *digits, title: "2,000 labels"}
  hidden-10: {<<: *digits, title: 10% hidden, hidden: 0.1}
  hidden-35: {<<: *digits, title: 35% hidden, hidden: 0.35}
  hidden-60: {<<: *digits, title: 60% hidden, hidden: 0.6}
  corrupted-10: {<<: *digits, title: 10% corrupted, corrupted: 0.1}
  corrupted-35: {<<: *digits, title: 35% corrupted, corrupted: 0.35}
  corrupted-60: {<<: *digits, title: 60% corrupted, corrupted: 0.6}

methods:
  phase-correlation:
    label: Phase correlation
    group: Shifted or turned patches
    datasets: *relations
    params: {taper: 0.5, whiten: 0.5}
    search: {whiten: [0.5, 0, 1], still: [0, 0.3]}
    per_dataset:
      noise-0: {params: {still: 0.3}}
      noise-1: {params: {still: 0.3, whiten: 0}}
      noise-2: {params: {still: 0.3, whiten: 0}}
      pairs-500: {params: {still: 0.3, whiten: 0}}
      pairs-2000: {params: {still: 0.3, whiten: 0}}
      pairs-50000: {params: {still: 0.3, whiten: 0}}
  cross-correlation:
    label: Cross-correlation
    group: Shifted or turned patches
    datasets: *relations
    search: {blur: [0, 0.7, 1.2], still: [0, 0.15]}
    per_dataset:
      noise-0: {params: {still: 0.15}}
      noise-1: {params: {blur: 0.7, still: 0.15}}
      noise-2: {params: {blur: 0.7}}
      pairs-500: {params: {blur: 0.7, still: 0.15}}
      pairs-2000: {params: {blur: 0.7, still: 0.15}}
      pairs-50000: {params: {blur: 0.7, still: 0.15}}
  informed:
    model: cross-correlation
    label: Search over shifts and turns
    group: Shifted or turned patches
    datasets: *relations
    params: {turn: 60, still: 1, blur: 0.7}
    search: {blur: [0.7, 0, 1.2], still: [1, 0.75]}
    per_dataset:
      noise-2: {params: {still: 0.75}}
  siamese:
    <<: *on-patches
    label: Siamese network
    params: {<<: *adam, layers: 1, hidden: 128, embedding: 64, epochs: 100}
    search: *grid
    per_dataset:
      noise-0: {params: {learning_rate: 0.002}}
      noise-1: {params: {input_noise: 1, learning_rate: 0.002}}
      noise-2: {params: {input_noise: 1, learning_rate: 0.002}}
      pairs-500: {params: {epochs: 600, input_noise: 1.5}}
      pairs-2000: {params: {epochs: 300, input_noise: 1}}
      pairs-50000: {params: {epochs: 40}}
  joined:
    <<: *on-patches
    model: siamese
    label: Concatenating network
    params: {<<: *adam, head: joined, layers: 2, hidden: 128, embedding: 1, epochs: 100}
    search: *grid
    per_dataset:
      noise-2: {params: {input_noise: 1}}
      pairs-500: {params: {epochs: 600, input_noise: 1, weight_decay: 1}}
      pairs-2000: {params: {epochs: 300, input_noise: 1, weight_decay: 0.3}}
      pairs-50000: {params: {epochs: 40, learning_rate: 0.002}}
  gated:
    <<: *on-patches
    model: gated-chbm-dis
    label: Gated CHBM-dis
    params: {<<: *adam, factors: 128, hidden: 32, tied: false, epochs: 100, pretrain: {epochs: 0}}
    search: *grid
    per_dataset:
      noise-2: {params: {input_noise: 1, learning_rate: 0.002}}
      pairs-500: {params: {epochs: 600, input_noise: 1, weight_decay: 1}}
      pairs-2000: {params: {epochs: 300, input_noise: 1, weight_decay: 0.3}}
      pairs-50000: {params: {epochs: 40}}
  cosine:
    <<: *on-digits
    label: Cosine
    per_dataset:
      labels-100: {train_pairs: 100, other_pairs: samples}
      labels-500: {train_pairs: 500, other_pairs: samples}
      labels-2000: {train_pairs: 2000, other_pairs: samples}
  sub-sml:
    <<: *on-digits
    label: Sub-SML
    search: {gamma: [10, 1, 3, 30, 100, 300]}
    per_dataset:
      labels-100: {train_pairs: 100, other_pairs: samples, params: {gamma: 3}}
      labels-500: {train_pairs: 500, other_pairs: samples, params: {gamma: 3}}
      labels-2000: {train_pairs: 2000, other_pairs: samples, params: {gamma: 3}}
      hidden-10: {params: {gamma: 1}}
      hidden-35: {params: {gamma: 1}}
      hidden-60: {params: {gamma: 30}}
      corrupted-10: {params: {gamma: 1}}
      corrupted-35: {params: {gamma: 30}}
  siamese-digits:
    <<: *on-digits
    model: siamese
    label: Siamese network
    params: {<<: *adam, epochs: 24}
    search: *grid
    per_dataset:
      labels-100: {train_pairs: 100, other_pairs: samples, params: {epochs: 480, input_noise: 1}}
      labels-500: {train_pairs: 500, other_pairs: samples, params: {epochs: 240, input_noise: 1}}
      labels-2000: {train_pairs: 2000, other_pairs: samples, params: {epochs: 120, input_noise: 1}}
      hidden-35: {params: {input_noise: 1}}
      hidden-60: {params: {input_noise: 0.2}}
      corrupted-60: {params: {input_noise: 1}}
  gated-digits:
    <<: *on-digits
    model: gated-chbm-dis
    label: Gated CHBM-dis
    params: {<<: *adam, factors: 192, hidden: 48, epochs: 20, pretrain: {epochs: 4}}
    search: *grid
    per_dataset:
      labels-100: {train_pairs: 100, other_pairs: samples, params: {epochs: 400, pretrain: {epochs: 80}}}
      labels-500: {train_pairs: 500, other_pairs: samples, params: {epochs: 200, pretrain: {epochs: 40}, input_noise: 1}}
      labels-2000: {train_pairs: 2000, other_pairs: samples, params: {epochs: 100, pretrain: {epochs: 20}, input_noise: 1}}
  siamese-rest:
    <<: *with-rest
    model: siamese
    label: "Siamese network, all pairs"
    params: {<<: *adam, epochs: 13}
    search: *grid
    per_dataset:
      labels-100: {train_pairs: 100, other_pairs: unlabelled}
      labels-500: {train_pairs: 500, other_pairs: unlabelled}
      labels-2000: {train_pairs: 2000, other_pairs: unlabelled}
  gen-rest:
    <<: *with-rest
    model: gated-chbm-gen
    label: "Gated CHBM-gen, all pairs"
    params: {<<: *adam, epochs: 13, input_noise: 0}
    search: {learning_rate: [0.005, 0.002, 0.012], weight_decay: [0.1, 0.03]}
    per_dataset:
      labels-100: {train_pairs: 100, other_pairs: unlabelled, params: {learning_rate: 0.012}}
      labels-500: {train_pairs: 500, other_pairs: unlabelled, params: {learning_rate: 0.012, weight_decay: 0.03}}
      labels-2000: {train_pairs: 2000, other_pairs: unlabelled, params: {learning_rate: 0.012}}
  gated-rest:
    <<: *with-rest
    model: gated-chbm-dis
    label: "Gated CHBM-dis, all pairs"
    params: {<<: *adam, factors: 192, hidden: 48, epochs: 10, pretrain: {epochs: 3}}
    search: *grid
    per_dataset:
      labels-100: {train_pairs: 100, other_pairs: unlabelled, params: {learning_rate: 0.002}}
      labels-500: {train_pairs: 500, other_pairs: unlabelled, params: {learning_rate: 0.002}}
      labels-2000: {train_pairs: 2000, other_pairs: unlabelled, params: {learning_rate: 0.002}}

plots:
  relations:
    title: Is it a shift or a turn? Accuracy on patches of photographs never seen
    along:
      Noise, with 10,000 training pairs: {0: noise-0, 1: noise-1, 2: noise-2}
      Training pairs, with noise 1: {500: pairs-500, 2000: pairs-2000, 10000: noise-1, 50000: pairs-50000}
  digits:
    title: Is it the same digit? Accuracy on MNIST basic
    along:
      Labelled training pairs, of 20,000: {100: labels-100, 500: labels-500, 2000: labels-2000}
      Percent hidden: {10: hidden-10, 35: hidden-35, 60: hidden-60}
      Percent corrupted: {10: corrupted-10, 35: corrupted-35, 60: corrupted-60}

published:
  own_study: true
  source: Huang, Wang and Wang (2015)
  unit: percent
  claims:
    - id: relation
      text: Gated CHBM-dis tells a shift from a turn better than both networks and both correlations over shifts.
      order: [gated, [joined, siamese, cross-correlation, phase-correlation]]
    - id: informed
      text: Gated CHBM-dis beats a search that is told both transformations.
      order: [gated, informed]
    - id: few-labels
      text: With few labelled pairs and no others, Gated CHBM-dis beats every rival.
      datasets: *few
      order: [gated-digits, [siamese-digits, sub-sml, cosine]]
    - id: unlabelled-dis
      text: With the unlabelled pairs too, Gated CHBM-dis beats every rival.
      order: [gated-rest, [siamese-rest, siamese-digits, sub-sml, cosine]]
    - id: unlabelled-gen
      text: With the unlabelled pairs too, Gated CHBM-gen beats every rival.
      order: [gen-rest, [siamese-rest, siamese-digits, sub-sml, cosine]]
    - id: damage
      text: On hidden or corrupted digits, Gated CHBM-dis beats every rival.
      datasets: *damaged
      order: [gated-digits, [siamese-digits, sub-sml, cosine]]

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

quick:
  runs: 1
  datasets:
    noise-0: &some {pairs: {train: 300, validation: 200, test: 200}}
    noise-1: *some
    noise-2: *some
    pairs-500: *some
    pairs-2000: *some
    pairs-50000: *some
    labels-100: &small
      images: {train: 500, validation: 200, test: 200}
      pairs: {train: 2400, validation: 200, test: 200}
    labels-500: *small
    labels-2000: *small
    hidden-10: *small
    hidden-35: *small
    hidden-60: *small
    corrupted-10: *small
    corrupted-35: *small
    corrupted-60: *small
  methods:
    siamese: &short {params: {epochs: 3}}
    joined: *short
    gated: *short
    siamese-digits: *short
    gated-digits: &shorter {params: {epochs: 2, pretrain: {epochs: 1}}}
    siamese-rest: *short
    gen-rest: *short
    gated-rest: *shorter
