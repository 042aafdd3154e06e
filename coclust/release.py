"""The release. A fit records it, so raise it with any change to what a fit gives."""

__version__ = "0.3.0"
