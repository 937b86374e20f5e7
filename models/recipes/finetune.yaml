# Adapts a model to the labelled folder given as --data.
version: 1
kind: finetune
base: default  # default, paper or an ONNX file
clips: .
