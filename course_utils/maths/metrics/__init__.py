"""Classification metrics: of decisions, of rankings and of calibration."""
