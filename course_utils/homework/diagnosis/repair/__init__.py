"""Find a small edit to a student's own function that makes it pass."""
