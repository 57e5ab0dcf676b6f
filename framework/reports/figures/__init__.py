"""Figures, the same in a report, in a notebook and in a paper."""
