# iPW+jRBM beside simpler priors, as one difficulty grows, on two unaries. Each
# row has four trials of `tune`. `-exp regimes` runs this too; see docs/findings.md.
name: regimes-horse
title: Where do pattern potentials beat simpler priors? (CHOPP, regimes)
task: segmentation
seed: 1
runs: 5

x-params:
  - &linear {offsets: [0, 0.4, 0.8, 1.2], smoothness: [0.5, 2, 6]}
  - &linear-shape {<<: *linear, weights: [0.3, 0.6, 1, 1.6]}
  - &network {network: {channels: [8, 16, 32], steps: 1000}, offsets: [-0.4, 0, 0.4, 0.8], smoothness: [0.25, 1]}
  - &network-shape {<<: *network, weights: [0.1, 0.2, 0.4, 0.8]}
x-methods:
  - &ipw {model: ipw, search: {contrast.sharpness: [4, 1], contrast.floor: [0, 0.3]}}
  - &prior {model: ipw-jprior, search: {joint.learning_rate: [0.02, 0.002, 0.006, 0.06]}}
  - &nearest {model: ipw-nearest, search: {neighbours: [10, 30], shift: [0, 1]}}
  - &rbm {model: ipw-jrbm, search: {rbm.algorithm: [cd, pcd], joint.learning_rate: [0.0005, 0.0015]}}

datasets:
  hidden-10: {title: 10% hidden, format: horse, hidden: 0.1}
  hidden-35: {title: 35% hidden, format: horse, hidden: 0.35}
  hidden-60: {title: 60% hidden, format: horse, hidden: 0.6}
  corrupted-10: {title: 10% corrupted, format: horse, corrupted: 0.1}
  corrupted-35: {title: 35% corrupted, format: horse, corrupted: 0.35}
  corrupted-60: {title: 60% corrupted, format: horse, corrupted: 0.6}
  train-10: {title: 10 images, format: horse, train: 10}
  train-40: {title: 40 images, format: horse, train: 40}
  train-160: {title: 160 images, format: horse}

methods:
  ipw:
    <<: *ipw
    label: iPW
    group: On the logistic regression
    params: *linear
    per_dataset:
      hidden-35: {params: {contrast: {floor: 0.3}}}
      hidden-60: {params: {contrast: {floor: 0.3}}}
  prior:
    <<: *prior
    label: iPW+jprior
    group: On the logistic regression
    params: *linear-shape
    per_dataset:
      hidden-10: {params: {joint: {learning_rate: 0.06}}}
      hidden-35: {params: {joint: {learning_rate: 0.06}}}
      corrupted-35: {params: {joint: {learning_rate: 0.006}}}
      corrupted-60: {params: {joint: {learning_rate: 0.002}}}
      train-10: {params: {joint: {learning_rate: 0.06}}}
      train-160: {params: {joint: {learning_rate: 0.06}}}
  nearest:
    <<: *nearest
    label: iPW+nearest
    group: On the logistic regression
    params: *linear-shape
    per_dataset:
      hidden-10: {params: {neighbours: 30, shift: 1}}
      hidden-35: {params: {neighbours: 30}}
      hidden-60: {params: {neighbours: 30}}
      corrupted-10: {params: {neighbours: 30, shift: 1}}
      corrupted-35: {params: {neighbours: 30}}
      corrupted-60: {params: {neighbours: 30}}
      train-10: {params: {neighbours: 30, shift: 1}}
      train-40: {params: {neighbours: 30, shift: 1}}
      train-160: {params: {neighbours: 30, shift: 1}}
  jrbm:
    <<: *rbm
    label: iPW+jRBM
    group: On the logistic regression
    params: *linear-shape
    per_dataset:
      hidden-35: {params: {rbm: {algorithm: pcd}}}
      hidden-60: {params: {joint: {learning_rate: 0.0015}, rbm: {algorithm: pcd}}}
      corrupted-60: {params: {joint: {learning_rate: 0.0015}, rbm: {algorithm: pcd}}}
      train-10: {params: {joint: {learning_rate: 0.0015}}}
  net-ipw:
    <<: *ipw
    label: iPW, network
    group: On a small network
    params: *network
    per_dataset:
      hidden-10: {params: {contrast: {floor: 0.3, sharpness: 1}}}
      hidden-35: {params: {contrast: {sharpness: 1}}}
      hidden-60: {params: {contrast: {sharpness: 1}}}
      corrupted-35: {params: {contrast: {floor: 0.3}}}
      corrupted-60: {params: {contrast: {floor: 0.3}}}
      train-10: {params: {contrast: {sharpness: 1}}}
  net-prior:
    <<: *prior
    label: iPW+jprior, network
    group: On a small network
    params: *network-shape
    per_dataset:
      hidden-10: {params: {joint: {learning_rate: 0.06}}}
      hidden-35: {params: {joint: {learning_rate: 0.06}}}
      hidden-60: {params: {joint: {learning_rate: 0.06}}}
      corrupted-10: {params: {joint: {learning_rate: 0.06}}}
      corrupted-35: {params: {joint: {learning_rate: 0.06}}}
      corrupted-60: {params: {joint: {learning_rate: 0.06}}}
      train-10: {params: {joint: {learning_rate: 0.06}}}
      train-40: {params: {joint: {learning_rate: 0.06}}}
      train-160: {params: {joint: {learning_rate: 0.06}}}
  net-nearest:
    <<: *nearest
    label: iPW+nearest, network
    group: On a small network
    params: *network-shape
    per_dataset:
      hidden-10: {params: {neighbours: 30, shift: 1}}
      hidden-35: {params: {neighbours: 30, shift: 1}}
      hidden-60: {params: {neighbours: 30}}
      corrupted-10: {params: {shift: 1}}
      corrupted-35: {params: {neighbours: 30, shift: 1}}
      corrupted-60: {params: {neighbours: 30}}
      train-10: {params: {neighbours: 30, shift: 1}}
      train-40: {params: {neighbours: 30, shift: 1}}
      train-160: {params: {shift: 1}}
  net-jrbm:
    <<: *rbm
    label: iPW+jRBM, network
    group: On a small network
    params: *network-shape
    per_dataset:
      hidden-10: {params: {joint: {learning_rate: 0.0015}}}
      hidden-35: {params: {joint: {learning_rate: 0.0015}}}
      hidden-60: {params: {joint: {learning_rate: 0.0015}}}
      corrupted-10: {params: {joint: {learning_rate: 0.0015}}}
      train-10: {params: {joint: {learning_rate: 0.0015}, rbm: {algorithm: pcd}}}
      train-40: {params: {joint: {learning_rate: 0.0015}, rbm: {algorithm: pcd}}}
      train-160: {params: {joint: {learning_rate: 0.0015}}}

