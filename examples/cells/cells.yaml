# Segmentation of generated images, each with a mask of the same name. See
# docs/data.md.
#
#   reproduce -config examples/cells/cells.yaml
name: cells
title: Which pixels belong to the cell?
task: segmentation
runs: 3
datasets:
  cells: {format: masks, images: images, masks: masks, size: 24}
methods:
  mean-mask: {}
  unary: {}
  ipw: {}
  ipw-rbm: {}
quick: {runs: 1}
