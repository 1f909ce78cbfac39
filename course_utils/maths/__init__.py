"""The mathematics of the course, in NumPy and SciPy, with no plotting and no file access."""
