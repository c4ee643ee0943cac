"""Finding the episodes in a file, and reading and checking the front matter of each."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from tor_tui.adventures.syntax import conditions, roles
from tor_tui.adventures.syntax.script import Header, split_list
from tor_tui.common.errors import Refusal
from tor_tui.common.files import Problem
from tor_tui.common.text import name_key, one_line, shorten, slug, suggestion
from tor_tui.games import GAMES, game_key
from tor_tui.solo.missions.tables import AIMS, SETTINGS

_CALLERS_ROLES = ("asker", "place", "site", "foe", "errand", "villain", "scheme")
# Each moment, with the roles that it may give.
MOMENTS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("arrival", "road", "rest", "yule", "twist", "scheme", "epilogue"), ()),
    **dict.fromkeys(("sign", "doom", "fall"), ("villain", "scheme")),
    **dict.fromkeys(("stage", "call"), _CALLERS_ROLES),
    "revelation": (),
    "rumour": (),
    "audience": ("asker",),
    "mission": ("asker", "place", "site", "foe", "errand", "villain"),
    "report": ("asker", "place"),
    "heir": ("forebear",),
    "area": ("site", "builder", "tenant"),
}
_KEYS = [
    "when",
    "if",
    "unless",
    "after",
    "within",
    "cast",
    "again",
    "game",
    "tone",
    "offer",
    "kind",
    "sign",
    "id",
    "title",
    "landmark",
    "errand",
    "from",
    "aim",
    "at",
    "near",
    "setting",
    "site",
    "foes",
    "question",
]
_ALLOWED = {"when": MOMENTS, "tone": ("grave", "light"), "aim": AIMS, "setting": SETTINGS}

_BLOCK = re.compile(
    r"^(?:[ \t]*\n)*?---[ \t]*\n(?=(?:[ \t]*(?:#.*)?\n){0,20}[\w -]+:)"
    r"((?:.*\n){1,200}?)(?:---|\.\.\.)[ \t]*$",
    re.M,
)
_KEY = re.compile(r"(\w+) ?:(.*)")
_STARTS_EPISODE = re.compile(r"^(when|landmark) ?:", re.I | re.M)
_TITLE = re.compile(r"^ {0,3}# +(.+?)[ #]*$", re.M)
_CHOICE = re.compile(r"^ *(?:[-*+]|[0-9]+[.)]) +(?!.*`then`).*(?:\] ?\( ?<?#|\[\[)", re.M | re.I)
_REMEMBER = re.compile(r"(?:^|`) */remember +(\S+)", re.M)
_IF = re.compile(r"(?:`|```do )if ([^`\n]+)")
_COMMENT = re.compile(r"<!--.*?-->", re.S)
_SPAN = re.compile(r"([0-9]{1,5}) +(day|week|month|year)s?")
_DAYS_IN = {"day": 1, "week": 7, "month": 30, "year": 365}


def read_headers(text: str, path: Path) -> list[Header]:
    """Read a file's headers: one for each episode in it, or a single one for an adventure."""
    text = text.replace("\xa0", " ").replace("\ufeff", "")
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    first = _BLOCK.match(text)
    starts = [0]
    if first and _STARTS_EPISODE.search(first[1]):
        later = _BLOCK.finditer(text, first.end())
        starts += (block.start() for block in later if _STARTS_EPISODE.search(block[1]))
    headers, row = [], 0
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        piece = text[start:end]
        lines = piece.count("\n")
        headers.append(_header(piece, path, row, row + lines + (end == len(text))))
        row += lines
    return headers


def _header(text: str, path: Path, start: int, end: int) -> Header:
    keys: dict[str, str] = {}
    rows: dict[str, int] = {}
    body, key = text, ""
    if block := _BLOCK.match(text):
        body = text[block.end() :]
        first_row = start + text.count("\n", 0, block.start(1)) + 1
        for row, line in enumerate(block[1].splitlines(), first_row):
            if found := _KEY.match(line):
                key = found[1].lower()
                keys[key], rows[key] = found[2], row
            elif key and not line.lstrip().startswith("#"):
                keys[key] += f"\n{line}"
        keys = {key: _value(written) for key, written in keys.items()}
    heading = _TITLE.search(body.partition("\n## ")[0])
    title = one_line(heading[1]) if heading else keys.get("title") or path.stem
    guards = (item for guard in _IF.findall(body) for item in split_list(guard))
    recalls = {role for item in guards if "{" in item for role in conditions.parse(item).binds}
    recalls -= {"scheme", "villain"}
    return Header(
        file=str(path),
        start=start,
        end=end,
        title=title,
        id=slug(keys.get("id") or title, 80),
        keys=keys,
        rows=rows,
        has_choices=bool(_CHOICE.search(body)),
        uses=sorted(roles.named_in(body) - recalls) if "when" in keys else [],
        recalls=sorted(recalls),
        writes=sorted({word.lower() for word in _REMEMBER.findall(body)}),
    )


