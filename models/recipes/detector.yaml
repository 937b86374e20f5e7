# The learned detector, which proposes faces beside Viola-Jones.
version: 1
kind: detector
credit: >-
  FairFace (Karkkainen and Joo 2021), the MPLab GENKI-4K Dataset, CMU Face Images (Mitchell 1997),
  Clothing Co-Parsing (Yang et al. 2014), chandrikadeb7/Face-Mask-Detection, FER2013 images
  (Goodfellow et al. 2013) and Labeled Faces in the Wild, with poses model-labelled by YuNet (Wu,
  Peng and Yu 2023) and MediaPipe's face mesh (Google); scenes from the Houses Dataset (Ahmed and
  Moustafa 2016), Wu et al. 2008 and SUN.
stills: {fairface: 46, genki: 14, masks: 12, street: 10, turned: 6, ferplus: 6, lfw-expressions: 6}
masked: masks
scenes: houses, no-faces
steps: 12000
batch: 64
optimizer: muon
learning_rate: 0.005
weight_decay: 0.02
