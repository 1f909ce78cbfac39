"""The problem bank and the multiple-choice questions."""
