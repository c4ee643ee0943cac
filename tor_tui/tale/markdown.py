"""The journal and the Tale of Years as Markdown."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Literal, NamedTuple
from urllib.parse import quote

from tor_tui.core.entry import HEADINGS, PASSAGES, Entry, faces_text
from tor_tui.core.records import Fields
from tor_tui.world.calendar import MonthNames, day_and_month, format_date, year_of

_MARKUP = re.compile(r"[\\`*\[\]<]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|#+$")
# HTML that would hide or swallow the rest of a page, or pass for a passage's mark.
_HTML = r"<(?=[!?]|/?(?:script|style|pre|textarea|iframe)\b)"
# Backslashes in pairs escape only each other, and one more would undo the player's own escape.
_PAIRS = r"(?<!\\)((?:\\\\)*+)"
_SWALLOWS = re.compile(_PAIRS + _HTML, re.I)
_FENCE = re.compile(r"^ {0,3}(`{3,}|~{3,})(.*)$", re.M)
_ESCAPED = re.compile(rf"{_PAIRS}\\{_HTML}", re.I)
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
# One that a bracket follows would be read as an ordinary link.
_ESCAPED_LINK = re.compile(r"\\\[\\\[([^\\\n]{1,400})\\\]\\\](?![(:])")
UNDATED = "In this year"
_LABELS = {"note": "**Aside.**\n", "author": "*From the adventure:*\n\n"}


class Row(NamedTuple):
    """A line of a file, and what it shows of the entry of that `number`."""

    text: str
    role: Literal["gap", "mark", "passage", "title", "deed", "fixed"] = "gap"
    number: str = ""
    # The entry's own words, as they were before being made fit for the file.
    words: str = ""
    kind: str = ""


def plain(text: str) -> str:
    """Text that is not Markdown, made to stay as it is inside some."""
    return _MARKUP.sub(lambda found: "\\" + found[0], text)


def _linked(text: str) -> str:
    """As `plain`, but a `[[Name]]` still leads to its note in a vault."""
    return _ESCAPED_LINK.sub(r"[[\1]]", plain(text))


def unescaped(text: str) -> str:
    return _ESCAPE.sub(r"\1", text)


def contained(passage: str) -> str:
    """A player's Markdown as written, but for what would spill into the next entry."""
    fence = ""
    for marks, rest in _FENCE.findall(passage):
        if not fence and not (marks[0] == "`" and "`" in rest):
            fence = marks
        elif fence and marks.startswith(fence) and not rest.strip():
            fence = ""
    return _SWALLOWS.sub(r"\1\\<", passage) + (f"\n{fence}" if fence else "")


def uncontained(line: str) -> str:
    return _ESCAPED.sub(r"\1<", line)


def anchor(entry: int) -> str:
    return f"entry-{entry}"


def _opening(passage: Entry) -> str:
    return f"<!-- {passage.kind} {passage.number} -->\n{_LABELS.get(passage.kind, '')}"


def entry_markdown(entry: Entry, months: MonthNames) -> str:
    text, target = _linked(entry.text), f'<a id="{anchor(entry.id)}"></a>'
    match entry.kind:
        case "prose" | "author" | "note":
            return _opening(entry) + contained(entry.text)
        case "chapter":
            return f"# {text}"
        case "scene":
            told = format_date(entry.day, months), plain(entry.data.get("where", ""))
            return f"{target}\n\n## {text}\n\n*{', '.join(filter(None, told))}*"
        case "scene_end":
            return "⁂"
        case "deed":
            return f"> {entry.mark} {target * (entry.scene is None)}*{text}*"
    dice = f" `{faces_text(entry.dice)}`" if entry.dice else ""
    detail = f"  \n> *{plain(entry.detail)}*" if entry.detail else ""
    return f"> {entry.mark} {text}{dice}{detail}"


def journal_markdown(entries: Iterable[Entry], months: MonthNames) -> str:
    return "\n\n".join(entry_markdown(entry, months) for entry in entries) + "\n"


def entry_rows(entry: Entry, months: MonthNames) -> list[Row]:
    lines, number, kind = entry_markdown(entry, months).split("\n"), entry.number, entry.kind
    if kind in PASSAGES:
        marks = _opening(entry).count("\n")
        # A fence that was closed for the player is one line more than they wrote.
        words = [*entry.text.split("\n"), lines[-1]]
        return [Row(line, "mark", number, "", kind) for line in lines[:marks]] + [
            Row(line, "passage", number, own, kind)
            for line, own in zip(lines[marks:], words, strict=False)
        ]
    rows = []
    for line in lines:
        if kind == "deed":
            rows.append(Row(line, "deed", number, entry.text, kind))
        elif kind in HEADINGS and line.startswith("#"):
            rows.append(Row(line, "title", number, entry.text, kind))
        else:
            rows.append(Row(line, "fixed", number, "", kind))
    return rows


def annal_rows(
    title: str, deeds: Mapping[str, Fields], months: MonthNames, file_of: Callable[[int], str]
) -> list[Row]:
    """`file_of` gives the path of the journal file that holds an entry."""
    years = sorted(by_year(deeds).items())
    rows = (row for year, own in years for row in year_rows(year, own, months, file_of))
    return [*annal_heading(title), *rows]


def annal_heading(title: str) -> list[Row]:
    return [Row("# The Tale of Years", "fixed"), Row(""), Row(f"*{plain(title)}*", "fixed")]


def by_year(deeds: Mapping[str, Fields]) -> dict[int, dict[str, Fields]]:
    years: dict[int, dict[str, Fields]] = {}
    for key, deed in deeds.items():
        years.setdefault(year_of(deed["day"]), {})[key] = deed
    return years


def year_rows(
    year: int, deeds: Mapping[str, Fields], months: MonthNames, file_of: Callable[[int], str]
) -> list[Row]:
    rows, quoted = [Row(""), Row(f"## {year}", "fixed"), Row("")], cache(quote)
    for key, deed in sorted(deeds.items(), key=lambda item: (item[1]["day"], int(item[0]))):
        entry = deed.get("scene") or int(key)
        link = f"{quoted(file_of(entry))}#{anchor(entry)}"
        when = day_and_month(deed["day"], months) if deed.get("dated", True) else UNDATED
        line = f"[{when}]({link}). {_linked(deed['text'])}"
        line = f"- ❧ *{line}*" if deed.get("world") else f"- {line}"
        rows.append(Row(line, "deed", key, deed["text"], "deed"))
    return rows


def text_of(rows: Iterable[Row]) -> str:
    return "\n".join(row.text for row in rows) + "\n"
