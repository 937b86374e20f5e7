# The default recogniser: goes on from 'photographs', to ignore speech, pose, light and glasses.
version: 1
kind: cccnn
credit: >-
  FER2013 images (Goodfellow et al. 2013) with FER+ votes (Barsoum et al. 2016); Labeled Faces in
  the Wild with labels from muxspace/facial_expressions; the MPLab GENKI-4K Dataset; FairFace
  (Karkkainen and Joo 2021); chandrikadeb7/Face-Mask-Detection; GRID (Cooke et al. 2006), HDTF
  (Zhang et al. 2021) and a US government address; scenes from the Houses Dataset (Ahmed and
  Moustafa 2016); movements model-labelled by MediaPipe's blendshapes (Google).
start_from: photographs
stills: {ferplus: 75, lfw-expressions: 9, fairface: 8.5, genki: 6, masks: 1.5}
masked: masks
scenes: houses
clips: calm-talk
held_out_people: [address-02, address-05, address-08, grid-s1, grid-s16, grid-s28, grid-s6]
talk_share: 0.08  # of each batch, and the same for each person
face_region: [48, 48, 1.0, 0.05]  # columns, rows, width and downward offset in face sizes
motion_region: [24, 24, 1.0, 0.05]
made_up_sequences: 6000  # photographs that the motion channel sees moving in silence
motion_steps: 1500
refine_steps: 6500
refine_rate: 0.0012
batch: 128
optimizer: muon
weight_decay: 0.1
dropout: 0.2
smile_bias: 0.7  # added to happiness: smiles at a robot are fainter than those in photographs
