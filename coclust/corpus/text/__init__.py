"""Text to words: languages, stop lists and the vocabulary."""
