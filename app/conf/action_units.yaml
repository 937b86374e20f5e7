# How measures make action units, and units make emotions. docs/action-units.md explains each key.
# Made by 'emotion-module train units'. To change it, edit a copy and name that with --units.
version: 1
credit: FER2013 images (Goodfellow et al. 2013) with FER+ votes (Barsoum et al. 2016); FairFace (Karkkainen
  and Joo 2021); the MPLab GENKI-4K Dataset; GRID (Cooke et al. 2006), HDTF (Zhang et al. 2021) and
  a US government address; points and movements model-labelled by MediaPipe's face landmarker (Google).
neutral_level: 0.4
prototypes:
  happiness: {AU4: -0.87, AU6: 1.55, AU7: -0.6, AU9: -0.46, AU10: -0.01, AU12: 0.62, AU16: -0.24,
    AU25: 1.0, AU26: -0.78, AU43: -18.0}
  surprise: {AU1: 0.25, AU2: 0.25, AU4: -0.18, AU5: 1.29, AU6: -0.43, AU7: -0.51, AU9: -0.83, AU10: -0.11,
    AU25: 0.65, AU26: 0.43}
  sadness: {AU1: 0.25, AU2: -0.62, AU4: 0.25, AU5: -0.25, AU7: 0.28, AU9: -0.58, AU15: 1.32, AU26: -0.15,
    AU43: 0.93}
  anger: {AU1: -0.89, AU4: 0.25, AU6: -0.51, AU7: 0.25, AU10: 0.22, AU15: -0.15, AU16: 0.83, AU17: 0.07,
    AU43: -0.03}
  disgust: {AU1: -0.28, AU4: 0.19, AU5: -0.31, AU6: -0.12, AU9: 0.25, AU10: 0.25, AU12: -0.1, AU16: 0.41,
    AU25: -0.22}
  fear: {AU1: 0.25, AU2: 0.25, AU4: 0.25, AU5: 0.38, AU6: -0.49, AU7: 0.39, AU9: -0.97, AU10: -0.09,
    AU16: 0.81, AU25: -0.35, AU43: -0.12}
