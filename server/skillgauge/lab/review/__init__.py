"""A model reads a skill, blind to every earlier result."""
