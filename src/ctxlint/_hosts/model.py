"""What a host loads, together with what, and when."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

from ctxlint import _paths as paths
from ctxlint._globs import last_match_wins, matches_from_root
from ctxlint._library import Library

if TYPE_CHECKING:
    from ctxlint._document import Document
    from ctxlint._document.imports import Import

When = Literal["start", "touch", "invoke"]
Part = Literal["body", "description"]
Kind = Literal["root", "nested", "rule", "import", "skill", "command", "agent"]


class Trigger(NamedTuple):
    """The paths whose reading brings a load in: those below `folder` that match `globs`, if there are any."""

    folder: str
    globs: tuple[str, ...] = ()
    like_gitignore: bool = False

    def fires_on(self, path: str) -> bool:
        if not paths.is_within(path, self.folder):
            return False
        below = path[len(self.folder) :].removeprefix("/")
        if self.like_gitignore and self.globs:
            return last_match_wins(self.globs, below)
        return not self.globs or any(matches_from_root(glob, below) for glob in self.globs)


class Load(NamedTuple):
    path: str
    """The real path. A file in the user's home starts with `~/`."""
    kind: Kind
    part: Part
    when: When
    text: str
    """What reaches the model, after stripping and cutting."""
    reason: str
    """Why it loads, for people."""
    wrapper: int = 0
    """The characters that the host puts around it."""
    trigger: Trigger | None = None
    name: str = ""
    """Of a skill, command or agent."""
    importer: str = ""


class Loss(NamedTuple):
    """Text that the host cuts or drops without a word."""

    path: str
    line: int
    message: str
    help: str
    subject: str = ""
    lost: int = 0
    """How much, in the host's own unit."""


class Followed(NamedTuple):
    """An `@path` that the host takes for an import."""

    path: str
    """The importing file."""
    mention: "Import"
    written: str
    """The part of the mention that the host takes for the path."""
    target: str | None
    """Where it leads, whether or not a file is there. None if that is outside the repository."""


class Unmeasured(NamedTuple):
    """Something that adds to the context, which only running it would measure."""

    kind: Literal["hook", "mcp", "url"]
    name: str
    path: str


class Session:
    """All that a host can load when it starts in one folder, in the order in which it loads."""

    def __init__(self, host: "Host", start: str) -> None:
        self.host = host
        self.start = start
        self.loads: list[Load] = []
        self.losses: list[Loss] = []
        self.imports: list[Followed] = []
        self.unmeasured: list[Unmeasured] = []
        self.wrapper = 0
        """The characters that the host adds once, around all the instructions."""

    @cached_property
    def at_start(self) -> list[Load]:
        return [load for load in self.loads if load.when == "start"]

    @cached_property
    def on_touch(self) -> list[Load]:
        """A file that several triggers bring in is here once for each."""
        return [load for load in self.loads if load.when == "touch"]

    def touched(self, touched_paths: Collection[str]) -> list[Load]:
        """What reading these files adds."""
        return distinct(
            load for load in self.on_touch if load.trigger and any(map(load.trigger.fires_on, touched_paths))
        )

    def invocable(self, *kinds: Kind) -> dict[str, Load]:
        """The bodies of skills, commands or agents, by name."""
        return {load.name: load for load in self.loads if load.when == "invoke" and load.kind in kinds}


def distinct(loads: Iterable[Load]) -> list[Load]:
    first: dict[tuple[str, Part], Load] = {}
    for load in loads:
        first.setdefault((load.path, load.part), load)
    return list(first.values())


class Options(NamedTuple):
    window: int | None = None
    """A context window other than the default model's."""
    home: Library | None = None
    """The user's home folder, if its files are wanted too."""
    start_only: bool = False
    """Leave out listings, and what loads only on a touch or an invocation."""


class Host(ABC):
    id: str
    title: str
    checked_against: str
    """The version that was recorded, or where else the model comes from."""
    window: int
    """The default model's context window, in tokens."""
    overhead_characters: int | None
    """The system prompt, tools and built-in listings in an empty repository; None if never recorded."""

    @abstractmethod
    def owns(self, path: str) -> bool:
        """Whether a file or folder at this path shows that the host is in use."""

    @abstractmethod
    def session(self, library: Library, start: str, options: Options) -> Session: ...

    def subagent(self, library: Library, session: Session, agent: "Document") -> list[Load]:
        """What a sub-agent starts with. Only Claude Code was seen to give one more than its prompt."""
        return [
            load._replace(when="start")
            for load in session.invocable("agent").values()
            if load.path == agent.path
        ]
