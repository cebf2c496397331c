"""Bars for a terminal."""

_EIGHTHS = " ▏▎▍▌▋▊▉"


def bar(value: int, full: int, width: int) -> str:
    """Padded to `width`. Anything above nothing shows."""
    eighths = min(max(round(value / max(full, 1) * width * 8), value > 0), width * 8)
    return ("█" * (eighths // 8) + _EIGHTHS[eighths % 8].strip()).ljust(width)
