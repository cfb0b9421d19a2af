"""A language server and linter for Agent Skills. No Python name in this package is public."""

__version__ = "0.1.0"
