import argparse
import os
import sys
from functools import cache

from ctxlint import _paths as paths
from ctxlint._baseline.storage import read_baseline
from ctxlint._baseline.triage import Earlier, Triage, earlier_findings, triage
from ctxlint._checks import all_rules
from ctxlint._commands.workspace import Workspace, add_common_arguments, open_workspace, write_result
from ctxlint._config import Config
from ctxlint._engine import fails, lint
from ctxlint._errors import CtxlintError, unknown_name
from ctxlint._finding import SEVERITIES
from ctxlint._fixes import Fixed, fix, unified_diff
from ctxlint._formats.report import FORMATS, Report, render
from ctxlint._project import Project
from ctxlint._terminal import Palette, palette_for, printable, tell
from ctxlint._tree import find_root
from ctxlint._tree.revision import RevisionTree
from ctxlint._tree.writing import write_files
from ctxlint._wording import plural


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="report only on these files and folders")
    add("--format", choices=FORMATS, default="text", help="default: text")
    add("--output", metavar="FILE", help="write the report here, not to stdout")
    add("--select", metavar="IDS", action="append", help="run only these rules (comma-separated)")
    add("--ignore", metavar="IDS", action="append", help="turn these rules off (comma-separated)")
    add("--fail-on", choices=(*SEVERITIES, "never"), help="the lowest severity that fails (default: warning)")
    add("--notes", action="store_true", help="show notes too")
    add("--fix", action="store_true", help="apply the safe fixes")
    add("--diff", action="store_true", help="show the fixes as a patch, and change nothing")
    add("--since", metavar="REV", help="report only what is new against this git revision")
    add("--no-baseline", action="store_true", help="also report what is in the baseline")
    add_common_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    start = _start_folder(arguments.paths)
    with open_workspace(start, config_file=arguments.config, no_cache=arguments.no_cache) as workspace:
        select, ignore = ",".join(arguments.select or ()), ",".join(arguments.ignore or ())
        tree, config = workspace.tree, with_flags(workspace.config, select, ignore, arguments.fail_on)
        project = Project(tree, config, workspace.cache)
        scope = {workspace.path_of(argument) for argument in arguments.paths}
        baseline = [] if arguments.no_baseline else read_baseline(tree) or []
        earlier = None if arguments.since is None else _findings_at(arguments.since, project)

        def in_scope(path: str) -> bool:
            return not scope or not scope.isdisjoint(paths.lineage(path))

        @cache
        def triaged(project: Project) -> Triage:
            return triage(project, lint(project), baseline, earlier).within(in_scope)

        outcome = Fixed(project, [], {}, 0)
        if arguments.fix or arguments.diff:
            outcome = fix(project, lambda project: triaged(project).new)
        if arguments.diff:
            return _show_diff(workspace, outcome, arguments.output)
        write_files(tree.location, {tree.on_disk(path): data for path, data in outcome.contents.items()})
        report = Report(
            outcome.project,
            triaged(outcome.project),
            files=sum(map(in_scope, outcome.project.instruction_paths)),
            show_notes=arguments.notes or config.fail_on == "note",
            fixed=outcome.applied,
            palette=Palette() if arguments.output else palette_for(sys.stdout, arguments.color),
            since=earlier and earlier.name,
        )
        write_result(render(arguments.format, report), arguments.output)
        return int(fails(report.findings, config.fail_on))


def _findings_at(revision: str, project: Project) -> Earlier:
    """By today's configuration, so that only a change to the files can make a finding new."""
    tree = RevisionTree(project.tree.location, revision)
    name = tree.commit[:7] if revision == tree.commit else revision
    return earlier_findings(Project(tree, project.config, project.cache), name)


def _start_folder(arguments: list[str]) -> str:
    """The current folder, unless the paths are in another repository."""
    for argument in arguments:
        if not os.path.lexists(argument):
            raise CtxlintError(f"{argument} does not exist")
    if not arguments:
        return "."
    first = arguments[0] if os.path.isdir(arguments[0]) else os.path.dirname(arguments[0]) or "."
    return "." if find_root(first) == find_root(".") else first


def with_flags(config: Config, select: str, ignore: str, fail_on: str | None) -> Config:
    if selected := _rule_ids(select):
        config = config._replace(select=selected, ignore=config.ignore - selected)
    return config._replace(ignore=config.ignore | _rule_ids(ignore), fail_on=fail_on or config.fail_on)


def _rule_ids(written: str) -> frozenset[str]:
    ids = written.replace(",", " ").split()
    for rule_id in ids:
        if rule_id not in all_rules():
            raise CtxlintError(unknown_name("rule", rule_id, all_rules()))
    return frozenset(ids)


def _show_diff(workspace: Workspace, outcome: Fixed, output: str | None) -> int:
    changed = sorted(outcome.contents.items())
    patch = b"".join(unified_diff(path, workspace.tree.read(path), data) for path, data in changed)
    if not output and sys.stdout.isatty():
        write_result("".join(f"{printable(line.decode(errors='replace'))}\n" for line in patch.splitlines()))
    else:
        write_result(patch, output)
    tell(f"would fix {plural(outcome.applied, 'finding')} in {plural(len(changed), 'file')}")
    return int(bool(changed))
