"""T: what a skill runs, reads and hides."""
