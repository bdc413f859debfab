"""Stack Exchange answers, in both directions."""
