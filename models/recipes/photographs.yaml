# Expressions learned from photographs alone. 'default' starts from this one's face channel.
version: 1
kind: cccnn
credit: >-
  FER2013 images (Goodfellow et al. 2013) with FER+ votes (Barsoum et al. 2016); Labeled Faces in
  the Wild with labels from muxspace/facial_expressions; Javanese emotion videos (Arifin et al. 2022).
stills: {ferplus: 0.85, lfw-expressions: 0.15}
clips: javanese
face_region: [48, 48, 1.0, 0.05]  # columns, rows, width and downward offset in face sizes
steps: 26000
batch: 128
optimizer: muon
learning_rate: 0.003
weight_decay: 0.1
dropout: 0.2
motion_region: [24, 24, 1.0, 0.05]
smile_bias: 0.7  # added to happiness: smiles at a robot are fainter than those in photographs
motion_steps: 200
