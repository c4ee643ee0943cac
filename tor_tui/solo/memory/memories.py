"""Memories: what a hero has done, as a word and the people or places that it is about."""

from collections import defaultdict
from collections.abc import Sequence

from tor_tui.common.text import capital, fold, join_words
from tor_tui.engine.records import Fields, Record
from tor_tui.engine.state import Part
from tor_tui.solo.memory.subjects import Subject
from tor_tui.solo.state import SoloContext, whereabouts

# The words that the rules write, with no episode's help.
WRITTEN_BY_RULES = frozenset(
    {"spared", "slew", "fled", "escaped", "beaten-by"}
    | {"saved", "failed", "owes", "found", "heard-of"}
    | {"loves", "home", "vowed", "kept-vow", "repaid"}
)
# A later hero answers for these too. Any other memory is only its own hero's.
INHERITED = frozenset({"owes", "escaped", "heard-of", "burnt"})
# How a word reads in a sentence. Any other word is given after the names, as a label.
_SENTENCES = {
    word: f"{{hero}} {word.replace('-', ' ')} {{names}}"
    for word in (
        *("spared", "slew", "saved", "failed", "owes", "found", "heard-of", "loves", "seeks"),
        *("betrayed", "cheated", "freed", "healed", "helped", "killed", "met", "promised"),
        *("rescued", "robbed", "shielded", "trusts", "warned", "wronged", "fears", "hates"),
        *("won-over", "came-for", "treated-with", "turned-out", "brought-back", "lied-to"),
    )
} | {
    "fled": "{hero} fled from {names}",
    "rumoured": "{hero} heard a rumour of {names}",
    "escaped": "{names} got away from {hero}",
    "beaten-by": "{hero} was beaten by {names}",
    "home": "{hero} calls {names} home",
    "vowed": "{hero} made a vow: {names}",
    "kept-vow": "{hero} kept a vow: {names}",
    "repaid": "{hero} is no longer in debt to {names}",
}


class Remembered(Record):
    """One memory. Ids only increase, so they give the order in which memories were made."""

    kind = "memory"

    word: str
    # Subjects' ids.
    about: list[str]
    hero: int = 0
    day: int
    place: str
    # If it was made on the road, as in “on the way to Bree”. `place` is then the last one left.
    on_road: str = ""
    # The journal entry that tells of it.
    entry: int
    # An author's own word is a key for a sequel to look for, and may mean nothing to the player.
    is_key: bool = False


class MemoryCount(Part):
    saved_as = "memories"

    made: int = 0


def _is_key(ctx: SoloContext, word: str) -> bool:
    return ctx.scripted and fold(word) not in _SENTENCES


def remember(ctx: SoloContext, word: str, about: Sequence[str]) -> Remembered:
    """Save a memory for the acting hero, linked to the journal's latest entry."""
    counter, state = ctx.state.part(MemoryCount), ctx.state
    counter.made += 1
    where = whereabouts(ctx)
    memory = Remembered(
        id=str(counter.made),
        word=fold(word),
        about=list(about),
        hero=state.acting,
        day=state.day,
        place=state.place,
        on_road=where if where.startswith("on ") else "",
        entry=ctx.past.next_entry + len(ctx.entries) - 1,
        is_key=_is_key(ctx, word),
    )
    ctx.records.put(memory)
    return memory


def memories_by_word(ctx: SoloContext) -> dict[str, dict[str, Fields]]:
    """Every memory's raw fields, by word and then id. A debt that was repaid is left out."""
    found: dict[str, dict[str, Fields]] = defaultdict(dict)
    for key, fields in ctx.records.raw(Remembered).items():
        found[fields["word"]][key] = fields
    if "repaid" in found:
        paid_at: dict[str, int] = {}
        for key, fields in found["repaid"].items():
            paid_at |= {one: max(int(key), paid_at.get(one, 0)) for one in fields["about"]}
        found["owes"] = {
            key: fields
            for key, fields in found["owes"].items()
            if int(key) > paid_at.get(fields["about"][0], 0)
        }
    return found


def memories_of(ctx: SoloContext, subject_id: str) -> list[Remembered]:
    """A subject's memories, oldest first."""
    raw = ctx.records.raw(Remembered)
    keys = sorted((key for key, fields in raw.items() if subject_id in fields["about"]), key=int)
    return [Remembered(id=key, **raw[key]) for key in keys]


def _sentence(word: str, hero: str, names: Sequence[str]) -> str:
    form = _SENTENCES.get(word, "{names}: {word}")
    return capital(form.format(hero=hero, names=join_words(names), word=word.replace("-", " ")))


def sentence_of(ctx: SoloContext, memory: Remembered) -> str:
    """A memory in plain words, with no full stop."""
    about = filter(None, (ctx.records.get(Subject, key) for key in memory.about))
    heroes = ctx.state.heroes
    hero = heroes[memory.hero] if memory.hero < len(heroes) else ctx.state.hero
    names = [subject.name for subject in about]
    if memory.is_key:
        return capital(f"{hero.name} had dealings with {join_words(names)}")
    return _sentence(memory.word, hero.name, names)


def tell_and_remember(ctx: SoloContext, word: str, about: Sequence[Subject]) -> Remembered:
    names = [subject.name for subject in about]
    is_key = _is_key(ctx, word)
    what = capital(join_words(names)) if is_key else _sentence(word, ctx.state.hero.name, names)
    text = f"Remembered · {what}"
    ctx.tell(text, kind="memory", mark="❧", data={"word": word, "names": names})
    return remember(ctx, word, [subject.id for subject in about])
