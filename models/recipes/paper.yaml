# The network of Barros, Weber and Wermter (2015). The paper gives no values for its training.
version: 1
kind: paper
credit: >-
  FER2013 images (Goodfellow et al. 2013) with FER+ votes (Barsoum et al. 2016); Labeled Faces in
  the Wild with labels from muxspace/facial_expressions.
stills: {ferplus: 0.9, lfw-expressions: 0.1}
face_region: [48, 64, 0.9, 0.03]  # columns, rows, width and downward offset in face sizes
motion_region: [48, 64, 2.0, 0.4]  # head and shoulders
steps: 14000
batch: 64
optimizer: momentum
learning_rate: 0.04
l1: 0.00001
dropout: 0.3
