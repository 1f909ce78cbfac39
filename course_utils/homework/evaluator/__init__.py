"""Determine a saved notebook's answers, for the final check and for `course grade` alike."""
