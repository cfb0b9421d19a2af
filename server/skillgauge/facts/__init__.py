"""What a skill says and holds, worked out once for the rules, the score and the editing features."""
