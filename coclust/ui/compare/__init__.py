"""The Compare page: the run history, two runs side by side, and sweeps."""
