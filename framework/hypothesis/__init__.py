"""Hypothesis files, and the label that they give each word."""
