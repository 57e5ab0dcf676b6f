"""The `sutura` command."""

import sys
from importlib import import_module
from io import TextIOWrapper

import typer

from sutura.cli.output import tell
from sutura.errors import SuturaError

_COMMANDS = (
    "list show check test compare attribute discover mix calibrate vectors convert import export"
)

app = typer.Typer(
    help="Test theories of how a text was composed.",
    epilog="Example: sutura test paul/disputed",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for _name in _COMMANDS.split():
    _run = import_module(f"sutura.cli.commands.{_name}_command").run
    app.command(_name, short_help=(_run.__doc__ or "").partition("\n")[0])(_run)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app(prog_name="sutura")
    except SuturaError as error:
        tell(f"Error: {error}")
        sys.exit(2)
