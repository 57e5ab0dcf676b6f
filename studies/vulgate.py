"""Regenerates the tables of docs/studies/vulgate.md."""

from findings import FAMILIES, by_family, cell, misfit_rows
from page import fill, markdown_table

import sutura

DIVISIONS = ["vulgate/source-language", "vulgate/translator", "vulgate/genre", "vulgate/author"]
GIVEN = ["vulgate/genre", "vulgate/source-language", "vulgate/translator"]


def main() -> None:
    results = [sutura.test(name) for name in DIVISIONS]
    given = [
        [
            f"`{name}`",
            *(
                "–" if other == name else cell(sutura.test(name, given=other, features="style"))
                for other in GIVEN
            ),
        ]
        for name in DIVISIONS
    ]
    affinities = [
        [f"`{result.name}`", *row] for result in results for row in misfit_rows(result, 5)
    ]
    priestly = [
        [
            text,
            *(
                cell(sutura.test("torah/p-nonp", on=text, **options))
                for options in ({}, {"features": "function-words"}, {"given": "torah/genre"})
            ),
        ]
        for text in ("wlc", "vulgate")
    ]
    fill(
        "docs/studies/vulgate.md",
        {
            "families": by_family(results, FAMILIES),
            "summaries": "\n".join(
                f"- `{result.name}`. {result.summary}" for result in results[:3]
            ),
            "given": markdown_table(["Division", *(f"Given `{name}`" for name in GIVEN)], given),
            "affinities": markdown_table(
                ["Division", "Work", "Label", "Resembles", "Strength"], affinities
            ),
            "priestly": markdown_table(
                ["Text", "Style", "Function words", "Style, given genre"], priestly
            ),
        },
    )


if __name__ == "__main__":
    main()
