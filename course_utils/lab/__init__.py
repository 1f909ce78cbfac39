"""The student's working copy and the JupyterLab launcher."""
