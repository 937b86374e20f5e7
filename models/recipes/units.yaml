# The action-unit recogniser's weights and prototypes: app/conf/action_units.yaml.
version: 1
kind: units
credit: >-
  FER2013 images (Goodfellow et al. 2013) with FER+ votes (Barsoum et al. 2016); Labeled Faces in
  the Wild with labels from muxspace/facial_expressions.
stills: {ferplus: 1, lfw-expressions: 1}  # emotion classes are compared within the first
steps: 400
