"""S: size and layout."""
