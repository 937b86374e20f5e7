"""What all parts share: array types, filters, safe file writing and ONNX files."""
