"""What leaves: exports, the report, codebooks and replay."""
