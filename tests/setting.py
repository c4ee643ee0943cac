"""Whether what a first-choice player meets belongs to the game's own country, years and bestiary.

Foes, people and places are taken from the save. Prose is in no record, so it is searched for words.
"""

import re
import tomllib
from pathlib import Path
from typing import NamedTuple

from tor_tui.solo.memory.people.presence import is_tolkiens
from tor_tui.solo.memory.subjects import Subject
from tor_tui.solo.missions.state import MissionState
from tor_tui.solo.travel.fronts import front_here
from tor_tui.solo.travel.movement import trails
from tor_tui.solo.travel.position import atlas_of, names_around, surroundings
from tor_tui.world.calendar import year_of

_ASSETS = Path(__file__).parents[1] / "assets"
_SOUTH = "Southrons?|Corsairs?|Faramir|Ithilien|Osgiliath|Minas Tirith|Morgul"
_NORTH = (
    "[Hh]obbits?|Shire|Bree|Bree-land(?:ers?)?|Greenway|Eriador|Wilderland|Mirkwood|Arnor|Angmar"
    "|Rivendell|Dale|Bardings?|Beornings?|Woodm[ae]n|Dunlendings?|Fornost|old Ranger|Dwarf pedlar"
)
_BREE = "Bree-land(?:ers?)?|Greenway|Fornost|Chetwood|Prancing Pony|Weathertop"


class Setting(NamedTuple):
    """What a hero who stays where a game opens may meet."""

    lands: set[str]
    years: range
    # The folder of assets that holds its bestiary.
    bestiary: str
    # The folks who live in those lands, and those who come only as travellers.
    natives: set[str]
    travellers: set[str]
    # Those of Tolkien's people who are alive there and then.
    famous: str
    barred_words: str


_OF_ERIADOR = {"Bree-lander", "Hobbit", "Ranger", "Dwarf", "Elf", "Dunlending"}
_OF_WILDERLAND = {"Barding", "Woodman", "Dwarf", "Elf"}
_OF_THE_SOUTH = {"Gondorian", "Rider"}
SETTINGS = {
    "strider": Setting(
        {"Eriador"},
        range(2965, 2977),
        "one_ring",
        _OF_ERIADOR,
        _OF_WILDERLAND | _OF_THE_SOUTH,
        "Balin|Bilbo|Círdan|Gandalf|Gilraen|Bombadil|Goldberry|Elrond",
        _SOUTH,
    ),
    "first-edition": Setting(
        {"Wilderland"},
        range(2946, 2951),
        "first_edition",
        _OF_WILDERLAND,
        {"Hobbit"},
        "Balin|Bard|Beorn|Dáin|Gandalf|Glóin|Radagast|Thranduil",
        f"{_SOUTH}|{_BREE}",
    ),
    "there-and-back-again": Setting(
        {"Eriador", "Wilderland"},
        range(2945, 2951),
        "there_and_back_again",
        _OF_ERIADOR | _OF_WILDERLAND,
        _OF_THE_SOUTH,
        "Balin|Bard|Beorn|Bilbo|Bombadil|Círdan|Elrond|Gandalf|Goldberry",
        _SOUTH,
    ),
    "fast-play": Setting(
        {"Gondor", "Rohan"},
        range(3018, 3022),
        "fast_play",
        _OF_THE_SOUTH,
        set(),
        "Boromir|Denethor|Faramir",
        _NORTH,
    ),
}
# Foes of a people of their own, and the regions in which they are met, if not everywhere.
_EAST_BANK = {"Ithilien", "North Ithilien", "South Ithilien", "Morgul Road", "Emyn Arnen"}
FOREIGN_FOES = {
    "Southron spearman": _EAST_BANK,
    "Corsair": {"Gondor"},
    "Southerner Raider": {"Eriador"},
    "Southerner Champion": {"Eriador"},
    "Black Númenórean Spy": set(),
    "Black Númenórean Soldier": set(),
}
_LOCAL_FOES = FOREIGN_FOES | {
    "Morgul Orc": _EAST_BANK | {"Nindalf", "Drúadan Forest"},
    "Drowned spearman": _EAST_BANK,
    "Barrow-wight": {"Arnor"},
}