opposites:
- [AU5, AU6]
- [AU5, AU7]
- [AU5, AU43]
- [AU5, AU45]
- [AU2, AU4]
- [AU12, AU15]
- [AU17, AU16]
- [AU17, AU26]
units:
  AU1:
    weights: {inner_brow_left: 0.402, inner_brow_right: 0.402, brow_slant_left: 0.076, brow_slant_right: 0.076,
      forehead: 0.043}
    start: -0.195
    knee: 0.306
    full: 2.713
    quiet: 0.268
    smoothing: 0.04
  AU2:
    weights: {outer_brow_left: 0.461, outer_brow_right: 0.461, forehead_left: 0.039, forehead_right: 0.039}
    start: 0.13
    knee: 0.459
    full: 2.897
    quiet: 0.433
    smoothing: 0.04
  AU2L:
    weights: {outer_brow_left: 0.922, forehead_left: 0.078}
    start: 0.13
    knee: 0.459
    full: 2.897
    quiet: 0.433
    smoothing: 0.04
  AU2R:
    weights: {outer_brow_right: 0.922, forehead_right: 0.078}
    start: 0.13
    knee: 0.459
    full: 2.897
    quiet: 0.433
    smoothing: 0.04
  AU4:
    weights: {inner_brow_left: -0.242, inner_brow_right: -0.242, outer_brow_left: -0.139, outer_brow_right: -0.139,
      brow_gap: -0.23, between_brows: 0.01}
    start: 0.38
    knee: 0.322
    full: 2.271
    quiet: 0.366
    smoothing: 0.04
  AU5:
    weights: {lid_gap_left: 0.323, lid_gap_right: 0.323, upper_lid_left: 0.132, upper_lid_right: 0.132,
      sclera_left: 0.045, sclera_right: 0.045}
    start: 1.566
    knee: 0.65
    full: 6.224
    quiet: 0.028
    smoothing: 0.04
  AU6:
    weights: {cheek_left: 0.102, cheek_right: 0.102, lower_lid_left: 0.158, lower_lid_right: 0.158,
      crows_feet_left: 0.02, crows_feet_right: 0.02, corner_height_left: 0.22, corner_height_right: 0.22}
    start: 1.193
    knee: 0.448
    full: 3.329
    quiet: 0.0
    smoothing: 0.04
  AU7:
    weights: {lower_lid_left: 0.193, lower_lid_right: 0.193, lid_gap_left: -0.085, lid_gap_right: -0.085,
      sclera_left: -0.011, sclera_right: -0.011, corner_height_left: -0.096, corner_height_right: -0.096,
      corner_out_left: -0.115, corner_out_right: -0.115}
    start: -0.423
    knee: 0.773
    full: 2.886
    quiet: 0.172
    smoothing: 0.04
  AU9:
    weights: {nose_wing_left: 0.058, nose_wing_right: 0.058, nose_bridge: 0.1, beside_nose_left: 0.012,
      beside_nose_right: 0.012, corner_height_left: -0.164, corner_height_right: -0.164, corner_out_left: -0.216,
      corner_out_right: -0.216}
    start: 1.323
    knee: 0.811
    full: 4.217
    quiet: 0.0
    smoothing: 0.04
  AU10:
    weights: {upper_lip_height: 0.752, beside_nose_left: 0.058, beside_nose_right: 0.058, teeth: 0.037,
      corner_height_left: -0.02, corner_height_right: -0.02, corner_out_left: -0.028, corner_out_right: -0.028}
    start: 1.414
    knee: 0.458
    full: 4.221
    quiet: 0.014
    smoothing: 0.04
  AU12:
    weights: {corner_height_left: 0.13, corner_height_right: 0.13, corner_out_left: 0.184, corner_out_right: 0.184,
      corner_to_eye_left: -0.127, corner_to_eye_right: -0.127, fold_angle_left: 0.013, fold_angle_right: 0.013,
      mouth_slant_1: 0.042, mouth_slant_3: 0.05}
    start: 0.768
    knee: 0.36
    full: 2.404
    quiet: 0.0
    smoothing: 0.04
  AU12L:
    weights: {corner_height_left: 0.26, corner_out_left: 0.368, corner_to_eye_left: -0.254, fold_angle_left: 0.026}
    start: 0.768
    knee: 0.36
    full: 2.404
    quiet: 0.0
    smoothing: 0.04
  AU12R:
    weights: {corner_height_right: 0.26, corner_out_right: 0.368, corner_to_eye_right: -0.254, fold_angle_right: 0.026}
    start: 0.768
    knee: 0.36
    full: 2.404
    quiet: 0.0
    smoothing: 0.04
  AU15:
    weights: {corner_droop_left: 0.229, corner_droop_right: 0.229, corner_height_left: -0.2, corner_height_right: -0.2,
      corner_to_eye_left: 0.065, corner_to_eye_right: 0.065, chin: 0.011}
    start: 1.526
    knee: 1.15
    full: 20.955
    quiet: 0.0
    smoothing: 0.04
  AU16:
    weights: {lower_lip_height: -0.384, lower_lip_to_chin: -0.468, teeth: 0.148}
    start: 1.062
    knee: 0.61
    full: 5.268
    quiet: 0.101
    smoothing: 0.04
  AU17:
    weights: {lower_lip_height: 0.489, lip_gap: -0.376, chin: 0.045, mouth_level_7: 0.028, mouth_level_8: 0.044,
      mouth_level_9: 0.018}
    start: 0.635
    knee: 0.401
    full: 2.071
    quiet: 0.153
    smoothing: 0.04
  AU25:
    weights: {lip_gap: 0.609, mouth_area: 0.359, teeth: 0.032}
    start: -0.378
    knee: 0.916
    full: 7.663
    quiet: 0.147
    smoothing: 0.04
  AU26:
    weights: {chin_height: -0.256, lower_lip_height: -0.339, corner_out_left: -0.202, corner_out_right: -0.202}
    start: 0.316
    knee: 0.429
    full: 4.536
    quiet: 0.015
    smoothing: 0.04
  AU43:
    weights: {lid_gap_left: -0.265, lid_gap_right: -0.265, upper_lid_left: -0.215, upper_lid_right: -0.215,
      sclera_left: -0.02, sclera_right: -0.02}
    start: -0.498
    knee: 0.628
    full: 6.553
    quiet: 0.44
    smoothing: 0.02
  AU45:
    weights: {lid_gap_left: -0.265, lid_gap_right: -0.265, upper_lid_left: -0.215, upper_lid_right: -0.215,
      sclera_left: -0.02, sclera_right: -0.02}
    start: -0.498
    knee: 0.628
    full: 5.041
    quiet: 0.44
    smoothing: 0.02
  AU46:
    weights: {lid_difference: 1.0}
    start: 4.0
    full: 12.0
    smoothing: 0.04
