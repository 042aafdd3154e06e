"""Grids of settings: their fits, workers, tables and files."""
