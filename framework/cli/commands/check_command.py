"""`sutura check`."""

from sutura.cli import options
from sutura.cli.output import show, show_json


def run(
    hypotheses: options.HypothesesArgument, on: options.On = None, json: options.Json = False
) -> None:
    """Check hypothesis files against their texts, and count the words of each label.

    Example: sutura check torah/friedman
    """
    from sutura.hypothesis import load_hypothesis
    from sutura.reports.hypotheses import check_json, check_page

    for number, name in enumerate(hypotheses):
        hypothesis = load_hypothesis(name, on=on)
        if json:
            show_json(check_json(hypothesis))
            continue
        if number:
            show("")
        show(check_page(hypothesis, f"{name} is valid"))