measures:
  brow_gap: {rest: 0.34435, pitch: -0.03559, yaw: -0.01215, spread: 0.01733}
  lip_gap: {rest: 0.04409, pitch: 0.14755, yaw: -0.01725, spread: 0.04065}
  mouth_area: {rest: 0.01572, pitch: 0.05406, yaw: -0.00392, spread: 0.01461}
  upper_lip_height: {rest: -0.19411, pitch: -0.01785, yaw: 0.02279, spread: 0.02879}
  lower_lip_height: {rest: -0.37919, pitch: -0.07802, yaw: 0.02143, spread: 0.03557}
  lower_lip_to_chin: {rest: 0.36466, pitch: 0.08823, yaw: -0.02602, spread: 0.04847}
  chin_height: {rest: -0.74385, pitch: -0.16625, yaw: 0.04745, spread: 0.0565}
  inner_brow_right: {rest: 0.25626, pitch: -0.03691, yaw: 0.01668, spread: 0.03681}
  outer_brow_right: {rest: 0.20587, pitch: -0.07186, yaw: 0.04207, spread: 0.03589}
  lid_gap_right: {rest: 0.09994, pitch: -0.01812, yaw: -0.01485, spread: 0.02356}
  upper_lid_right: {rest: 0.06481, pitch: -0.05199, yaw: -0.02191, spread: 0.01933}
  lower_lid_right: {rest: -0.03513, pitch: -0.03387, yaw: -0.00706, spread: 0.00968}
  cheek_right: {rest: -0.45973, pitch: 0.02072, yaw: 0.00095, spread: 0.02883}
  nose_wing_right: {rest: -0.41338, pitch: 0.06597, yaw: 0.00309, spread: 0.03026}
  corner_height_right: {rest: 0.01962, pitch: 0.0393, yaw: -0.05368, spread: 0.023}
  corner_droop_right: {rest: 0.04698, pitch: -0.02019, yaw: 0.06287, spread: 0.03514}
  corner_to_eye_right: {rest: 0.76387, pitch: -0.06636, yaw: 0.02853, spread: 0.05502}
  corner_out_right: {rest: 0.25719, pitch: 0.02728, yaw: 0.04427, spread: 0.02712}
  brow_slant_right: {rest: 0.05038, pitch: 0.03495, yaw: -0.02539, spread: 0.01238}
  inner_brow_left: {rest: 0.2564, pitch: -0.03652, yaw: 0.01714, spread: 0.0364}
  outer_brow_left: {rest: 0.20615, pitch: -0.07005, yaw: 0.04282, spread: 0.03528}
  lid_gap_left: {rest: 0.10003, pitch: -0.01819, yaw: -0.01475, spread: 0.02351}
  upper_lid_left: {rest: 0.06479, pitch: -0.05184, yaw: -0.02182, spread: 0.01932}
  lower_lid_left: {rest: -0.03524, pitch: -0.03365, yaw: -0.00708, spread: 0.00965}
  cheek_left: {rest: -0.45936, pitch: 0.02076, yaw: -0.00057, spread: 0.0287}
  nose_wing_left: {rest: -0.41314, pitch: 0.06596, yaw: 0.00235, spread: 0.03003}
  corner_height_left: {rest: 0.02067, pitch: 0.0397, yaw: -0.05613, spread: 0.02332}
  corner_droop_left: {rest: 0.04593, pitch: -0.02059, yaw: 0.06532, spread: 0.03477}
  corner_to_eye_left: {rest: 0.76282, pitch: -0.06676, yaw: 0.03098, spread: 0.05431}
  corner_out_left: {rest: 0.25704, pitch: 0.02266, yaw: 0.04533, spread: 0.02659}
  brow_slant_left: {rest: 0.05025, pitch: 0.03353, yaw: -0.02568, spread: 0.0124}
  lid_difference: {rest: 0.00238, pitch: -0.00038, yaw: 0.00264, spread: 0.0023}
  forehead: {rest: 0.04227, pitch: 0.05688, yaw: 0.00067, spread: 0.04332}
  forehead_right: {rest: 0.02817, pitch: 0.03267, yaw: 0.009, spread: 0.03449}
  forehead_left: {rest: 0.03068, pitch: 0.03692, yaw: 0.00145, spread: 0.03642}
  between_brows: {rest: 0.06424, pitch: -0.00639, yaw: 0.05461, spread: 0.03735}
  sclera_right: {rest: 0.21776, pitch: 0.00427, yaw: 0.02847, spread: 0.05957}
  sclera_left: {rest: 0.22601, pitch: 0.00987, yaw: 0.00566, spread: 0.05893}
  crows_feet_right: {rest: 0.13117, pitch: 0.04347, yaw: -0.01651, spread: 0.03944}
  crows_feet_left: {rest: 0.12755, pitch: 0.04468, yaw: -0.00836, spread: 0.03956}
  nose_bridge: {rest: 0.0758, pitch: 0.0947, yaw: 0.05061, spread: 0.04062}
  beside_nose_right: {rest: 0.04706, pitch: 0.08607, yaw: 0.00571, spread: 0.02667}
  beside_nose_left: {rest: 0.04791, pitch: 0.08542, yaw: 0.00181, spread: 0.02685}
  fold_right: {rest: 0.06244, pitch: 0.02586, yaw: 0.03318, spread: 0.03199}
  fold_left: {rest: 0.06335, pitch: 0.02013, yaw: 0.02792, spread: 0.03274}
  teeth: {rest: 0.13686, pitch: 0.01319, yaw: 0.10517, spread: 0.1116}
  chin: {rest: 0.01788, pitch: -0.0261, yaw: 0.04983, spread: 0.02226}
  mouth_level: {rest: 0.20893, pitch: 0.02327, yaw: -0.01589, spread: 0.0346}
  mouth_slant: {rest: 0.14009, pitch: 0.0015, yaw: 0.04479, spread: 0.0261}
  fold_angle_right: {rest: 0.14419, pitch: -0.0725, yaw: -0.19409, spread: 0.22138}
  fold_angle_left: {rest: 0.14794, pitch: -0.04086, yaw: -0.17575, spread: 0.22799}
  mouth_level_1: {rest: 0.07924, pitch: -0.00581, yaw: 0.03855, spread: 0.07365}
  mouth_level_2: {rest: 0.14235, pitch: 0.00189, yaw: 0.00183, spread: 0.09058}
  mouth_level_3: {rest: 0.08346, pitch: -0.00854, yaw: 0.02812, spread: 0.07595}
  mouth_level_4: {rest: 0.27836, pitch: 0.12282, yaw: -0.09054, spread: 0.07555}
  mouth_level_5: {rest: 0.30091, pitch: 0.08615, yaw: -0.09504, spread: 0.10995}
  mouth_level_6: {rest: 0.27001, pitch: 0.12567, yaw: -0.0677, spread: 0.07381}
  mouth_level_7: {rest: 0.14455, pitch: -0.13948, yaw: 0.05568, spread: 0.09774}
  mouth_level_8: {rest: 0.13516, pitch: -0.04048, yaw: 0.03117, spread: 0.09858}
  mouth_level_9: {rest: 0.15441, pitch: -0.14218, yaw: 0.02462, spread: 0.09394}
  mouth_slant_1: {rest: 0.09608, pitch: -0.01615, yaw: 0.07719, spread: 0.05443}
  mouth_slant_2: {rest: 0.14922, pitch: -0.06412, yaw: 0.0097, spread: 0.04258}
  mouth_slant_3: {rest: 0.11492, pitch: 0.03847, yaw: 0.05076, spread: 0.0554}
  mouth_slant_4: {rest: 0.16294, pitch: -0.00999, yaw: 0.02061, spread: 0.05445}
  mouth_slant_5: {rest: 0.14944, pitch: 0.02959, yaw: 0.00811, spread: 0.04186}
  mouth_slant_6: {rest: 0.17012, pitch: 0.13028, yaw: 0.01451, spread: 0.04901}
  mouth_slant_7: {rest: 0.11293, pitch: -0.09744, yaw: 0.05942, spread: 0.0747}
  mouth_slant_8: {rest: 0.11848, pitch: -0.00383, yaw: 0.0365, spread: 0.04737}
  mouth_slant_9: {rest: 0.10225, pitch: -0.0223, yaw: 0.04752, spread: 0.06157}
