"""The anchors that GitHub gives headings."""

import re
from collections import Counter

_NOT_KEPT = re.compile(r"\]\([^()]*+\)|</?[a-z][^<>]*+>|[^\w\- ]")


def slugs(titles: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    found = []
    for title in titles:
        slug = _NOT_KEPT.sub("", title.lower()).replace(" ", "-")
        found.append(f"{slug}-{seen[slug]}" if seen[slug] else slug)
        seen[slug] += 1
    return found
