"""Run -> DataFrames."""
