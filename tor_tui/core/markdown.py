"""Reading Markdown: a passage of the story, and the structure of a file that a player brings."""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tor_tui.core import limits
from tor_tui.core.text import one_line

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_PROPERTIES = re.compile(r"\s*---[ \t]*\n(?=[\w -]+:)(.*?)\n---[ \t]*(?=\n|\Z)", re.S)
_PROPERTY = re.compile(r"^(\w+):(.*)$", re.M)
_COMMENT = re.compile(r"<!--.*?(-->|\Z)", re.S)


@cache
def _parser(*, inline: bool) -> MarkdownIt:
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    # Most of a long file is prose, whose emphasis need not be worked out to read its structure.
    return parser if inline else parser.disable("inline")


@cache
def prose_parser() -> MarkdownIt:
    """For a passage, so that the screen and the books read it alike."""
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False}).enable("strikethrough")
    # An indented paragraph is still prose, and `[word]: thing` must not vanish as a definition.
    return parser.disable(["code", "reference"])


def _blanked(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n") if found[1] else found[0]


def set_apart(text: str, path: Path) -> tuple[str, dict[str, str]]:
    """The text without its comments and front matter, line for line, and that front matter."""
    limits.within(text.count("\n"), limits.FILE_LINES, f"lines in {path.name}")
    text, properties = text.replace("\xa0", " ").replace("\ufeff", ""), {}
    if head := _PROPERTIES.match(text):
        properties = {k.lower(): v.strip(" \t\"'") for k, v in _PROPERTY.findall(head[1])}
        text = _blanked(head) + text[head.end() :]
    return _COMMENT.sub(_blanked, text), properties


def blocks(text: str, references: dict[str, Any] | None = None) -> list[Token]:
    return _parser(inline=False).parse(text, references)


def spans(text: str, references: dict[str, Any] | None = None) -> list[Token]:
    return _parser(inline=True).parseInline(text, references)[0].children or []


def plain_words(text: str) -> str:
    """Inline Markdown without its marks."""
    if len(text) > limits.ITEM or not re.search(r"[*_`\[\\&<]", text):
        return one_line(text)
    return one_line("".join(" " if s.type.endswith("break") else s.content for s in spans(text)))
