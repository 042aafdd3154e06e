"""sIBCC, this project's own method."""
