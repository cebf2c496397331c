"""The configuration: its settings, its schema and the files that hold it."""

from ctxlint._config.settings import Config, Limits

__all__ = ["Config", "Limits"]
