"""From findings, a budget or a plan to text. Each module is imported only when its format is asked for."""

FORMATS = ("text", "json", "github", "sarif", "gitlab", "markdown")
"""For findings. Each has its module, `findings_NAME`."""
