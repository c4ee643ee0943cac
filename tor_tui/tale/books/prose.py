"""A passage's Markdown as blocks and runs, which any format can set without reading markup."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from markdown_it.token import Token

from tor_tui.core.markdown import prose_parser
from tor_tui.core.text import clean
from tor_tui.story.memory.links import unlinked

# The parser drops what lies deeper than 20, so a passage that comes near is set as it was typed.
_DEEPEST = 16


class Run(NamedTuple):
    """For `open` and `close`, the text is a style: `em`, `strong` or `s`."""

    kind: Literal["text", "code", "break", "open", "close"]
    text: str = ""


class Block(NamedTuple):
    """A list holds items, and an item or a quotation holds blocks."""

    kind: Literal["paragraph", "heading", "code", "divider", "quote", "list", "item"]
    runs: Sequence[Run] = ()
    blocks: Sequence["Block"] = ()
    # The first number of a numbered list.
    start: int | None = None


def blocks_of(passage: str) -> list[Block]:
    text = unlinked(passage)
    tokens = prose_parser().parse(text)
    if not tokens or any(token.level > _DEEPEST for token in tokens):
        lines = (line for line in text.splitlines() if line.strip())
        return [Block("paragraph", [Run("text", line)]) for line in lines]
    return list(_blocks(iter(tokens)))


def _blocks(tokens: Iterator[Token]) -> Iterator[Block]:
    """The blocks up to the token that closes their container."""
    for token in tokens:
        match token.type.removesuffix("_open"):
            case "paragraph" | "heading":
                runs = list(_runs(next(tokens).children or ()))
                next(tokens)
                if runs:
                    yield Block("paragraph" if token.tag == "p" else "heading", runs)
                else:
                    yield Block("paragraph", [Run("text", token.markup)])
            case "fence":
                # One word after the fence names a language; anything else is the player's.
                info = token.info.strip()
                words = "" if info.isalpha() and token.content else f"{info}\n" * bool(info)
                yield Block("code", [Run("text", (words + token.content).rstrip("\n"))])
            case "hr":
                yield Block("divider")
            case "blockquote":
                yield Block("quote", blocks=list(_blocks(tokens)))
            case "list_item":
                yield Block("item", blocks=list(_blocks(tokens)))
            case "bullet_list" | "ordered_list":
                start = int(token.attrs.get("start", 1)) if token.tag == "ol" else None
                yield Block("list", blocks=list(_blocks(tokens)), start=start)
            case _:
                return


def _runs(tokens: Sequence[Token]) -> Iterator[Run]:
    """A link or a picture is printed as its words and its address, so nothing is ever fetched."""
    address = ""
    for token in tokens:
        match token.type:
            case "softbreak" | "hardbreak":
                yield Run("break")
            case "code_inline":
                yield Run("code", token.content)
            case "image":
                yield Run("text", clean(token.content + _address(token, "src")))
            case "link_open":
                address = "" if token.markup == "autolink" else _address(token, "href")
            case "link_close":
                yield Run("text", clean(address))
            case _ if token.nesting:
                yield Run("open" if token.nesting > 0 else "close", token.tag)
            case _ if token.content:
                # A character reference can spell a control code.
                yield Run("text", clean(token.content))


def _address(token: Token, attribute: str) -> str:
    target = prose_parser().normalizeLinkText(str(token.attrs[attribute]))
    outward = "" if target.startswith(("#", "data:")) else target
    told = ", ".join(filter(None, (outward, str(token.attrs.get("title", "")))))
    return f" ({told})" if told else ""
