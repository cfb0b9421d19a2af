"""R: whether a skill loads, and whether what it points at is there."""
