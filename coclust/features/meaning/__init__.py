"""Sentence vectors: the model's files, the encoder, and the parts of a text."""
