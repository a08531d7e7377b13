"""The model bundle and its graphs on ONNX Runtime."""
