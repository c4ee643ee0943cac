"""The part of a person's name that prose uses alone: Crake, for Aldous Crake."""

import re
from itertools import takewhile

from tor_tui.common.text import fold
from tor_tui.solo.memory.subjects import Subject

# Titles and descriptions, which many people share.
_TITLE = re.compile(
    "aunt|big|black|blind|brother|captain|chief|cousin|dame|elder|farmer|fat|father|gaffer|gammer"
    "|good|goodman|goodwife|granny|great|grey|high|king|lady|little|long|lord|mad|master|mayor"
    "|miss|mister|mistress|mother|mr|mrs|old|poor|prince|princess|queen|ranger|red|sir|sister"
    "|steward|tall|uncle|warden|white|widow|young"
)
# Words whose capital shows only that a sentence begins.
_OPENER = re.compile(
    "after|again|although|and|as|ask|at|because|before|behind|but|by|can|could|did|does|even"
    "|finally|find|for|from|had|has|here|how|if|is|last|later|let|like|maybe|meanwhile|next|no|nor"
    "|not|now|of|on|once|only|or|perhaps|should|since|slowly|so|soon|still|suddenly|tell|that|then"
    "|there|though|to|today|tomorrow|tonight|until|was|what|when|where|while|why|with|without"
    "|would|yes|yesterday|yet"
)
_NAME_WORD = re.compile(r"[^\W\d_]{3,}(-[^\W\d_]+)*")


def short_names(subject: Subject) -> list[str]:
    """A person's first and last names, whether or not someone else has them too."""
    found: list[str] = []
    for name in subject.names if subject.sort == "person" else ():
        words = name.partition(",")[0].split()
        # Hob's Dog is not Hob, and the Pale Rider is not everything pale.
        if not words or re.search(r"['’]s?\s|^(the|an?)\s", name, re.I):
            continue
        # Hador of Bree is Hador, and not Bree.
        proper = takewhile(lambda word: word[0].isupper(), words)
        own = [w for w in proper if _NAME_WORD.fullmatch(w) and not _TITLE.fullmatch(fold(w))]
        found += own[:1] + own[-1:]
    return [word for word in dict.fromkeys(found) if word not in subject.names]


def full_names_with(word: str, text: str) -> list[str]:
    """Each two-word name in `text` that begins with `word`: Joan Sallow, for Joan."""
    pairs = re.finditer(rf"(?<![^\W_]){re.escape(word)} ([^\W\d_]{{3,}})(?![^\W_])", text)
    return [pair[0] for pair in pairs if pair[1][0].isupper()]


def stands_alone(text: str, start: int, end: int) -> bool:
    """Whether the word at `start:end` is not part of a longer name, such as Crake Hollow."""
    before = re.search(r"([^\W_]+)[ -]\Z", text[max(start - 40, 0) : start])
    after = re.match(r"[ -]([^\W_]{2,})", text[end : end + 40])
    if after and after[1][0].isupper():
        return False
    if before and before[1][0].isupper():
        return any(words.fullmatch(fold(before[1])) for words in (_TITLE, _OPENER))
    return True
