"""Generating strangers: a name, a folk and a manner for someone met on the way."""

from collections.abc import Iterable, Sequence
from itertools import count
from random import Random
from typing import Annotated, TypeVar

from tor_tui.common.model import Model
from tor_tui.content.catalogue import catalogue
from tor_tui.engine.params import Args, Name
from tor_tui.engine.rules import Rules
from tor_tui.solo.memory.people.create import MARKS
from tor_tui.solo.memory.people.presence import note_seen
from tor_tui.solo.memory.subjects import Subject, bare_key, make_subject
from tor_tui.solo.state import SoloContext
from tor_tui.solo.travel.position import atlas_of, last_known, names_around, surroundings
from tor_tui.world.places import place_in_sentence

rules = Rules()

T = TypeVar("T")
_MOST_TRIES = 200
_LOCAL_WEIGHT = 8
# The folks from which a ruffian may come.
MEN = ("Bree-lander", "Barding", "Woodman", "Dunlending", "Rider", "Gondorian")
# Met on the northern roads, but never cast as people who live there.
_OF_THE_SOUTH = ("Rider", "Gondorian")
# The folks who travel east of the Misty Mountains.
_OF_WILDERLAND = ("Dwarf", "Elf", "Barding", "Woodman")


class Folk(Model):
    words: list[str]
    # How often they are met, beside the other folks.
    weight: int
    he: str
    she: str
    men: list[str]
    women: list[str]
    bynames: list[str]
    # The settlements that are theirs, and the map's regions in which they are most often met.
    homes: list[str]
    regions: list[str]


class Strangers(Model):
    manners: list[str]
    signs: list[str]
    wants: list[str]
    folks: list[Folk]


def _lists() -> Strangers:
    return catalogue().table("solo/strangers", Strangers)


def _folks(ctx: SoloContext) -> dict[str, int]:
    return {word: at for at, folk in enumerate(_lists().folks) for word in folk.words}


def folk_named(word: str) -> str:
    """The standard name of the folk that `word` means, or "". “Man” is too broad, and gives ""."""
    key = bare_key(word)
    folks = () if key in ("man", "men") else _lists().folks
    return next((one.words[0] for one in folks if key in map(bare_key, one.words)), "")


class Meeting(Args):
    folk: Annotated[int | None, Name("FOLK", _folks)] = None


def natives_of(ctx: SoloContext, place: str) -> list[Folk]:
    """The folks who live at a place, or else in its region. With no place, the hero's region."""
    folks = _lists().folks
    if settled := [one for one in folks if place in one.homes]:
        return settled
    atlas, spot = atlas_of(ctx), last_known(ctx)
    known = atlas.called(place) if place else None
    region = known.region if known else atlas.ground(spot.at).region if spot else ""
    return [one for one in folks if region in one.regions]


def _wayfarers(ctx: SoloContext) -> list[Folk]:
    """The folks who may be met away from home, where the hero is."""
    east = "Wilderland" in surroundings(ctx)
    return [one for one in _lists().folks if not east or one.words[0] in _OF_WILDERLAND]


def _likely_folks(ctx: SoloContext, home: str) -> list[Folk]:
    """Folks to pick from, each as many times as its weight at `home` or where the hero is."""
    likely = natives_of(ctx, home)
    # The wandering folk of the North do not come as far as Gondor.
    if not (likely and (home or "Gondor" in surroundings(ctx))):
        likely = [*_wayfarers(ctx), *likely * _LOCAL_WEIGHT]
    return [one for one in likely for _ in range(one.weight)]


def _likely_men(ctx: SoloContext, home: str) -> list[Folk]:
    """The folks of Men native to `home` or, failing those, the northern ones who travel here."""
    natives = [one for one in natives_of(ctx, home) if one.words[0] in MEN]
    settlers = [folk for folk in MEN if folk not in _OF_THE_SOUTH]
    return natives or [one for one in _wayfarers(ctx) if one.words[0] in settlers]


