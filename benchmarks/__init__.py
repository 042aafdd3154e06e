"""Measurements that regenerate the tables in docs/. Run `python -m benchmarks DATA`."""
