"""Build the executed notebooks from the Markdown sources in notebooks/source."""
