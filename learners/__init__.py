"""Vectors and labels to scores."""
