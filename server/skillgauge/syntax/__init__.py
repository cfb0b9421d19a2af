"""Text in, structure out. Nothing here raises on bad input or knows about rules."""
