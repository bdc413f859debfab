"""The daily loop: watching a file, comparing two, and the regression gate."""
