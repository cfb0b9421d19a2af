"""F: whether an agent will choose the skill."""
