"""Lesson content. Engines load it by name through `course_utils.registry`."""
