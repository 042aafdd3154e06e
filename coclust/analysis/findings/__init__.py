"""Themes against the user's columns: crosstabs, filters and waves."""
