"""Feedback, quiz and answer-recording widgets."""
