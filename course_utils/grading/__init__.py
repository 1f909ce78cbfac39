"""Batch grading: reads submitted notebooks, and writes grades, feedback and a class report."""
