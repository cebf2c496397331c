"""Which hosts read the body of each skill and command.

Sessions alone cannot say: plugins and collections are written for a host that loads them elsewhere.
"""

from collections.abc import Iterator

from ctxlint import _paths as paths
from ctxlint._document import Document
from ctxlint._project import Project
from ctxlint._regex import regex

CLAUDE, OPENCODE, GEMINI = "claude-code", "opencode", "gemini-cli"

_HOST_FOLDER = regex(
    r".*/\.(claude|agents|codex|cursor|gemini|github|opencode|windsurf|devin|cline|clinerules|kiro)"
    r"/(?:skills?|commands?|prompts|workflows)/"
)
_SKILL_READERS = {
    "claude": (CLAUDE, OPENCODE, "copilot", "cursor"),
    "agents": ("codex", GEMINI, OPENCODE, "copilot", "cursor"),
    "codex": ("codex", "cursor"),
    "cursor": ("cursor",),
    "gemini": (GEMINI,),
    "github": ("copilot",),
    "opencode": (OPENCODE,),
}
_COMMAND_READERS = {
    "claude": (CLAUDE,),
    "cursor": ("cursor",),
    "gemini": (GEMINI,),
    "github": ("copilot",),
    "opencode": (OPENCODE,),
}
_MANIFESTS = {".codex-plugin": "codex", ".cursor-plugin": "cursor", "gemini-extension.json": GEMINI}


def invocable_documents(project: Project) -> Iterator[tuple[Document, list[str]]]:
    """Each skill and command, with the names that lead to it."""
    names: dict[str, list[str]] = {}
    for name, layer in project.library.names.items():
        if layer in ("skill", "command"):
            names.setdefault(project.tree.real_path(name) or name, []).append(name)
    return ((document, names[document.path]) for document in project.documents if document.path in names)


def readers(project: Project, names: list[str]) -> set[str]:
    return {host for name in names for host in _readers_of(project, name)}


def _readers_of(project: Project, name: str) -> Iterator[str]:
    is_skill = project.library.names[name] == "skill"
    folder = _HOST_FOLDER.match(f"/{name}")
    if folder:
        hosts = (_SKILL_READERS if is_skill else _COMMAND_READERS).get(folder[1], ())
        yield from filter(project.uses, hosts)
    configured = project.config.hosts
    if (not folder or _is_in_plugin(project, name)) and (configured is None or CLAUDE in configured):
        yield CLAUDE
    if not folder and is_skill:
        for above in paths.lineage(paths.parent(name)):
            for manifest, host in _MANIFESTS.items():
                if project.tree.exists(paths.join(above, manifest)) and host in (configured or [host]):
                    yield host


def _is_in_plugin(project: Project, name: str) -> bool:
    plugin = project.layout.plugin_of(name)
    return plugin is not None and any(
        paths.is_within(name, place) for place in plugin.skills + plugin.commands
    )
