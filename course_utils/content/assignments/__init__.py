"""One package per homework set.

`exercises.py` holds the reference solutions, the grading criteria and the known mistakes.
`scenes.py` draws the figures, and receives any criterion that it displays as an argument.
`formulas.py` holds the mathematics behind those figures, and `messages.toml` the set's texts.

The source of each `reference=` function is shown to students as the worked solution, so those
functions use the notebook's names and have no docstring.
"""
