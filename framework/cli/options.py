"""Arguments and options that mean the same in every command that has them."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

_HYPOTHESIS = "A hypothesis file, or a name from `sutura list`."

HypothesisArgument = Annotated[str, Argument(metavar="HYP", help=_HYPOTHESIS)]
HypothesesArgument = Annotated[list[str], Argument(metavar="HYP...", help=_HYPOTHESIS)]
TextArgument = Annotated[
    str, Argument(metavar="TEXT", help="A file, a folder, or a text from `sutura list`.")
]
PassageArgument = Annotated[
    str | None, Argument(metavar="[REF]", help="Only this passage, such as 'Gen 1-11'.")
]

Json = Annotated[bool, Option("--json", help="Print JSON, one object per line.")]
OutputFile = Annotated[Path, Option("--output", "-o", metavar="FILE", help="The file to write.")]
OutputFolder = Annotated[
    Path, Option("--output", "-o", metavar="DIR", help="The folder to write into.")
]
Overwrite = Annotated[bool, Option("--overwrite", help="Replace files that exist.")]
Report = Annotated[
    Path | None, Option("--report", metavar="FILE.html", help="Also write a report.")
]
Figures = Annotated[
    Path | None, Option("--figures", metavar="DIR", help="Also save the figures, as SVG and PDF.")
]
Language = Annotated[
    str | None,
    Option("--language", metavar="CODE", help="A file's language: la, grc, hbo, en…"),
]
Encoding = Annotated[
    str | None,
    Option("--encoding", metavar="NAME", help="For a file that is not UTF-8: cp1252, utf-16…"),
]
Annotator = Annotated[
    str | None,
    Option("--annotator", metavar="NAME", help="Analyse the words with this annotator."),
]
On = Annotated[
    str | None,
    Option("--on", metavar="TEXT", help="Carry the hypothesis to another text of the same books."),
]
Features = Annotated[
    list[str] | None,
    Option(
        "--features", metavar="NAMES", help="Feature families, parted by commas; default: style."
    ),
]
Learner = Annotated[str, Option("--learner", metavar="NAME", help="A learner from `sutura list`.")]
Size = Annotated[int | None, Option("--size", metavar="WORDS", help="Words per segment.")]
Seed = Annotated[int, Option("--seed", metavar="N", min=0, help="Seed for everything random.")]
Jobs = Annotated[
    int | None, Option("--jobs", metavar="N", min=1, help="Cores to use; default: all.")
]
Scheduler = Annotated[
    str | None, Option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
]
Vocabulary = Annotated[
    int | None,
    Option(
        "--vocabulary", metavar="N", help="How many of the commonest items to use; default: 300."
    ),
]
Shams = Annotated[
    int | None,
    Option("--shams", metavar="N", help="Shams per test; default: 999 with ridge, otherwise 199."),
]
