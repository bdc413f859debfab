"""A code-golf workbench. These are the names that a challenge's own code uses."""

from golfbench.authoring import Case, Frame, Output, Wrong, tidy

__all__ = ["Case", "Frame", "Output", "Wrong", "tidy"]
