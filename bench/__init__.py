"""The benchmark, run with `python -m bench`. docs/performance.md gives its method."""