def play_missions(campaign, missions, most_lines=1500):
    """Take the first choice until so many missions have ended. Yields each turn."""
    for _ in range(most_lines):
        part = campaign.save.head.state["parts"].get(MissionState.saved_as, {})
        if part.get("ended", 0) >= missions:
            return
        turn = campaign.submit(campaign.view.choices[0].line, defer_markdown=True)
        assert turn.ok, turn.refusal
        yield turn
    raise AssertionError(f"{missions} missions did not end in {most_lines} lines")


def out_of_setting(campaign, game, missions=10):
    """Play so many missions, and give each thing that was out of place, with the reason."""
    setting, found = SETTINGS[game], {}
    misplaced = re.compile(rf"\b(?:{setting.barred_words})\b")
    for turn in play_missions(campaign, missions):
        # News may come from anywhere.
        texts = (t for e in turn.entries if e.kind != "news" for t in (e.text, e.detail))
        found |= {word[0]: text for text in texts if (word := misplaced.search(text))}
        kinds = {entry.kind for entry in turn.entries}
        if "fight" in kinds:
            found |= stray_foes(campaign, setting)
        if "woven" in kinds and (front := front_here(ctx := campaign.snapshot())):
            mission = ctx.state.part(MissionState).proposed
            if mission and mission.place != ctx.state.place:
                found[mission.errand.title] = front.sentence(ctx.state.day)
    ctx = campaign.snapshot()
    return found | dict(stray_places(ctx, setting)) | dict(stray_people(ctx, setting))


def _foes_in(saved):
    """The name of each foe on the field, wherever in its state a game keeps them."""
    if isinstance(saved, dict):
        foes = saved.get("foes")
        for foe in foes if isinstance(foes, list) else ():
            if isinstance(foe, dict):
                yield foe.get("stats", foe)["name"]
        saved = list(saved.values())
    for inner in saved if isinstance(saved, list) else ():
        yield from _foes_in(inner)


def stray_foes(campaign, setting):
    """The foes of the fight that has just begun who are of another game or another country."""
    ctx, found = campaign.snapshot(), {}
    tables = tomllib.loads((_ASSETS / setting.bestiary / "foes.toml").read_text(encoding="utf-8"))
    bestiary = {foe["name"].lower(): foe["name"] for foe in tables["foes"]}
    people = {person.name: person.fights for person in ctx.records.all(Subject) if person.fights}
    names = list(_foes_in(campaign.save.head.state))
    assert names or not ctx.state.stack, "the save shows no foe in this fight"
    for name in names:
        kind = bestiary.get(people.get(name, name).lower())
        if kind is None:
            found[name] = "is not in the game's bestiary"
        elif (regions := _LOCAL_FOES.get(kind)) and regions.isdisjoint(surroundings(ctx)):
            found[name] = f"is fought in {', '.join(surroundings(ctx))}"
    return found


def stray_places(ctx, setting):
    atlas = atlas_of(ctx)
    hexes = {at for trail in trails(ctx) for at in trail}
    assert hexes, "the save shows no journey"
    for at in hexes:
        if setting.lands.isdisjoint(names_around(atlas, at, "")):
            yield atlas.whereabouts(at), "is travelled through"
    if year_of(ctx.state.day) not in setting.years:
        yield ctx.state.date, "is past the game's years"


def stray_people(ctx, setting):
    atlas = atlas_of(ctx)
    people = [one for one in ctx.records.all(Subject) if one.sort == "person" and not one.unmet]
    assert people, "the save shows nobody"
    for person in people:
        home = atlas.called(person.home)
        lives_here = home and not setting.lands.isdisjoint(names_around(atlas, home.hex, ""))
        folks = setting.natives if lives_here else setting.natives | setting.travellers
        if person.folk not in ("", "Man", *folks):
            yield person.name, f"is a {person.folk} of {person.home or 'no home'}"
        elif home and not lives_here and person.folk not in setting.travellers:
            yield person.name, f"lives at {person.home}"
        elif is_tolkiens(person.model_dump()) and not re.search(setting.famous, person.name):
            yield person.name, "is of another land or time"
        elif person.folk and person.fights.lower() in map(str.lower, FOREIGN_FOES):
            yield person.name, f"is a {person.folk} who fights as a {person.fights}"
