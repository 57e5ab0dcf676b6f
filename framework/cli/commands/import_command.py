"""`sutura import`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sutura.cli import options
from sutura.cli.output import show, show_json
from sutura.errors import SuturaError
from sutura.files import check_writable


def run(
    table: Annotated[
        Path, Argument(metavar="TABLE", help="A .csv, .tsv or .xlsx table, or TEI stand-off.")
    ],
    texts: Annotated[
        list[str],
        Option("--text", metavar="TEXT", help="The text that the table cites; repeat for several."),
    ],
    output: options.OutputFile,
    label_column: Annotated[
        str | None, Option(metavar="HEADING", help="The column of labels, where several might be.")
    ] = None,
    sheet: Annotated[str | None, Option(metavar="NAME", help="The workbook's sheet.")] = None,
    versification: Annotated[
        str | None, Option(metavar="NAME", help="The table's verse numbers: eng, org, vul or lxx.")
    ] = None,
    encoding: options.Encoding = None,
    text_encoding: Annotated[
        str | None, Option(metavar="NAME", help="The text's encoding; --encoding is the table's.")
    ] = None,
    language: options.Language = None,
    overwrite: options.Overwrite = False,
    json: options.Json = False,
) -> None:
    """Make a hypothesis file from a table of labels and references, or from TEI stand-off.

    Example: sutura import authors.xlsx --text caesar -o authors.toml
    """
    from sutura.hypothesis import write_hypothesis
    from sutura.hypothesis.exchange import import_hypothesis
    from sutura.reports.hypotheses import check_json, check_page

    if output.suffix.lower() != ".toml":
        raise SuturaError("End the name of a hypothesis file in .toml.", output)
    check_writable(output, overwrite=overwrite)
    hypothesis = import_hypothesis(
        table,
        *texts,
        encoding=encoding,
        sheet=sheet,
        label_column=label_column,
        versification=versification,
        language=language,
        text_encoding=text_encoding,
    )
    write_hypothesis(hypothesis, output, overwrite=overwrite)
    if json:
        show_json({"file": str(output), **check_json(hypothesis)})
    else:
        show(check_page(hypothesis, f"Wrote {output}"))
