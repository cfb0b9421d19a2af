"""What a target host would reject, skip, cut or misread. None of this changes the score."""
