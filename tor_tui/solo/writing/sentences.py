"""The sentences that the rules write in the tale's voice, in wordings that take turns."""

import re

from tor_tui.common.model import Model
from tor_tui.common.text import capital
from tor_tui.content.catalogue import catalogue
from tor_tui.engine.state import Part
from tor_tui.solo.state import SoloContext, exact_whereabouts

_SINGULAR_OR_PLURAL = re.compile(r"\[([^|\]]*)\|([^\]]*)\]")
_PEOPLE = {"sender", "name"}
_ARTICLE = re.compile(r"^(An?|The) ")
# One kind of foe in a list, with its number or article. A foe with a name of its own has neither.
_COUNTED = re.compile(r"(?:^|(?<=, )|(?<= and ))(an?|[0-9]{1,2}) (.+?)(?=, | and |$)")
# fmt: off
_NUMBERS = (
    "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)
# fmt: on
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")


class Sentences(Model):
    sentences: dict[str, list[str]]
    # The words that keep their capital in a foe's name.
    proper_nouns: frozenset[str] = frozenset()


class Wordings(Part):
    """How often each sentence has been used, so that its wordings take turns without using dice."""

    saved_as = "wordings"

    used: dict[str, int] = {}


def sentence(ctx: SoloContext, key: str, *, alone: bool = False, **words: str) -> str:
    """Fill in the next wording of the sentence `key`.

    `{hero}` is the party, or the acting hero if `alone`.
    """
    state, used = ctx.state, ctx.state.part(Wordings).used
    wordings = catalogue().table("solo/sentences", Sentences).sentences[key]
    wording = wordings[(state.seed + used.get(key, 0)) % len(wordings)]
    used[key] = used.get(key, 0) + 1
    several = len(state.present) > 1 and not alone
    wording = _SINGULAR_OR_PLURAL.sub(r"\2" if several else r"\1", wording)
    known = {"hero": state.names if several else state.hero.name}
    if "{where}" in wording:
        known["where"] = exact_whereabouts(ctx)
    for field in words.keys() & _PEOPLE:
        words[field] = name_in_sentence(words[field])
    return capital(wording.format_map(known | words))


def name_in_sentence(name: str) -> str:
    """Lower-case a name's leading article, so that “An old Ranger” can stand in mid-sentence."""
    return _ARTICLE.sub(lambda article: article[0].lower(), name)


def in_words(number: int) -> str:
    if number >= 100:
        return str(number)
    if number < len(_NUMBERS):
        return _NUMBERS[number]
    tens, units = divmod(number, 10)
    return _TENS[tens - 2] + (f"-{_NUMBERS[units]}" if units else "")


def as_common_noun(foe: str) -> str:
    """A stat block's name as prose has it: “footpad”, “Orc soldier”, “hound of Sauron”."""
    proper = catalogue().table("solo/sentences", Sentences).proper_nouns
    kind, of, whose = foe.partition(" of ")

    def cased(word: re.Match[str]) -> str:
        return word[0] if {word[0], word[0].removesuffix("s")} & proper else word[0].lower()

    return re.sub(r"\w+", cased, kind) + of + whose


def band_in_sentence(band: str) -> str:
    """Turn “Grol, a Footpad and 3 Wolves” into “Grol, a footpad and three wolves”."""

    def spoken(found: re.Match[str]) -> str:
        number = in_words(int(found[1])) if found[1].isdigit() else found[1]
        return f"{number} {as_common_noun(found[2])}"

    return _COUNTED.sub(spoken, band)