def _nearer_homes(ctx: SoloContext, folk: Folk) -> list[str]:
    """A folk's homes on the hero's side of the Misty Mountains or, if it has none, all of them."""
    atlas, east = atlas_of(ctx), "Wilderland" in surroundings(ctx)
    places = filter(None, map(atlas.called, folk.homes))
    near = [p.name for p in places if ("Wilderland" in names_around(atlas, p.hex, "")) == east]
    return near or folk.homes


def invent(
    ctx: SoloContext,
    rng: Random,
    *,
    folk: str = "",
    pronoun: str = "",
    home: str = "",
    folks: Sequence[str] = (),
    beside: Iterable[str] = (),
) -> Subject:
    """Generate a random person, who is not saved until `introduce` is called.

    Without a `folk`, one that suits the country is picked, from `folks` if those are given.
    `beside` are the names of others who are not saved yet, and should be told apart from this one.
    """
    lists = _lists()

    def any_of(options: Sequence[T]) -> T:
        return options[int(rng.random() * len(options))]

    people = any_of([f for f in _likely_folks(ctx, home) if not folks or f.words[0] in folks])
    if folk.lower() in ("man", "men"):
        people = any_of(_likely_men(ctx, home))
    else:
        named = (one for one in lists.folks if folk.lower() in map(str.lower, one.words))
        people = next(named, people)
    names = {"he": people.men, "she": people.women}.get(pronoun, people.men + people.women)
    known = ctx.records.raw(Subject).values()
    taken = {name.lower() for fields in known for name in (fields["name"], *fields.get("also", ()))}
    taken |= {name.lower() for name in (*beside, *(hero.name for hero in ctx.state.heroes))}
    taken.add(ctx.state.hero.name.lower())
    # Two people who share half a name are easily confused, so neither half is used twice while
    # others are left.
    in_use = {half for name in taken for half in name.split(" ", 1)}
    has_unused = any(name.lower() not in in_use for name in names)
    bynames = [one for one in people.bynames if one.lower() not in in_use] or people.bynames
    for tries in count():
        given = any_of(names)
        while has_unused and given.lower() in in_use:
            given = any_of(names)
        name = f"{given} {any_of(bynames)}"
        # A long campaign can use up a folk's names.
        name = f"{name} {tries}" if tries > _MOST_TRIES else name
        if name.lower() not in taken:
            break
    is_man = given in people.men
    note = f"{people.he if is_man else people.she}; {any_of(lists.manners)}, {any_of(lists.signs)}."
    return Subject(
        id="",
        name=name,
        sort="person",
        day=ctx.state.day,
        note=note,
        authored=True,
        pronoun=pronoun or ("he" if is_man else "she"),
        folk=people.words[0],
        home=home or any_of(_nearer_homes(ctx, people)),
        wants=any_of(lists.wants),
    )


def introduce(ctx: SoloContext, person: Subject) -> Subject:
    saved = person.model_copy(update={"id": make_subject(ctx, person.name, "person").id})
    ctx.records.put(saved)
    return saved


@rules.command("stranger", anytime=True)
def stranger(ctx: SoloContext, args: Meeting) -> None:
    """Meet a stranger with a name, a folk, a manner, a home and a want, who is then remembered."""
    folk = "" if args.folk is None else _lists().folks[args.folk].words[0]
    meet_stranger(ctx, invent(ctx, ctx.rng(), folk=folk))


def meet_stranger(ctx: SoloContext, invented: Subject) -> Subject:
    """Save someone from `invent`, and describe them in the journal."""
    person = introduce(ctx, invented)
    note_seen(ctx, person)
    manner = next(one for one in _lists().manners if f"; {one}, " in person.note)
    data = {"name": person.name, "folk": person.folk, "manner": manner}
    data |= {"home": person.home, "wants": person.wants}
    detail = f"{person.note} Of {place_in_sentence(person.home)}, and wants {person.wants}."
    text = f"Stranger · {person.name}"
    ctx.tell(text, detail=detail, kind="stranger", mark=MARKS["person"], data=data)
    return person
