"""scikit-learn's linear classifiers, set for hundreds of standardised items and unequal labels."""

from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC


def linear_svm() -> LinearSVC:
    """A linear support vector machine."""
    return LinearSVC(C=0.001, class_weight="balanced", dual=True, random_state=0)


def logistic_regression() -> LogisticRegression:
    """Logistic regression."""
    return LogisticRegression(C=0.01, class_weight="balanced", max_iter=1000)
