"""The figures that `--metrics` adds to the error rate. Nothing here is loaded unless one is asked for."""
