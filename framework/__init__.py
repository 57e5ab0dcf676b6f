"""Sutura tests theories of how a text was composed.

    >>> import sutura
    >>> sutura.test("paul/disputed").verdict
    'learnable'

Each name is imported on first use, so that the command line starts at once.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sutura.attribution.procedure import attribute as attribute
    from sutura.calibration.procedure import calibrate as calibrate
    from sutura.comparison.procedure import compare as compare
    from sutura.discovery.mixing import mix as mix
    from sutura.discovery.procedure import discover as discover
    from sutura.errors import SuturaError as SuturaError
    from sutura.hypothesis import Hypothesis as Hypothesis
    from sutura.hypothesis import load_hypothesis as load_hypothesis
    from sutura.hypothesis import write_hypothesis as write_hypothesis
    from sutura.hypothesis.exchange import export_hypothesis as export_hypothesis
    from sutura.hypothesis.exchange import import_hypothesis as import_hypothesis
    from sutura.inference.procedure import test as test
    from sutura.inference.result import Result as Result
    from sutura.inference.table import vectors as vectors
    from sutura.loading import convert as convert
    from sutura.loading import load_text as load_text
    from sutura.reports.html import save_figures as save_figures
    from sutura.reports.html import write_report as write_report
    from sutura.text import Text as Text

_HOMES = {
    "Hypothesis": "hypothesis",
    "Result": "inference.result",
    "SuturaError": "errors",
    "Text": "text",
    "attribute": "attribution.procedure",
    "calibrate": "calibration.procedure",
    "compare": "comparison.procedure",
    "convert": "loading",
    "discover": "discovery.procedure",
    "export_hypothesis": "hypothesis.exchange",
    "import_hypothesis": "hypothesis.exchange",
    "load_hypothesis": "hypothesis",
    "load_text": "loading",
    "mix": "discovery.mixing",
    "save_figures": "reports.html",
    "test": "inference.procedure",
    "vectors": "inference.table",
    "write_hypothesis": "hypothesis",
    "write_report": "reports.html",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'sutura' has no attribute '{name}'")
    return getattr(import_module(f"sutura.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return list(_HOMES)
