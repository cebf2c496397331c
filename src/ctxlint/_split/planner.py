"""Plans a split, and holds the plan against the limits, the load model and the rules before anyone sees it."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from ctxlint._document import Document
from ctxlint._engine import lint
from ctxlint._errors import CtxlintError, UnreadableError
from ctxlint._finding import Finding
from ctxlint._project import Project
from ctxlint._source import Source
from ctxlint._split.choice import Chooser
from ctxlint._split.headings import is_prompt
from ctxlint._split.homes import Destination, Homes
from ctxlint._split.outline import Outline
from ctxlint._split.parts import Part
from ctxlint._split.pins import find_pins
from ctxlint._split.ranking import rank_parts
from ctxlint._split.reasons import cautions, why_it_stays_over
from ctxlint._split.regions import generated_notice
from ctxlint._split.rewrite import Rewrite
from ctxlint._split.scope import Scopes
from ctxlint._split.scoped import is_undisturbed
from ctxlint._split.sizes import Size, limit_of, size_of
from ctxlint._tree.memory import OverlayTree

# What a model should have to read at one pointer, if the text can be divided.
_LARGEST_DOCUMENT = Size(400, 5_000)
# Room for a new file's title and frontmatter, and for the source to grow again.
_NEW_FILE_SHARE, _ROOT_SHARE, _OTHER_SHARE = 0.85, 0.5, 0.9
_ATTEMPTS = 4


class Plan(NamedTuple):
    source: Document
    destinations: list[Destination]
    contents: dict[str, bytes]
    """Every file that is new or changed. The source is last, so that it is also written last."""
    relinked: list[str]
    """The other files, whose links into the moved sections change."""
    after: Project
    cautions: list[str]


def plan_split(
    project: Project,
    document: Document,
    keep: Collection[str] = (),
    is_hidden: Callable[[str], bool] = lambda path: False,
) -> Plan:
    """Raises `CtxlintError`, saying why, if the file cannot be brought under its limits."""
    if document.path.endswith(".toml"):
        raise CtxlintError(f"cannot split {document.path}: it is not Markdown")
    outline = Outline(document, keep, find_pins(project, document))
    if line := generated_notice(document, outline.regions):
        raise CtxlintError(
            f"cannot split {document.path}: line {line} says that it is generated; split its source"
        )
    rank_parts(outline, in_prompt=is_prompt(document.layer))
    homes = Homes(project, document, is_hidden)
    try:
        destinations, rewrite = _moves_that_suffice(project, outline, homes)
        return _verified(project, outline, destinations, rewrite)
    except UnreadableError as error:
        raise CtxlintError(f"cannot split {document.path}: it {error}") from None


def _moves_that_suffice(
    project: Project, outline: Outline, homes: Homes
) -> tuple[list[Destination], Rewrite]:
    document = outline.document
    limit = limit_of(project, document.layer, document.path)
    is_root = document.layer == "root"
    goal = (
        limit.least(size_of(project, document.text)).scaled(_ROOT_SHARE)
        if is_root
        else limit.scaled(_OTHER_SHARE)
    )
    for chooser in _choosers(project, outline, homes):
        target = limit
        # The chooser only estimates what pointers cost, so the result is measured and the target tightened.
        for _ in range(_ATTEMPTS):
            bundles = chooser.choose(goal.least(target), target)
            destinations = homes.assign(bundles)
            rewrite = Rewrite(project, outline, homes, destinations)
            left = size_of(project, Source(rewrite.source_bytes()).text)
            if left.is_under(limit):
                return destinations, rewrite
            excess = left.minus(left.least(limit.scaled(0.98)))
            target = target.minus(excess)
    raise CtxlintError(why_it_stays_over(project, outline, destinations, left, limit))


def _choosers(project: Project, outline: Outline, homes: Homes) -> Iterator[Chooser]:
    """First one that keeps new files to a readable size, then one that is bound only by their limits."""
    document = outline.document
    scopes = Scopes(project, document, homes.home) if document.layer in ("root", "nested") else None
    scoped_room = limit_of(project, "nested", "").least(limit_of(project, "rule", "")).scaled(_NEW_FILE_SHARE)

    def folder_of(part: Part) -> str | None:
        if scopes is None or part.topic.is_an_occasion:
            return None
        subsections = [(child.start, child.end) for child in part.children]
        return scopes.folder_of(part.title, part.start, part.end, subsections)

    room = limit_of(project, "reference", f"{homes.folder}/notes.md").scaled(_NEW_FILE_SHARE)
    yield Chooser(project, outline, room.least(_LARGEST_DOCUMENT), scoped_room, folder_of)
    yield Chooser(project, outline, room, scoped_room, folder_of)


def _verified(project: Project, outline: Outline, destinations: list[Destination], rewrite: Rewrite) -> Plan:
    document = outline.document
    relinked = dict(rewrite.other_files())
    before = lint(project)
    needs_ignoring: dict[str, set[str]] = {}
    # The second round is for findings that an ignore-file comment hid in the source.
    for _ in range(2):
        created = dict(rewrite.new_files(needs_ignoring))
        contents = created | relinked | {document.path: rewrite.source_bytes()}
        after = Project(OverlayTree(project.tree, contents), project.config, project.cache)
        new = _new_findings(before, lint(after), dict.fromkeys(created, document.path))
        if not new:
            break
        for finding in new:
            needs_ignoring.setdefault(finding.place.path, set()).add(finding.rule)
    else:
        finding = new[0]
        cause = f"{finding.place.path} would get a new {finding.severity}[{finding.rule}]: {finding.message}"
        raise CtxlintError(f"cannot split {document.path}: {cause}")
    if after.hosts != project.hosts or not all(
        map(is_undisturbed, project.root_sessions, after.root_sessions)
    ):
        raise CtxlintError(
            f"cannot split {document.path}: the new files would change what else the hosts load"
        )
    return Plan(
        document,
        destinations,
        contents,
        list(relinked),
        after,
        list(cautions(outline, destinations, rewrite)),
    )


def _new_findings(before: list[Finding], after: list[Finding], origins: dict[str, str]) -> list[Finding]:
    """A finding that only moves with its text, or from one copy of a text to the other, is not new."""
    failing = [finding for finding in after if finding.severity != "note"]
    known = Counter(finding.rule for finding in before if finding.severity != "note")
    grown = Counter(finding.rule for finding in failing) - known
    old = {
        (finding.rule, finding.subject, finding.place.path)
        for finding in before
        if finding.severity != "note"
    }

    def was_there(finding: Finding) -> bool:
        return (finding.rule, finding.subject, origins.get(finding.place.path, finding.place.path)) in old

    # The source's own size finding goes away, which would hide one on a new file from the count.
    new = (f for f in failing if f.rule in grown or (f.size and f.place.path in origins))
    return sorted(new, key=was_there)
