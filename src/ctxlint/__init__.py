"""A linter for agent instructions. Every name that starts with an underscore is private."""

__version__ = "0.1.0"
