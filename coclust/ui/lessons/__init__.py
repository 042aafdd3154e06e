"""The lessons, and the annealing player that the Dashboard shares."""
