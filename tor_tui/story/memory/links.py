"""Names linked in prose: `[[Hador]]`, and `[[Hador|the stranger]]`."""

import re

# The name, and the words that stand for it if they differ.
LINK = re.compile(r"\[\[([^\[\]|\n]{1,200})(?:\|([^\[\]\n]{0,200}))?\]\]")


def unlinked(text: str) -> str:
    """Text as it reads, without the brackets."""
    return LINK.sub(lambda link: (link[2] or link[1]).strip(), text)


def linked_names(text: str) -> list[str]:
    names = (" ".join(link[1].split()) for link in LINK.finditer(text))
    return [name for name in dict.fromkeys(names) if re.search(r"[^\W_]", name)]
