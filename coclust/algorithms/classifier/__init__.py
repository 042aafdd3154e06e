"""The arithmetic of Learn: a yes or a no for each document and theme. See docs/learn.md."""
