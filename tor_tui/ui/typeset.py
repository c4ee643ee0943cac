"""Markdown set as lines of styled text. A player's words never pass through Textual's markup."""

from collections.abc import Iterable, Iterator

from markdown_it.tree import SyntaxTreeNode
from textual.content import Content

from tor_tui.core.markdown import prose_parser
from tor_tui.core.text import clean
from tor_tui.story.memory.links import LINK

BLANK = Content("")
_STYLES = {"em": "italic", "strong": "bold", "s": "strike", "link": "underline", "image": "italic"}


def ink(text: str, style: str = "") -> Content:
    """Any text, safe to show."""
    return Content.styled(clean(text), style) if style else Content(clean(text))


def wrap(text: Content, width: int) -> list[Content]:
    lines = text.expand_tabs(4).split(allow_blank=True)
    return [part for line in lines for part in line.wrap(max(width, 2)) or [BLANK]]


def fit(text: Content, width: int) -> Content:
    """Cut or pad to exactly `width` cells."""
    return text.truncate(max(width, 1), ellipsis=True, pad=True)


def spread(left: Content, right: Content, width: int) -> Content:
    return fit(left, width - right.cell_length) + right


def centred(lines: Iterable[Content], width: int) -> list[Content]:
    trimmed = (line.rstrip() for line in lines)
    return [line.pad_left(max(width - line.cell_length, 0) // 2) for line in trimmed]


def hang(mark: Content, lines: Iterable[Content]) -> list[Content]:
    """Lines indented behind a mark that stands before the first."""
    return [line.pad_left(mark.cell_length) if n else mark + line for n, line in enumerate(lines)]


def flow(words: Iterable[Content], width: int, gap: str = " ") -> list[Content]:
    """Pieces side by side, none broken unless it is wider than a line."""
    lines: list[Content] = []
    for word in words:
        if lines and lines[-1].cell_length + len(gap) + word.cell_length <= width:
            lines[-1] += ink(gap, "$faint") + word
        else:
            lines += wrap(word, width)
    return lines


def named(text: str, style: str = "") -> Content:
    """Plain text in which `[[Name]]` and `[[Name|shown]]` stand out as names."""
    parts, at = [], 0
    for found in LINK.finditer(text):
        parts += [ink(text[at : found.start()], style), ink(found[2] or found[1], "$primary")]
        at = found.end()
    return BLANK.join([*parts, ink(text[at:], style)])


def markdown(text: str, width: int, style: str = "") -> list[Content]:
    lines = _blocks(SyntaxTreeNode(prose_parser().parse(text)), width) or wrap(ink(text), width)
    return [line.stylize_before(style) for line in lines] if style else lines


def _inline(node: SyntaxTreeNode) -> Content:
    if node.type in ("softbreak", "hardbreak"):
        return Content("\n")
    if node.type == "code_inline":
        return ink(node.content, "$secondary")
    if not node.children:
        return named(node.content) if node.token else BLANK
    text = BLANK.join(map(_inline, node.children))
    return text.stylize_before(_STYLES[node.type]) if node.type in _STYLES else text


def _blocks(parent: SyntaxTreeNode, width: int, *, tight: bool = False) -> list[Content]:
    lines: list[Content] = []
    for node in parent.children:
        lines += [BLANK] * bool(lines and not tight) + list(_block(node, width))
    return lines


def _block(node: SyntaxTreeNode, width: int) -> Iterator[Content]:
    match node.type:
        case "heading":
            yield from wrap(_inline(node).stylize_before("bold $primary"), width)
        case "blockquote":
            yield from (n.stylize_before("italic").pad_left(4) for n in _blocks(node, width - 6))
        case "bullet_list" | "ordered_list":
            for item in node.children:
                mark = ink(f" {item.info}{item.markup} " if item.info else " • ", "$quiet")
                yield from hang(mark, _blocks(item, width - len(mark), tight=True) or [BLANK])
        case "fence":
            yield from wrap(ink(node.content.rstrip("\n"), "$secondary"), width)
        case "hr":
            yield from centred([ink("·   ·   ·", "$faint")], width)
        case _:
            yield from wrap(_inline(node), width)
