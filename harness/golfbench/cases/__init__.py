"""What is right: a challenge's reference, its shared and generated cases, and shrinking."""
