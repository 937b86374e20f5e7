# How measures make action units, and units make emotions. docs/action-units.md explains each key.
# Made by 'emotion-module train units'. To change it, edit a copy and name that with --units.
version: 1
credit: FER2013 images (Goodfellow et al. 2013) with FER+ votes (Barsoum et al. 2016); Labeled Faces
  in the Wild with labels from muxspace/facial_expressions.
neutral_level: 0.4
prototypes:
  happiness: {AU1: -0.07, AU4: -0.22, AU5: -0.08, AU6: 0.37, AU7: -0.11, AU9: -0.06, AU12: 1.11, AU15: -0.34,
    AU16: -0.19}
  surprise: {AU1: 0.16, AU2: 0.19, AU4: -0.16, AU5: 0.54, AU6: -0.07, AU7: -0.12, AU10: -0.15, AU12: -0.33,
    AU26: 0.64}
  sadness: {AU1: 0.43, AU2: -0.08, AU4: 0.2, AU5: -0.47, AU12: -0.8, AU15: 0.15, AU16: -0.09, AU17: 0.19,
    AU25: -0.06}
  anger: {AU1: -0.7, AU2: -0.41, AU4: 0.15, AU5: 0.15, AU7: 0.27, AU9: -0.03, AU10: 0.27, AU12: -0.8,
    AU16: 0.98}
  disgust: {AU1: -0.12, AU2: -0.07, AU5: -0.16, AU9: 0.15, AU10: 0.15, AU12: -0.8, AU15: 0.15, AU16: 0.27,
    AU17: -0.06}
  fear: {AU1: 0.15, AU2: 0.15, AU4: 0.15, AU5: 0.4, AU6: -0.25, AU7: 0.15, AU9: -0.21, AU12: -0.8,
    AU26: 0.45}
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
    weights: {inner_brow_left: 0.433, inner_brow_right: 0.433, forehead: 0.133}
    full: 2.58
    spread: 0.87
    smoothing: 0.04
  AU2:
    weights: {outer_brow_left: 0.4, outer_brow_right: 0.4, forehead_left: 0.1, forehead_right: 0.1}
    full: 2.35
    spread: 0.79
    smoothing: 0.04
  AU2L:
    weights: {outer_brow_left: 0.8, forehead_left: 0.2}
    full: 2.35
    spread: 0.83
    smoothing: 0.04
  AU2R:
    weights: {outer_brow_right: 0.8, forehead_right: 0.2}
    full: 2.42
    spread: 0.84
    smoothing: 0.04
  AU4:
    weights: {inner_brow_left: -0.294, inner_brow_right: -0.294, brow_gap: -0.1, between_brows: 0.313}
    full: 2.0
    spread: 0.76
    smoothing: 0.04
  AU5:
    weights: {lid_gap_left: 0.274, lid_gap_right: 0.274, upper_lid_left: 0.067, upper_lid_right: 0.067,
      sclera_left: 0.16, sclera_right: 0.16}
    full: 2.0
    spread: 0.78
    smoothing: 0.04
  AU6:
    weights: {cheek_left: 0.208, cheek_right: 0.208, lower_lid_left: 0.188, lower_lid_right: 0.188,
      crows_feet_left: 0.103, crows_feet_right: 0.103}
    full: 2.0
    spread: 0.68
    smoothing: 0.04
  AU7:
    weights: {lower_lid_left: 0.125, lower_lid_right: 0.125, lid_gap_left: -0.303, lid_gap_right: -0.303,
      sclera_left: -0.072, sclera_right: -0.072}
    full: 2.0
    spread: 0.85
    smoothing: 0.04
  AU9:
    weights: {nose_wing_left: 0.209, nose_wing_right: 0.209, nose_bridge: 0.248, beside_nose_left: 0.167,
      beside_nose_right: 0.167}
    full: 2.0
    spread: 0.69
    smoothing: 0.04
  AU10:
    weights: {upper_lip_height: 0.29, beside_nose_left: 0.227, beside_nose_right: 0.227, teeth: 0.256}
    full: 2.0
    spread: 0.57
    smoothing: 0.04
  AU12:
    weights: {corner_height_left: 0.222, corner_height_right: 0.222, corner_out_left: 0.098, corner_out_right: 0.098,
      corner_to_eye_left: -0.066, corner_to_eye_right: -0.066, fold_left: 0.033, fold_right: 0.033,
      fold_angle_left: 0.045, fold_angle_right: 0.045, mouth_slant_1: 0.035, mouth_slant_3: 0.036}
    full: 3.65
    spread: 0.59
    smoothing: 0.04
  AU12L:
    weights: {corner_height_left: 0.478, corner_out_left: 0.211, corner_to_eye_left: -0.142, fold_left: 0.072,
      fold_angle_left: 0.097}
    full: 3.93
    spread: 0.66
    smoothing: 0.04
  AU12R:
    weights: {corner_height_right: 0.478, corner_out_right: 0.211, corner_to_eye_right: -0.142, fold_right: 0.072,
      fold_angle_right: 0.097}
    full: 3.88
    spread: 0.66
    smoothing: 0.04
  AU15:
    weights: {corner_droop_left: 0.124, corner_droop_right: 0.124, corner_to_eye_left: 0.08, corner_to_eye_right: 0.08,
      chin: 0.593}
    full: 2.0
    spread: 0.72
    smoothing: 0.04
  AU16:
    weights: {lower_lip_height: -0.538, lower_lip_to_chin: -0.22, teeth: 0.242}
    full: 2.62
    spread: 0.73
    smoothing: 0.04
  AU17:
    weights: {lower_lip_height: 0.08, chin: 0.68, mouth_level_7: 0.08, mouth_level_8: 0.08, mouth_level_9: 0.08}
    full: 2.0
    spread: 0.72
    smoothing: 0.04
  AU25:
    weights: {lip_gap: 0.335, mouth_area: 0.478, teeth: 0.188}
    full: 4.69
    spread: 0.82
    smoothing: 0.04
  AU26:
    weights: {chin_height: -0.2, mouth_area: 0.8}
    full: 4.32
    spread: 0.92
    smoothing: 0.04
  AU43:
    weights: {lid_gap_left: -0.167, lid_gap_right: -0.167, upper_lid_left: -0.167, upper_lid_right: -0.167,
      sclera_left: -0.167, sclera_right: -0.167}
    full: 3.0
    spread: 0.77
    smoothing: 0.5
  AU45:
    weights: {lid_gap_left: -0.167, lid_gap_right: -0.167, upper_lid_left: -0.167, upper_lid_right: -0.167,
      sclera_left: -0.167, sclera_right: -0.167}
    full: 3.0
    spread: 0.77
    smoothing: 0.02
  AU46:
    weights: {lid_difference: 1.0}
    full: 3.0
    spread: 1.0
    smoothing: 0.04
