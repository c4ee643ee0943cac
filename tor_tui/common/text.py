"""Text helpers: sanitising, formatting, and matching typed names."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import TypeVar

from tor_tui.common.errors import Refusal

T = TypeVar("T")
# The most names that a refusal lists.
_FEW = 12

# Control codes would drive the terminal; lone surrogates cannot be written as UTF-8. A colour
# escape is removed whole, or its letters would be left in the text.
_UNSAFE = re.compile(
    r"\x1b\[[0-9;:?]{0,40}[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]"
)
_LINE_ENDS = re.compile(r"\r\n?|[\u2028\u2029]")
_ACCENTS = re.compile(r"[\u0300-\u036f]")
_SPACING = re.compile(r"\s{2,}|[^\S \xa0\u202f\u3000]")
_SEPARATORS = re.compile(r"[\s_-]+")


def clean(text: str) -> str:
    """Drop control characters other than newline and tab."""
    return _UNSAFE.sub("", _LINE_ENDS.sub("\n", text))


def one_line(text: str) -> str:
    """Collapse each run of white space to one space. A lone no-break or wide space is kept."""
    return _SPACING.sub(" ", text).strip()


def shorten(text: str, most: int = 40) -> str:
    text = one_line(text)
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def capital(text: str) -> str:
    """Capitalise the first letter, and leave the rest as they are."""
    return text[:1].upper() + text[1:]


def with_capitals(line: str) -> str:
    """Capitalise a line, and any later sentence in it that begins with a name like “the Warden”."""
    return re.sub(r"(?<=[.!?] )the (?=[A-Z])", "The ", capital(line))


def with_definite_article(name: str) -> str:
    """Turn “An old Ranger” into “the old Ranger”."""
    return re.sub(r"^(An?|The) ", "the ", name)


def fold(text: str) -> str:
    """The form in which text is compared: without letter case or accents."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold().replace("’", "'")


def british_spelling(word: str) -> str:
    """Convert American spellings in a command or an option to the British ones of the rules."""
    return word.replace("favored", "favoured").replace("endeavor", "endeavour")


def name_key(name: str) -> str:
    """A name's form for comparing: folded, with hyphens, underscores and spaces all alike."""
    return _SEPARATORS.sub(" ", fold(name)).strip()


def slug(text: str, most: int = 48) -> str:
    """Reduce text to letters and digits joined by hyphens, safe in any file name."""
    letters = unicodedata.normalize("NFC", fold(text).replace("'", ""))
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in letters)
    return "-".join("".join(kept).split())[:most].strip("-")


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def join_words(words: Iterable[str], joiner: str = "and") -> str:
    *rest, last = list(words) or [""]
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def matches(typed: str, names: Mapping[str, T]) -> dict[str, T]:
    """The names that match `typed`: exactly, else by prefix, else by the prefix of a later word."""
    key = name_key(typed)
    keys = {name: name_key(name) for name in names}
    for fits in (key.__eq__, lambda k: k.startswith(key), lambda k: f" {key}" in k):
        found: dict[str, T] = {}
        for name, value in names.items():
            if fits(keys[name]) and value not in found.values():
                found[name] = value
        if found:
            return found
    return {}


def pick(typed: str, names: Mapping[str, T], what: str) -> T:
    """The value of the one name that `typed` matches.

    Refuses if there is none, or several. Names that share a value, such as a place's aliases,
    count as one.
    """
    found = matches(typed, names) if name_key(typed) else {}
    if len(found) == 1:
        return next(iter(found.values()))
    if found:
        some = join_words(list(found)[:8], "or")
        raise Refusal(f"“{shorten(typed)}” could be {some}. Type more of it.")
    raise Refusal(
        f"There is no {what} “{shorten(typed)}”.{suggestion(typed, names, _each_once(names))}"
    )


def _each_once(names: Mapping[str, T]) -> Iterator[str]:
    """Yield the names, skipping any whose value an earlier name has."""
    seen: list[T] = []
    for name, value in names.items():
        if value not in seen:
            seen.append(value)
            yield name


def suggestion(typed: str, names: Iterable[str], listing: Iterable[str] | None = None) -> str:
    """A hint to append to a refusal: the closest name, or else all the names if they are few.

    `listing` replaces `names` in that list.
    """
    from difflib import get_close_matches

    keys = {name_key(name): name for name in names}
    if near := get_close_matches(name_key(typed)[:80], keys, n=1):
        return f" Did you mean {keys[near[0]]}?"
    few = list(islice(keys.values() if listing is None else listing, _FEW + 1))
    return f" Try {join_words(few, 'or')}." if 0 < len(few) <= _FEW else ""
