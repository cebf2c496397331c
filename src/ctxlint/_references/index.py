"""Finds paths by how they end, as a reader does who is given only a name."""

from collections.abc import Iterable
from functools import cached_property
from weakref import WeakKeyDictionary

from ctxlint import _paths as paths
from ctxlint._tree import Tree


class TailIndex:
    """A trie of paths from their last name up, each level of which is built when it is first asked for."""

    def __init__(self, all_paths: Iterable[str]) -> None:
        self._paths = list(all_paths)
        self._levels: dict[str, dict[str, list[str]]] = {}

    def ending_in(self, tail: str) -> list[str]:
        found, matched = self._paths, ""
        for name in reversed(tail.split("/")):
            if matched not in self._levels:
                level = self._levels[matched] = {}
                for path in found:
                    head = path[: -len(matched)] if matched else path
                    level.setdefault(head.rpartition("/")[2], []).append(path)
            found, matched = self._levels[matched].get(name, []), f"/{name}{matched}"
            if not found:
                break
        return found


class Listing:
    """A tree's paths, indexed in the ways that mentions need."""

    def __init__(self, tree: Tree) -> None:
        self._entries, self._folders = tree.entries, tree.folders
        self._folded: dict[str, dict[str, str]] = {}
        self._link_prefixes = tuple(f"{link}/" for link in tree.links)
        self.aliases: dict[str, list[str]] = {}
        """The symlinks that lead to each path."""
        for link in tree.links:
            self.aliases.setdefault(tree.real_path(link) or link, []).append(link)

    def passes_a_link(self, path: str) -> bool:
        return path.startswith(self._link_prefixes)

    @cached_property
    def tails(self) -> TailIndex:
        return TailIndex([*self._entries, *self._folders])

    @cached_property
    def stems(self) -> TailIndex:
        """The files without their extensions, as imports name them."""
        return TailIndex(path.rpartition(".")[0] for path in self._entries)

    def in_other_case(self, path: str) -> str | None:
        """The path that a file system which ignores case would open."""
        real = ""
        for name in path.split("/"):
            if real not in self._folded:
                self._folded[real] = {
                    child.casefold(): child for child in sorted(self._folders.get(real, ()))
                }
            if name.casefold() not in self._folded[real]:
                return None
            exact = paths.join(real, name)
            is_there = exact in self._folders or exact in self._entries
            real = exact if is_there else paths.join(real, self._folded[real][name.casefold()])
        return real


_LISTINGS: WeakKeyDictionary[Tree, Listing] = WeakKeyDictionary()


def listing_of(tree: Tree) -> Listing:
    if tree not in _LISTINGS:
        _LISTINGS[tree] = Listing(tree)
    return _LISTINGS[tree]
