"""Models that run in this process: their files, their conversion to 8-bit ONNX, and the local language model."""

TOKENIZER, GRAPH, EMBEDDINGS = "tokenizer.json", "model.onnx", "embeddings.npy"  # a converted model's files
