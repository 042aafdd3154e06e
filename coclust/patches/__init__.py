"""PATCHES TO PRIVATE PARTS OF LIBRARIES. No other module may touch such parts.

Each library is pinned to one minor version in pyproject.toml. Check its patch on an upgrade.
"""
