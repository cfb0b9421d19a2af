"""Training a skill's text under a gate: run, score, reflect, edit, score again."""
