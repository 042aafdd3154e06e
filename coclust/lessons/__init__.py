"""Each lesson's numbers and figure, side by side."""
