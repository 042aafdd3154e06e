"""Crosstabs, the filter and waves."""
