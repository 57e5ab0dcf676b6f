"""Held-out scores, and the shams that they are measured against."""
