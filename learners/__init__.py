"""Vectors and labels to scores. A learner is any scikit-learn classifier.

It is given standardised rates. One that models raw counts instead names the feature families
that it reads in an attribute `reads`; its `fit` then gets the sparse counts of those families
with the keyword arguments `families` and `contexts`, an integer per column each.
"""

from collections.abc import Callable
from typing import Any

from sutura.registry import Registry

DEFAULT_LEARNER = "ridge"

RIDGE_PENALTY = 1.0
"""Per item, so that a larger vocabulary is shrunk as much as a small one."""

LEARNERS: Registry[Callable[[], Any]] = Registry(
    "learner",
    {
        "ridge": "sutura.learners.ridge:CentredRidge",
        "svm": "sutura.learners.linear:linear_svm",
        "logistic": "sutura.learners.linear:logistic_regression",
        "delta": "sutura.learners.delta:BurrowsDelta",
        "cosine-delta": "sutura.learners.delta:CosineDelta",
        "nsc": "sutura.learners.centroids:ShrunkenCentroids",
        "markov": "sutura.learners.markov:WordMarkov",
        "letter-markov": "sutura.learners.markov:LetterMarkov",
        "pcfg": "sutura.learners.grammars:Pcfg",
        "pcfg-i": "sutura.learners.grammars:InterpolatedPcfg",
        "pcfg-e": "sutura.learners.grammars:PcfgEnsemble",
    },
)
