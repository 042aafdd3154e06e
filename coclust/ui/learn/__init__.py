"""The Learn page's lessons, and the annealing player that the Dashboard shares."""
