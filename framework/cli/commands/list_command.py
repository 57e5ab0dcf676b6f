"""`sutura list`."""

from sutura.cli import options
from sutura.cli.output import show, show_json


def run(json: options.Json = False) -> None:
    """List the hypotheses, texts, features, learners and annotators that have names.

    Example: sutura list
    """
    from sutura.reports.inventory import inventory, render

    if json:
        show_json(inventory())
    else:
        show(render(inventory()))
