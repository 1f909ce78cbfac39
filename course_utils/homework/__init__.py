"""Automatically checked exercises that diagnose mistakes, and quizzes.

IPython, ipywidgets and matplotlib are imported lazily: checking an answer needs none of them.
"""

from course_utils.homework.notebook import Homework
from course_utils.homework.widgets.quiz import quiz

__all__ = ["Homework", "quiz"]
