# The network that keeps an id with its person when a followed face changes suddenly.
version: 1
kind: likeness
credit: >-
  Labeled Faces in the Wild (Huang et al. 2007) and FairFace (Karkkainen and Joo 2021); scenes from
  the Houses Dataset (Ahmed and Moustafa 2016).
stills: {lfw-expressions: 0.65, fairface: 0.35}  # each FairFace picture counts as a person
scenes: houses
face_region: [40, 40, 1.1, -0.04]  # columns, rows, width and downward offset in face sizes
steps: 8000
batch: 128
optimizer: muon
learning_rate: 0.004
weight_decay: 0.1
dropout: 0.2
