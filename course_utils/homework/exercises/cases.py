"""Types and constants for the test cases of function exercises."""

from typing import Any

Arguments = tuple[Any, ...]  # the positional arguments of one call
Case = dict[str, Any]  # the same arguments, by parameter name

TEST_PROBABILITIES = [0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9]  # without 0.5, where p equals 1 - p
