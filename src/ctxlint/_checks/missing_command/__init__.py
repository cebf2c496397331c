"""Commands that instructions and hooks run, and that the repository doesn't define."""

from collections.abc import Iterator

from ctxlint._checks import every, rule
from ctxlint._checks.missing_command.hooks import missing_hook_scripts
from ctxlint._checks.missing_command.targets import missing_targets
from ctxlint._document.invocations import invocations
from ctxlint._finding import Finding
from ctxlint._project import Project


@rule("missing-command", None, "A script or target to run is not defined.", every(invocations))
def missing_command(project: Project) -> Iterator[Finding]:
    yield from missing_targets(project)
    yield from missing_hook_scripts(project)
