"""Run a student's function and identify the cause of a wrong result."""
