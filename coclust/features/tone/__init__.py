"""Praise and complaint: how they are told apart, and the examples that tell them."""
