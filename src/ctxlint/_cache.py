"""Remembers facts by the hash of the text they were drawn from, so it can never change a result.

One JSON file per repository, in the user's cache folder. A file that is damaged, or that other code
wrote, is a miss; a folder that cannot be written is no cache.
"""

import hashlib
import json
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from ctxlint._tree.writing import write_atomically

_Value = TypeVar("_Value")

_MAX_FOLDER_BYTES = 256 * 2**20
_MAX_UNUSED_ENTRIES = 2_000
_TAG = b"Signature: 8a477f597d28d172789f06886806bc55\n# ctxlint's cache. It is safe to delete.\n"


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


class Cache:
    """Without a file, it remembers for the life of the process."""

    def __init__(self, file: str | None = None) -> None:
        self._file = file
        self._stamp = _code_stamp() if file else b""
        self._stored = self._load(file) if file else {}
        self._used: dict[str, dict[str, Any]] = {}
        self._changed = False

    def remember(self, key: str, name: str, compute: Callable[[], _Value]) -> _Value:
        """The value called `name` for the text whose digest is `key`. It must be JSON data."""
        entry = self._used.get(key)
        if entry is None:
            entry = self._used[key] = self._stored.pop(key, {})
        if name not in entry:
            entry[name] = compute()
            self._changed = True
        value: _Value = entry[name]
        return value

    def _load(self, file: str) -> dict[str, dict[str, Any]]:
        with suppress(OSError, ValueError), open(file, "rb") as stream:
            checksum, payload = stream.readline(), stream.read()
            if checksum == self._checksum(payload):
                return dict(json.loads(payload))
        return {}

    def _checksum(self, payload: bytes) -> bytes:
        return f"{digest(self._stamp + payload)}\n".encode()

    def save(self) -> None:
        if not (self._file and self._changed):
            return
        # Entries are kept most recent first, so other branches and commands find theirs for a while.
        unused = dict(list(self._stored.items())[:_MAX_UNUSED_ENTRIES])
        payload = json.dumps(self._used | unused, separators=(",", ":")).encode()
        folder = os.path.dirname(self._file)
        with suppress(OSError):
            os.makedirs(folder, mode=0o700, exist_ok=True)
            if not os.path.exists(tag := os.path.join(folder, "CACHEDIR.TAG")):
                write_atomically(tag, _TAG)
            write_atomically(self._file, self._checksum(payload) + payload)
            _drop_oldest_files(folder)
        self._changed = False


def open_cache(root: str) -> Cache:
    folder = cache_folder(root)
    return Cache(folder and os.path.join(folder, f"{digest(os.fsencode(root))}.facts"))


def cache_folder(root: str) -> str | None:
    """Where to cache; None if that would be inside the repository, which must not supply its own results."""
    folder = os.environ.get("CTXLINT_CACHE_DIR") or os.path.join(_user_cache_folder(), "ctxlint")
    spellings = (os.path.abspath(folder), os.path.realpath(folder))
    inside = any(os.path.join(spelling, "").startswith(os.path.join(root, "")) for spelling in spellings)
    return None if inside else spellings[1]


def _user_cache_folder() -> str:
    if configured := os.environ.get("XDG_CACHE_HOME"):
        return configured
    if sys.platform == "win32":
        return os.environ.get("LOCALAPPDATA") or os.path.expanduser("~/AppData/Local")
    return os.path.expanduser("~/Library/Caches" if sys.platform == "darwin" else "~/.cache")


def _code_stamp() -> bytes:
    """Changes with ctxlint's own files and with the libraries beside them, released or edited in place."""
    stamps = [sys.version]
    pending = [os.path.dirname(__file__)]
    while pending:
        for entry in os.scandir(pending.pop()):
            if entry.name.endswith(".py"):
                stamps.append(f"{entry.path} {entry.stat().st_mtime_ns} {entry.stat().st_size}")
            elif entry.name != "__pycache__" and entry.is_dir():
                pending.append(entry.path)
    for folder in sys.path:
        if folder.endswith("-packages"):
            with suppress(OSError):
                stamps += [name for name in os.listdir(folder) if name.endswith(".dist-info")]
    return os.fsencode("\n".join(sorted(stamps)))


def _drop_oldest_files(folder: str) -> None:
    files = [entry for entry in os.scandir(folder) if entry.name.endswith((".facts", ".vectors"))]
    total = 0
    for entry in sorted(files, key=lambda entry: -entry.stat().st_mtime):
        total += entry.stat().st_size
        if total > _MAX_FOLDER_BYTES:
            os.unlink(entry.path)