plots:
  horses:
    title: IOU on the horses as the task grows harder
    along:
      Percent hidden: {10: hidden-10, 35: hidden-35, 60: hidden-60}
      Percent corrupted: {10: corrupted-10, 35: corrupted-35, 60: corrupted-60}
      Training images: {10: train-10, 40: train-40, 160: train-160}

published:
  own_study: true
  source: Li, Tarlow and Zemel (2013), poster
  unit: fraction
  claims:
    - id: on-regression
      text: On the logistic regression, iPW+jRBM beats iPW and both simple priors.
      order: [jrbm, [ipw, prior, nearest]]
    - id: on-network
      text: On the network, iPW+jRBM beats iPW and both simple priors.
      order: [net-jrbm, [net-ipw, net-prior, net-nearest]]

deviations:
  - The poster has no such experiment, so every claim is ours. All their comparisons are one family for Holm's correction. The models are those with our additions in chopp, whose deviations apply.
  - Each row had four trials on each data set, on the validation images of run 1. Each run then chooses its own offset and weights on its validation images.
  - Training, validation and test images are spoilt alike, and in the same way in every run. A hidden part is a grey rectangle; the masks stay whole.
  - Every run also has 40 labelled validation images, which the counts of training images leave out.
  - To save time the network is smaller than that of beyond-horse, and has a quarter of its steps. A better unary leaves less for any prior to add.
  - All runs share the 128 test horses, so their spread leaves out the choice of those.

quick:
  runs: 1
  datasets:
    hidden-10: &few {limit: 20, size: 16}
    hidden-35: *few
    hidden-60: *few
    corrupted-10: *few
    corrupted-35: *few
    corrupted-60: *few
    train-10: {<<: *few, train: 4}
    train-40: *few
    train-160: *few
  methods:
    prior: {params: {joint: &joint {epochs: 1}}}
    jrbm: {params: {rbm: &short {epochs: 10}, joint: *joint}}
    net-ipw: &brief {params: {network: &steps {steps: 20}}}
    net-prior: {params: {network: *steps, joint: *joint}}
    net-nearest: *brief
    net-jrbm: {params: {network: *steps, rbm: *short, joint: *joint}}
