# The network that confirms the detectors' finds, follows each face, and says where it points.
# It learns from the detector's mistakes, so train that first.
version: 1
kind: follower
credit: >-
  FairFace (Karkkainen and Joo 2021), the MPLab GENKI-4K Dataset, CMU Face Images (Mitchell 1997),
  Clothing Co-Parsing (Yang et al. 2014), chandrikadeb7/Face-Mask-Detection, FER2013 images
  (Goodfellow et al. 2013) and Labeled Faces in the Wild, with poses model-labelled by YuNet (Wu,
  Peng and Yu 2023) and MediaPipe's face mesh (Google); scenes from the Houses Dataset (Ahmed and
  Moustafa 2016), Wu et al. 2008 and SUN.
stills: {fairface: 36, ferplus: 22, lfw-expressions: 14, genki: 11, masks: 8, street: 5, turned: 4}
masked: masks
scenes: houses, no-faces
face_region: [32, 32, 1.3, 0.0]  # columns, rows, width and downward offset in face sizes
width: 24
steps: 18000
batch: 128
optimizer: muon
learning_rate: 0.004
weight_decay: 0.03
