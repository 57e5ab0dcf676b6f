"""Numbers and lists as they stand in a sentence, the same way everywhere."""

from collections.abc import Iterable


def listed(names: Iterable[str], conjunction: str = "and") -> str:
    *most, last = names
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def score_text(score: float | None) -> str:
    return "–" if score is None else f"{score:.2f}"


def p_text(p: float | None) -> str:
    """Rounded up, so that a p just above the level never reads as reaching it."""
    if p is None:
        return "–"
    places = 3 if p < 0.1 else 2
    return f"{-(-round(p * 10**places, 6) // 1) / 10**places:.{places}f}"
