"""Running tasks with and without a skill, to measure whether it helps."""
