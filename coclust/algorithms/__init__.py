"""Arrays in, Clustering out: one method a file."""
