"""A language model on a CPU: ONNX Runtime for its arithmetic, and a decoding loop around that."""
