# The action-unit recogniser's weights and prototypes: app/conf/action_units.yaml.
version: 1
kind: units
credit: >-
  FER2013 images (Goodfellow et al. 2013) with FER+ votes (Barsoum et al. 2016); FairFace (Karkkainen
  and Joo 2021); the MPLab GENKI-4K Dataset; GRID (Cooke et al. 2006), HDTF (Zhang et al. 2021) and a
  US government address; points and movements model-labelled by MediaPipe's face landmarker (Google).
stills: {ferplus: 1, fairface: 1, genki: 1}  # every face counts alike
clips: calm-talk
held_out_people: [address-02, address-05, address-08, grid-s1, grid-s16, grid-s28, grid-s6]
steps: 1500
