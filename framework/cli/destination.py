"""Where `--report` and `--figures` write. Both are checked before the long work begins."""

import re
from collections.abc import Sequence
from pathlib import Path

from attrs import evolve, frozen

from sutura.cli.output import tell
from sutura.errors import SuturaError
from sutura.files import check_folder, check_writable


@frozen
class Destination:
    command: str
    """The name of the command, with which the names of its figures start."""
    report: Path | None
    figures: Path | None
    overwrite: bool

    def checked(self) -> "Destination":
        if self.report:
            if self.report.suffix.lower() not in {".html", ".htm"}:
                raise SuturaError("A report is a web page: end its name in .html.", self.report)
            check_writable(self.report, overwrite=self.overwrite)
        if self.figures:
            check_folder(self.figures)
            for path in sorted(self.figures.glob(f"{self.command}-*")):
                if path.suffix in {".svg", ".pdf"}:
                    check_writable(path, overwrite=self.overwrite)
        return self

    def for_each(self, inputs: Sequence[str]) -> list["Destination"]:
        """One for each input, checked. Several are numbered, since two may have the same name."""
        if len(inputs) == 1:
            return [self.checked()]
        stems = (re.sub(r"[^\w-]+", "-", Path(name).stem)[:60] for name in inputs)
        return [self._named(f"{n}-{stem}").checked() for n, stem in enumerate(stems, 1)]

    def write(self, result: object) -> None:
        if not (self.report or self.figures):
            return
        from sutura.reports.html import save_figures, write_report

        if self.report:
            write_report(result, self.report, overwrite=self.overwrite)
            tell(f"Wrote the report to {self.report}.")
        if self.figures:
            save_figures(result, self.figures, "svg", self.overwrite)
            count = len(save_figures(result, self.figures, "pdf", self.overwrite))
            tell(f"Wrote {count} figure{'s' * (count != 1)} to {self.figures}, as SVG and PDF.")

    def _named(self, name: str) -> "Destination":
        report, figures = self.report, self.figures
        return evolve(
            self,
            report=report and report.parent / f"{report.stem}-{name}{report.suffix}",
            figures=figures and figures / name,
        )
