# The 75-point shape model of the action-unit recogniser.
version: 1
kind: shape
credit: >-
  FER2013 images (Goodfellow et al. 2013) with FER+ votes (Barsoum et al. 2016); FairFace (Karkkainen
  and Joo 2021); the MPLab GENKI-4K Dataset; GRID (Cooke et al. 2006), HDTF (Zhang et al. 2021) and a
  US government address; points and movements model-labelled by MediaPipe's face landmarker (Google).
stills: {ferplus: 55, fairface: 35, genki: 10}
clips: calm-talk
held_out_people: [address-02, address-05, address-08, grid-s1, grid-s16, grid-s28, grid-s6]
talk_share: 0.14  # of each batch
face_region: [64, 64, 1.25, 0.06]  # columns, rows, width and downward offset in face sizes
steps: 9000
batch: 96
optimizer: muon
learning_rate: 0.003
weight_decay: 0.03
