"""Files that ctxlint, or a host, cannot read."""

from collections.abc import Iterator

from ctxlint._checks import rule
from ctxlint._finding import Finding, Place
from ctxlint._project import Project


@rule("unreadable-file", None, "An instruction file cannot be read, by ctxlint or by a host.")
def unreadable_file(project: Project) -> Iterator[Finding]:
    yield from _refused(project)
    yield from _broken_symlinks(project)


def _refused(project: Project) -> Iterator[Finding]:
    for path in project.instruction_paths:
        if not project.library.open(path) and (cause := project.library.unreadable.get(path)):
            yield Finding(Place(path), f"`{path}` {cause}, so it was not checked", path)


def _broken_symlinks(project: Project) -> Iterator[Finding]:
    tree = project.tree
    for path in project.library.names:
        real = tree.real_path(path)
        if tree.entries.get(path) != "symlink" or tree.exists(path) or (real and tree.is_opaque(real)):
            continue
        start = f"`{path}` is a symlink to `{tree.link_target(path)}`, which"
        if real is None:
            yield Finding(Place(path), f"{start} loops or leaves the repository", path, severity="warning")
        elif not tree.is_ignored(real):
            yield Finding(Place(path), f"{start} does not exist", path)
