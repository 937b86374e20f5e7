# The 75-point shape model of the action-unit recogniser.
version: 1
kind: shape
credit: >-
  FER2013 images (Goodfellow et al. 2013) and Labeled Faces in the Wild, with points
  model-labelled by MediaPipe's face mesh (Google).
stills: {ferplus: 0.55, lfw-expressions: 0.45}
face_region: [64, 64, 1.25, 0.06]  # columns, rows, width and downward offset in face sizes
steps: 9000
batch: 96
optimizer: muon
learning_rate: 0.003
weight_decay: 0.03
