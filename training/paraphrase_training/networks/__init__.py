"""The torch networks behind the ONNX graphs."""
