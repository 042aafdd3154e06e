"""Counts -> the weighted, expanded matrices that the algorithms read."""
