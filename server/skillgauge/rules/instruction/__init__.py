"""I: how the body instructs."""
