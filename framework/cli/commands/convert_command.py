"""`sutura convert`."""

from sutura.cli import options
from sutura.cli.output import show, show_json


def run(
    text: options.TextArgument,
    output: options.OutputFile,
    language: options.Language = None,
    encoding: options.Encoding = None,
    annotator: options.Annotator = None,
    overwrite: options.Overwrite = False,
    json: options.Json = False,
) -> None:
    """Write any text that Sutura can read as word-level TEI.

    Example: sutura convert letter.txt --language la -o letter.xml
    """
    from sutura.loading import convert
    from sutura.reports.conversion import conversion_json, render

    converted = convert(
        text, output, language=language, encoding=encoding, annotator=annotator, overwrite=overwrite
    )
    if json:
        show_json(conversion_json(converted, output))
    else:
        show(render(converted, output))
