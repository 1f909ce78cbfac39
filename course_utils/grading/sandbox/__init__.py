"""Execute students' code in an isolated process."""
