"""The parts of the Dashboard page."""
