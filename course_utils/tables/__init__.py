"""Tabular data: the bundled datasets, the file reader and feature preparation."""
