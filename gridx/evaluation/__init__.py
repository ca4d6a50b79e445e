"""Data set readers and metrics."""