def _decoded(value: str) -> str:
    """Decode one front matter value. It is parsed as YAML only if quoted, bracketed or a block.

    Front matter as a whole is not read as YAML, which would refuse a colon within a sentence, cut
    one short at a `#`, and take `at: {village}` for a mapping. Editors that rewrite the
    properties do write YAML, so whatever looks like their work goes to the library.
    """
    if re.fullmatch(r"""(?s)".*"|'.*'|\[.*\]|[|>][-+]? *\n.*""", value.strip()):
        from tor_tui.markup.yaml_data import read_yaml

        with suppress(Refusal):
            read = read_yaml(f"key: {value.strip()}", "front matter").data["key"]
            items = read if isinstance(read, list) else [read]
            if all(isinstance(item, str) for item in items):
                return one_line(", ".join(items))
    value = one_line(value)
    return value[1:-1] if re.fullmatch(r"\[[^\[\]]*\]", value) else value


def _value(text: str) -> str:
    """A key's value, which may be a list with one item to a line, as Obsidian writes them."""
    is_block = text.lstrip(" ").startswith(("|", ">"))
    items = [text] if is_block else re.split(r"\n[ \t]*- ", text)
    return ", ".join(filter(None, map(_decoded, items)))


@cache
def days_in(span: str) -> int:
    if span.lower() == "always":
        return 0
    if not (found := _SPAN.fullmatch(span.lower())):
        raise Refusal(f"“{shorten(span)}” is not a span of time, such as 60 days or 2 years.")
    return int(found[1]) * _DAYS_IN[found[2]]


def games_of(header: Header) -> list[str]:
    """The keys of the games that a script is for. If it names none, it is for all of them."""
    return [game_key(slug(name)) for name in header.items("game")] or list(GAMES)


def declared_roles(header: Header) -> set[str]:
    """The names of all the roles that a script's moment, conditions or cast may fill."""
    declared = {role for when in header.names("when") for role in MOMENTS.get(when, ())}
    declared |= {*header.recalls}
    for text in header.items("if"):
        declared |= conditions.parse(text).binds
    return declared | {item.partition(" ")[0].strip("{}").lower() for item in header.items("cast")}


def header_problems(header: Header) -> Iterator[Problem]:
    """Yield the errors in an episode's front matter. Any of them stops it from being chosen."""
    if header.keys.get("when") == "":
        yield header.problem("when", "Name a moment, as in “when: arrival”.")
    for key, value in header.keys.items():
        # An adventure's other keys may be its author's own.
        if "when" not in header.keys and (key != "if" or header.is_episode):
            continue
        try:
            _check_key(header, key, value)
        except Refusal as refusal:
            yield header.problem(key, str(refusal))


def _check_key(header: Header, key: str, value: str) -> None:
    if key not in _KEYS:
        # Other programs keep keys of their own here, so only a likely slip is a fault.
        if (hint := suggestion(key, _KEYS)) and key not in ("tags", "date", "created"):
            raise Refusal(f"There is no key “{key}”.{hint}")
    elif key in _ALLOWED:
        for name in header.names(key):
            if name not in _ALLOWED[key]:
                noun = "moment" if key == "when" else key
                raise Refusal(f"There is no {noun} “{name}”.{suggestion(name, _ALLOWED[key])}")
    elif key in ("after", "within", "again"):
        days_in(value)
    elif key == "game":
        games_of(header)
    elif key == "cast":
        roles.parse_cast(value)
    elif key in ("if", "unless"):
        called = {"stage", "call"} & set(header.names("when"))
        for text in header.items(key):
            conditions.parse(text).check(None if called else declared_roles(header))


def moments_of(header: Header) -> list[str]:
    """The moments under which the index lists a script, counting "landmark" and "adventure"."""
    if "landmark" in header.keys:
        return ["landmark"]
    if "when" in header.keys:
        return [name_key(name) for name in header.keys["when"].split(",")]
    return ["adventure"] if header.has_choices else []
