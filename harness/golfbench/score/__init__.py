"""Count, score and rank entries."""
