"""Findings for a terminal: source frames for a few, a list by file for many."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from ctxlint._finding import SEVERITIES, Finding, Place
from ctxlint._formats.report import Report
from ctxlint._terminal import display_width, printable
from ctxlint._wording import listing, plural

_MAX_FRAMED = 20
_FRAME_WIDTH = 100


def render(report: Report) -> str:
    shown = report.shown
    if len(shown) <= _MAX_FRAMED:
        lines = [line for finding in shown for line in (*_framed(report, finding), "")]
    else:
        lines = [*_by_file(report), *_by_rule(report), ""]
    return "".join(f"{line}\n" for line in [*lines, *summary(report)])


def _framed(report: Report, finding: Finding) -> Iterator[str]:
    paint = report.palette
    places = [finding.place, *(related.place for related in finding.related)]
    margin = " " * max(len(str(place.line)) for place in places)
    yield paint(finding.severity, f"{finding.severity}[{finding.rule}]") + paint(
        "bold", f": {printable(finding.message)}"
    )
    yield f"{margin}{paint('frame', '-->')} {_location(finding.place)}"
    yield from _excerpt(report, finding.place, margin, finding.severity, "")
    for place, label in finding.related:
        excerpt = list(_excerpt(report, place, margin, "frame", printable(label)))
        yield f"{margin}{paint('frame', ':::')} {_location(place)}" + (
            "" if excerpt else f": {printable(label)}"
        )
        yield from excerpt
    if finding.help:
        yield f"{margin} {paint('frame', '=')} {paint('bold', 'help')}: {printable(finding.help)}"


def _location(place: Place) -> str:
    # A line that starts with two colons is a command to GitHub's runner.
    prefix = "./" if place.path.lstrip().startswith("::") else ""
    return f"{prefix}{printable(place.path)}:{place.line}:{place.column}"


def _excerpt(report: Report, place: Place, margin: str, style: str, label: str) -> Iterator[str]:
    is_about_whole_file = (place.line, place.column) == (place.end_line, place.end_column)
    document = None if is_about_whole_file else report.project.library.open(place.path)
    if not document:
        return
    line = document.source.lines[place.line - 1]
    start, end = place.column - 1, place.end_column - 1 if place.end_line == place.line else len(line)
    # A long line is cut down to the part around the finding.
    left = max(0, min(start - 30, len(line) - _FRAME_WIDTH))
    right = left + _FRAME_WIDTH
    before, marked, after = (
        printable(part.replace("\t", "    "))
        for part in (line[left:start], line[start : min(end, right)], line[end:right])
    )
    before, after = "…" * (left > 0) + before, after + "…" * (right < len(line))
    paint, bar = report.palette, report.palette("frame", "|")
    underline = ("-" if label else "^") * max(1, display_width(marked)) + (f" {label}" if label else "")
    yield f"{margin} {bar}"
    yield f"{paint('frame', str(place.line).rjust(len(margin)))} {bar} {printable(before + marked + after)}"
    yield f"{margin} {bar} {' ' * display_width(before)}{paint(style, underline)}"


def _by_file(report: Report) -> Iterator[str]:
    paint = report.palette
    for path, group in groupby(report.shown, key=lambda finding: finding.place.path):
        findings = list(group)
        width = max(len(f"{finding.place.line}:{finding.place.column}") for finding in findings)
        yield paint("bold", _location(Place(path)).removesuffix(":1:1"))
        advice_given: set[str] = set()
        for finding in findings:
            position = f"{finding.place.line}:{finding.place.column}".ljust(width)
            label = paint(finding.severity, f"{finding.severity}[{finding.rule}]")
            yield f"  {paint('dim', position)}  {label} {printable(finding.message)}"
            if finding.help and finding.help not in advice_given:
                advice_given.add(finding.help)
                yield f"  {' ' * width}  {paint('dim', f'help: {printable(finding.help)}')}"
        yield ""


def _by_rule(report: Report) -> Iterator[str]:
    tally = Counter(finding.rule for finding in report.shown)
    for rule, count in sorted(tally.items(), key=lambda entry: (-entry[1], entry[0])):
        files = {finding.place.path for finding in report.shown if finding.rule == rule}
        yield f"{count:>5,}  {rule.ljust(max(map(len, tally)))}  in {plural(len(files), 'file')}"


def summary(report: Report) -> Iterator[str]:
    counts, checked = report.counts, plural(report.files, "file")
    if report.fixed:
        yield f"Fixed {plural(report.fixed, 'finding')}."
    if not report.files and not report.findings:
        yield "No instruction files found."
        return
    visible = SEVERITIES if report.show_notes else SEVERITIES[:2]
    found = [plural(counts[severity], severity) for severity in visible if counts[severity]]
    line = f"Checked {checked}: {listing(found)}." if found else f"Checked {checked}: no problems."
    if counts["note"] and not report.show_notes:
        line += f" {plural(counts['note'], 'note')} hidden (--notes)."
    yield report.palette("bold" if found else "good", line)
    if fixable := sum(bool(finding.fix) for finding in report.shown):
        yield f"{fixable:,} can be fixed with `ctxlint check --fix`."
    if report.shown:
        yield f"Run `ctxlint explain {report.shown[0].rule}` to learn about a rule."