measures:
  brow_gap: {rest: 0.327, pitch: -0.04067, yaw: -0.03251, spread: 0.01808}
  lip_gap: {rest: 0.03127, pitch: 0.04951, yaw: -0.00796, spread: 0.02659}
  mouth_area: {rest: 0.01128, pitch: 0.01957, yaw: -0.00213, spread: 0.00995}
  upper_lip_height: {rest: -0.16606, pitch: -0.02596, yaw: 0.00286, spread: 0.01544}
  lower_lip_height: {rest: -0.36604, pitch: -0.12189, yaw: -0.01088, spread: 0.04514}
  lower_lip_to_chin: {rest: 0.3308, pitch: 0.07549, yaw: -0.02273, spread: 0.03587}
  chin_height: {rest: -0.69683, pitch: -0.19738, yaw: 0.01185, spread: 0.03071}
  inner_brow_right: {rest: 0.24483, pitch: -0.03541, yaw: 0.00054, spread: 0.03044}
  outer_brow_right: {rest: 0.20023, pitch: -0.02851, yaw: 0.00895, spread: 0.02917}
  lid_gap_right: {rest: 0.09805, pitch: -0.0345, yaw: -0.01665, spread: 0.0146}
  upper_lid_right: {rest: 0.05948, pitch: -0.06507, yaw: -0.01617, spread: 0.01058}
  lower_lid_right: {rest: -0.03857, pitch: -0.03057, yaw: 0.00047, spread: 0.00589}
  cheek_right: {rest: -0.45226, pitch: -0.00382, yaw: 0.00775, spread: 0.02195}
  nose_wing_right: {rest: -0.41134, pitch: 0.04194, yaw: 0.0097, spread: 0.02267}
  corner_height_right: {rest: 0.00437, pitch: -0.02716, yaw: -0.01505, spread: 0.01366}
  corner_droop_right: {rest: 0.07785, pitch: 0.06417, yaw: 0.02469, spread: 0.0195}
  corner_to_eye_right: {rest: 0.75975, pitch: 0.01189, yaw: -0.00105, spread: 0.04423}
  corner_out_right: {rest: 0.26925, pitch: 0.03602, yaw: 0.01126, spread: 0.02197}
  inner_brow_left: {rest: 0.2443, pitch: -0.03351, yaw: 0.00581, spread: 0.03075}
  outer_brow_left: {rest: 0.19939, pitch: -0.0259, yaw: 0.01637, spread: 0.02984}
  lid_gap_left: {rest: 0.09798, pitch: -0.03363, yaw: -0.01533, spread: 0.01466}
  upper_lid_left: {rest: 0.05942, pitch: -0.06465, yaw: -0.01511, spread: 0.01062}
  lower_lid_left: {rest: -0.03855, pitch: -0.03102, yaw: 0.00022, spread: 0.0059}
  cheek_left: {rest: -0.45214, pitch: -0.00476, yaw: 0.00457, spread: 0.02229}
  nose_wing_left: {rest: -0.41128, pitch: 0.04132, yaw: 0.00777, spread: 0.02288}
  corner_height_left: {rest: 0.00455, pitch: -0.02918, yaw: -0.02009, spread: 0.01352}
  corner_droop_left: {rest: 0.07767, pitch: 0.0662, yaw: 0.02973, spread: 0.01954}
  corner_to_eye_left: {rest: 0.75957, pitch: 0.01391, yaw: 0.00398, spread: 0.04457}
  corner_out_left: {rest: 0.26841, pitch: 0.03575, yaw: 0.0177, spread: 0.02226}
  lid_difference: {rest: 0.00115, pitch: 0.00109, yaw: 0.00755, spread: 0.00215}
  forehead: {rest: 0.05324, pitch: 0.02841, yaw: -0.03067, spread: 0.04244}
  forehead_right: {rest: 0.03751, pitch: 0.0179, yaw: -0.01757, spread: 0.03525}
  forehead_left: {rest: 0.03684, pitch: 0.01764, yaw: -0.01769, spread: 0.03494}
  between_brows: {rest: 0.07116, pitch: 0.00325, yaw: 0.0715, spread: 0.04001}
  sclera_right: {rest: 0.22618, pitch: 0.0113, yaw: 0.028, spread: 0.0629}
  sclera_left: {rest: 0.22742, pitch: 0.01091, yaw: 0.02515, spread: 0.06302}
  crows_feet_right: {rest: 0.12799, pitch: 0.01322, yaw: -0.04009, spread: 0.03964}
  crows_feet_left: {rest: 0.12642, pitch: 0.0125, yaw: -0.03257, spread: 0.03988}
  nose_bridge: {rest: 0.08893, pitch: 0.06729, yaw: 0.04325, spread: 0.03815}
  beside_nose_right: {rest: 0.05357, pitch: 0.05707, yaw: -0.0182, spread: 0.02789}
  beside_nose_left: {rest: 0.05413, pitch: 0.05731, yaw: -0.02197, spread: 0.02818}
  fold_right: {rest: 0.07421, pitch: 0.02203, yaw: 0.01201, spread: 0.03297}
  fold_left: {rest: 0.07469, pitch: 0.0216, yaw: 0.00299, spread: 0.03326}
  teeth: {rest: 0.14757, pitch: -0.01908, yaw: 0.08642, spread: 0.10691}
  chin: {rest: 0.02267, pitch: -0.01964, yaw: 0.0436, spread: 0.02171}
  mouth_level: {rest: 0.21164, pitch: 0.01826, yaw: -0.01562, spread: 0.03478}
  mouth_slant: {rest: 0.14739, pitch: 0.00381, yaw: 0.03818, spread: 0.02603}
  fold_angle_right: {rest: 0.13163, pitch: -0.09281, yaw: -0.1226, spread: 0.2366}
  fold_angle_left: {rest: 0.1221, pitch: -0.16619, yaw: -0.10265, spread: 0.23708}
  mouth_level_1: {rest: 0.08577, pitch: -0.00686, yaw: 0.01738, spread: 0.07251}
  mouth_level_2: {rest: 0.17469, pitch: -0.04561, yaw: -0.02232, spread: 0.09819}
  mouth_level_3: {rest: 0.08818, pitch: -0.00481, yaw: 0.00841, spread: 0.07225}
  mouth_level_4: {rest: 0.27311, pitch: 0.10119, yaw: -0.10912, spread: 0.0787}
  mouth_level_5: {rest: 0.28737, pitch: 0.09708, yaw: -0.03555, spread: 0.11359}
  mouth_level_6: {rest: 0.27197, pitch: 0.1084, yaw: -0.0931, spread: 0.07971}
  mouth_level_7: {rest: 0.15872, pitch: -0.14202, yaw: 0.02212, spread: 0.09131}
  mouth_level_8: {rest: 0.14444, pitch: -0.10724, yaw: 0.01717, spread: 0.09507}
  mouth_level_9: {rest: 0.15826, pitch: -0.14957, yaw: 0.00914, spread: 0.09052}
  mouth_slant_1: {rest: 0.10767, pitch: -0.02167, yaw: 0.06932, spread: 0.05561}
  mouth_slant_2: {rest: 0.1705, pitch: -0.0486, yaw: -0.00684, spread: 0.0462}
  mouth_slant_3: {rest: 0.14293, pitch: 0.06843, yaw: -0.0004, spread: 0.05616}
  mouth_slant_4: {rest: 0.16211, pitch: -0.03628, yaw: 0.00953, spread: 0.05346}
  mouth_slant_5: {rest: 0.14406, pitch: 0.02803, yaw: 0.04866, spread: 0.04426}
  mouth_slant_6: {rest: 0.17678, pitch: 0.12294, yaw: -0.01553, spread: 0.04908}
  mouth_slant_7: {rest: 0.1239, pitch: -0.09206, yaw: 0.03522, spread: 0.07175}
  mouth_slant_8: {rest: 0.11811, pitch: -0.00986, yaw: 0.06048, spread: 0.04596}
  mouth_slant_9: {rest: 0.11383, pitch: -0.01077, yaw: 0.02955, spread: 0.06105}
