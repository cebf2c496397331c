"""Which paths exist, their bytes and their past. Nothing else reads the repository or runs git."""

from ctxlint._tree.base import Tree
from ctxlint._tree.memory import MemoryTree
from ctxlint._tree.working import WorkingTree, find_root

__all__ = ["MemoryTree", "Tree", "WorkingTree", "find_root"]
