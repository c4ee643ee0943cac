"""Memories: what a hero has done, as a word and the people or places that it is about."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from tor_tui.common.text import capital, fold, join_words
from tor_tui.engine.records import Fields, Record
from tor_tui.engine.state import Part
from tor_tui.solo.memory.subjects import Subject
from tor_tui.solo.state import SoloContext, whereabouts
from tor_tui.solo.writing.sentences import name_in_sentence
from tor_tui.world.places import place_in_sentence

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


def _name(subject: Subject) -> str:
    if subject.sort == "place":
        return place_in_sentence(subject.name)
    return subject.name if subject.sort == "thread" else name_in_sentence(subject.name)


def _names(about: Iterable[Subject]) -> str:
    """Subjects' names as they stand in mid-sentence: “Tom Ferny and the North Moors”."""
    return join_words(map(_name, about))


def _sentence(word: str, hero: str, about: Sequence[Subject]) -> str:
    form = _SENTENCES.get(word, "{names}: {word}")
    return capital(form.format(hero=hero, names=_names(about), word=word.replace("-", " ")))


def sentence_of(ctx: SoloContext, memory: Remembered, *, as_label: bool = True) -> str:
    """A memory in plain words, with no full stop.

    Without `as_label`, a word of the player's own is put in a sentence too.
    """
    about = [one for key in memory.about if (one := ctx.records.get(Subject, key))]
    heroes = ctx.state.heroes
    hero = heroes[memory.hero] if memory.hero < len(heroes) else ctx.state.hero
    if not memory.is_key and (as_label or memory.word in _SENTENCES):
        return _sentence(memory.word, hero.name, about)
    others = _names(one for one in about if one.sort != "place")
    places = _names(one for one in about if one.sort == "place")
    text = capital(f"{hero.name} had dealings with {' at '.join(filter(None, (others, places)))}")
    return text if memory.is_key else f"{text} ({memory.word.replace('-', ' ')})"


def tell_and_remember(ctx: SoloContext, word: str, about: Sequence[Subject]) -> Remembered:
    if _is_key(ctx, word):
        text = f"This will be remembered · {capital(_names(about))}"
    else:
        text = f"Remembered · {_sentence(word, ctx.state.hero.name, about)}"
    names = [subject.name for subject in about]
    ctx.tell(text, kind="memory", mark="❧", data={"word": word, "names": names})
    return remember(ctx, word, [subject.id for subject in about])
