"""Finds paths by how they end, as a reader does who is given only a name."""

from collections.abc import Iterable
from functools import cached_property
from weakref import WeakKeyDictionary

from ctxlint import _paths as paths
from ctxlint._document.mentions.spelling import has_file_type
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

    @cached_property
    def extensions(self) -> set[str]:
        return {path.rpartition(".")[2] for path in self._entries}

    @cached_property
    def _folded_names(self) -> set[str]:
        return {name.casefold() for names in self._folders.values() for name in names}

    def has_name_in_any_case(self, name: str) -> bool:
        return name.casefold() in self._folded_names

    @cached_property
    def _spaced_names(self) -> dict[str, set[str]]:
        by_first_word: dict[str, set[str]] = {}
        for names in self._folders.values():
            for name in names:
                if " " in name:
                    by_first_word.setdefault(name.partition(" ")[0], set()).add(name)
        return by_first_word

    def completes(self, written: str, following: str) -> bool:
        """Whether a real path is this one with an extension, or with the words that follow it in the text."""
        tail = written.rpartition("./")[2].rstrip("/")
        name = paths.basename(tail)
        if any((name + following).startswith(spaced) for spaced in self._spaced_names.get(name, ())):
            return True
        # TypeScript imports `a.ts` as `a.js`.
        stem = tail.removesuffix(".js") if written.startswith(".") else tail
        return not (has_file_type(stem) or written.endswith("/")) and bool(self.stems.ending_in(stem))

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
