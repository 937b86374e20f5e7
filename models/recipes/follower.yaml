# The network that confirms Viola-Jones's finds and follows each face between searches.
version: 1
kind: follower
credit: >-
  FER2013 images (Goodfellow et al. 2013) and Labeled Faces in the Wild, with poses
  model-labelled by MediaPipe's face mesh (Google); scenes from Wu et al. 2008 and SUN.
stills: {ferplus: 1, lfw-expressions: 1}
scenes: no-faces
face_region: [32, 32, 1.2, 0.0]  # columns, rows, width and downward offset in face sizes
steps: 20000
batch: 128
optimizer: muon
learning_rate: 0.004
weight_decay: 0.03
