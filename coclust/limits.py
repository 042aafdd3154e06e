"""Limits on input, set well above what users bring. docs/inputs.md states them."""

MAX_FILE_BYTES = 500 * 2**20
MAX_UNPACKED_BYTES = 2**30
MAX_ROWS = 1_000_000
MAX_CELLS = 50_000_000
MAX_WORDS = 500_000
MAX_DOC_CLUSTERS = 200
MAX_WORD_CLUSTERS = 500
