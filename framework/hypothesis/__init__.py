"""Hypothesis files, and the label that they give each word."""

from sutura.hypothesis.carrying import carry
from sutura.hypothesis.library import library_names
from sutura.hypothesis.loader import load_hypothesis
from sutura.hypothesis.model import UNLABELLED, Hypothesis
from sutura.hypothesis.writer import write_hypothesis

__all__ = [
    "UNLABELLED",
    "Hypothesis",
    "carry",
    "library_names",
    "load_hypothesis",
    "write_hypothesis",
]
