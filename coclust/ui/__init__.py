"""The only Streamlit code in the package."""

import gc

# At Python's own threshold, collections take a tenth of the first open, mostly during imports.
gc.set_threshold(10_000)
