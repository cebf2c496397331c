"""What the formats for findings are given."""

from collections import Counter
from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from ctxlint._finding import Finding, Severity
from ctxlint._project import Project
from ctxlint._terminal import Palette

FORMATS = ("text", "json", "github")


class Report(NamedTuple):
    project: Project
    findings: list[Finding]
    files: int
    """How many were checked."""
    show_notes: bool = False
    fixed: int = 0
    palette: Palette = Palette()

    @property
    def counts(self) -> Counter[Severity]:
        return Counter(finding.severity for finding in self.findings)

    @property
    def shown(self) -> list[Finding]:
        """For the formats that people read, which only count notes unless asked."""
        return [finding for finding in self.findings if self.show_notes or finding.severity != "note"]


def render(format_name: str, report: Report) -> str:
    renderer: Callable[[Report], str] = import_module(f"ctxlint._formats.findings_{format_name}").render
    return renderer(report)
