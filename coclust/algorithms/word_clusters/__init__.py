"""Clusters of words, found once the documents have theirs."""
