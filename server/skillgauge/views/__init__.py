"""A report as JSON and Markdown, for the editor and the command line alike."""
