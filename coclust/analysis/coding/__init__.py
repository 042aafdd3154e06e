"""Coding a sample, and what follows from it: suggestions for the rest, and estimates."""
