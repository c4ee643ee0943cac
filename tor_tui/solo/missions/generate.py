"""Drawing each part of a mission, so that it suits the parts drawn before it."""

import re
from collections.abc import Sequence
from itertools import product

from tor_tui.common.text import capital, count, shorten, with_definite_article
from tor_tui.engine.dice import Die
from tor_tui.solo.memory.people.presence import is_free
from tor_tui.solo.memory.people.strangers import natives_of
from tor_tui.solo.memory.subjects import Subject, known_fields, open_threads
from tor_tui.solo.missions import places, tables
from tor_tui.solo.missions.foes import band_role, in_words, threat_of
from tor_tui.solo.missions.state import (
    CompanionsQuery,
    FoesQuery,
    Mission,
    MissionState,
    PlotQuery,
    ThreatQuery,
    draw,
    drawn_lately,
    strike_proposal,
)
from tor_tui.solo.missions.tables import AMONG_FOLK, Errand
from tor_tui.solo.missions.under_siege import say_no_errand
from tor_tui.solo.moments import Moment, Role
from tor_tui.solo.oracles.lore import lore_row
from tor_tui.solo.state import SoloContext
from tor_tui.solo.travel.fronts import front_here, tell_of_front
from tor_tui.solo.travel.position import atlas_of, surroundings
from tor_tui.world.places import DWELLINGS, place_in_sentence

# How often the opposition is one that cannot be fought, where the land has such a thing.
_OVERMATCHED = 0.2
# How often a row is one that names something of the campaign's, if there is such a row.
_FROM_THE_PAST = 0.4
_NAMED = re.compile(r"\{(\w+)\}")
_OF_THE_CAMPAIGN = {"friend", "enemy", "haunt", "thread"}


def names_for(ctx: SoloContext, mission: Mission) -> dict[str, str]:
    """Values for a table row's `{names}`, from the mission and the campaign's subjects."""
    taken = (mission.sender, mission.place, *(hero.name for hero in ctx.state.heroes))
    present = ctx.announce(CompanionsQuery()).present
    raw = known_fields(ctx).items()
    known = [f for key, f in raw if f["name"] not in taken and key not in present]
    people = [f for f in known if f["sort"] == "person" and is_free(f) and not f.get("at")]
    sites = [f["name"] for f in known if f["sort"] == "place" and f["name"] != ctx.state.place]
    pools = {
        "friend": [f["name"] for f in people if f.get("mark") == "friend"]
        or [f["name"] for f in people if f.get("mark") != "foe"],
        "enemy": [f["name"] for f in people if f.get("mark") == "foe"],
        "haunt": [place_in_sentence(name) for name in sites],
        "thread": [f"“{shorten(thread.name.rstrip('.'), 60)}”" for thread in open_threads(ctx)],
    }
    rng = ctx.rng()
    names = {key: pool[int(rng.random() * len(pool))] for key, pool in pools.items() if pool}
    names |= {"place": mission.place, "foe": in_words(mission.foe) if mission.foe else "the foe"}
    return names | {"sender": with_definite_article(mission.sender)}


def _filled(text: str, names: dict[str, str]) -> str:
    def name(found: re.Match[str]) -> str:
        begins = not found.start() or text[: found.start()].endswith(". ")
        return capital(names[found[1]]) if begins else names[found[1]]

    return re.sub(r"([?!]”)\.", r"\1", _NAMED.sub(name, text))


def _fillable(ctx: SoloContext, texts: Sequence[str], names: dict[str, str]) -> list[str]:
    """The texts whose `{names}` can all be filled.

    At random, only those that name something of the campaign's.
    """
    known = [text for text in texts if names.keys() >= set(_NAMED.findall(text))]
    own = [
        t for t in known if _OF_THE_CAMPAIGN & set(_NAMED.findall(t)) and not drawn_lately(ctx, t)
    ]
    return own if own and ctx.rng().random() < _FROM_THE_PAST else known


def some_sender(ctx: SoloContext) -> str:
    table, natives = tables.errands(), natives_of(ctx, ctx.state.place)
    if len(natives) == 1 and (local := table.senders_among.get(natives[0].words[0])):
        return draw(ctx, local)
    return draw(ctx, table.senders_in_gondor if "Gondor" in surroundings(ctx) else table.senders)


def some_errand(ctx: SoloContext, sender: str) -> Errand:
    names = names_for(ctx, Mission(sender=sender, errand=tables.errands().errands[0]))
    rows = {f"{row.title} {row.text}": row for row in tables.errands().errands}
    row = rows[draw(ctx, _fillable(ctx, list(rows), names))]
    told = {"title": _filled(row.title, names), "text": _filled(row.text, names)}
    return row.model_copy(update=told)


def _draw_place(ctx: SoloContext, mission: Mission) -> None:
    place = places.destination(ctx, mission.errand, mission.place)
    mission.place, mission.hexes = place.name, place.hexes


def _country(ctx: SoloContext, mission: Mission) -> tuple[FoesQuery, str]:
    place = places.describe_place(ctx, mission.place)
    return FoesQuery(place.land, {place.cover, place.kind}), place.kind


def _draw_site(ctx: SoloContext, mission: Mission) -> None:
    (country, kind), errand = _country(ctx, mission), mission.errand
    peopled = errand.setting == "dwelling" or (errand.aim in AMONG_FOLK and kind in DWELLINGS)
    rows = [site for site in tables.sites() if site.setting == errand.setting]
    rows = rows or [site for site in tables.sites() if (site.setting == "dwelling") == peopled]
    asked = [site for site in rows if errand.site in site.found]
    local = [site for site in rows if ({kind} if peopled else country.tags) & set(site.found)]
    both = [site for site in asked if site in local]
    others = [site for site in both or asked or local or rows if site != mission.site]
    mission.site = draw(ctx, others or asked + local or rows, lambda site: site.name).model_copy()


def _draw_reason(ctx: SoloContext, mission: Mission) -> None:
    names, aim = names_for(ctx, mission), mission.errand.aim
    rows = [row.text for row in tables.errands().reasons if aim in (row.suits or [aim])]
    mission.reason = _filled(draw(ctx, _fillable(ctx, rows, names)), names)


def _draw_lore(ctx: SoloContext, mission: Mission) -> None:
    feat, success = draw(ctx, list(product(range(12), range(1, 7))))
    mission.lore = " · ".join(lore_row(feat, success))


def _draw_foe(ctx: SoloContext, mission: Mission) -> None:
    country = _country(ctx, mission)[0]
    country.tags |= {mission.site.setting} if mission.site else set()
    found = ctx.announce(country).found
    found = [foe for foe in found if foe != mission.foe] or found
    found = [foe for foe in found if foe.kind in mission.errand.foes] or found
    weighed = [(foe, ctx.announce(ThreatQuery(foe.band))) for foe in found]
    dire = [foe for foe, threat in weighed if threat.too_strong]
    fair = [foe for foe, threat in weighed if not (threat.too_strong or threat.slight)]
    fair = fair or [foe for foe, threat in weighed if not threat.too_strong]
    overmatched = mission.errand.aim != "hunt" and ctx.rng().random() < _OVERMATCHED
    mission.foe = draw(ctx, (dire if overmatched else fair) or found, lambda foe: foe.band)


DRAW_PART = {
    "place": _draw_place,
    "site": _draw_site,
    "reason": _draw_reason,
    "lore": _draw_lore,
    "foe": _draw_foe,
}


def fill_parts(ctx: SoloContext, mission: Mission, *, without: Sequence[str] = ()) -> None:
    """Draw each part that the mission does not yet have."""
    for part, draw_part in DRAW_PART.items():
        if not (getattr(mission, part) or part in without):
            draw_part(ctx, mission)


def asker_role(sender: str) -> Role:
    return Role(name=with_definite_article(sender), sort="person", tags=["elsewhere", "fixed"])


def as_errand(title: str) -> str:
    """A mission's title, reworded to follow "to" in a sentence."""
    return title[0].lower() + title[1:].rstrip(".")


def errand_words(sender: str, title: str) -> str:
    """A phrase for a mission, such as "Gandalf's errand, to …", to follow "fulfils"."""
    if sender:
        return f"{with_definite_article(sender)}'s errand, to {as_errand(title)}"
    return f"a mission: {title.rstrip('.')}"


def thread_title(mission: Mission) -> str:
    title = mission.errand.title.rstrip(".")
    names_place = re.search(rf"\b{re.escape(place_in_sentence(mission.place))}\b", title)
    return title if names_place else f"{title}, {mission.where}"


def _place_role(ctx: SoloContext, name: str) -> Role:
    """The role for a mission's place, tagged with its kind and natives.

    Until one is drawn, it is here.
    """
    if not name:
        return Role(name=ctx.state.place, sort="place")
    known = atlas_of(ctx).called(name)
    countries = [f"{folk.words[0]} country" for folk in natives_of(ctx, name)]
    return Role(name=name, sort="place", tags=[known.kind, *countries] if known else [])


def roles_of(ctx: SoloContext, mission: Mission) -> dict[str, Role]:
    """The roles that a mission gives its plot. A part that is not yet drawn gets a placeholder."""
    site, thread = (
        mission.site,
        ctx.records.get(Subject, mission.thread) if mission.thread else None,
    )
    title = thread.name if thread else mission.errand.title
    cast = {
        "place": _place_role(ctx, mission.place),
        "site": Role(name=site.name if site else "", parts={"text": site.text if site else ""}),
        "foe": band_role(mission.foe) if mission.foe else Role(name=""),
        "errand": Role(name=errand_words(mission.sender, title)),
    }
    if mission.sender:
        cast["asker"] = asker_role(mission.sender)
    if villain := ctx.records.get(Subject, mission.against) if mission.against else None:
        named = {"name": villain.name, "sort": "person", "id": villain.id}
        cast["villain"] = Role.model_validate(named | {"tags": ["elsewhere", "fixed"]})
        if mission.foe and mission.foe.name == villain.name:
            cast["foe"] = cast["foe"].model_copy(update=named)
            cast["foe"].parts.pop("pronoun")
    return cast


def describe_parts(ctx: SoloContext, mission: Mission) -> dict[str, tuple[str, str]]:
    """Describe each part of a mission as a short line and a longer detail, by its name."""
    assert mission.site and mission.foe
    risk = threat_of(ctx, mission.foe.band).verdict
    title = " · ".join(filter(None, (mission.sender, mission.errand.title)))
    parts = {
        "errand": (title, mission.errand.text),
        "place": (f"{mission.place}, {count(mission.hexes, 'hex', 'hexes')} off", ""),
        "site": (capital(mission.site.name), mission.site.text),
        "reason": (mission.reason, ""),
        "lore": (mission.lore, ""),
        "foe": (f"{capital(in_words(mission.foe))}, {risk}", mission.foe.text),
    }
    return {name: part for name, part in parts.items() if part[0]}


def propose(
    ctx: SoloContext,
    sender: str,
    errand: Errand | None = None,
    dice: Sequence[Die] = (),
    number: int | None = None,
    *,
    keep_errand: bool = False,
) -> None:
    """Offer a mission: a written plot if one fits, or else one woven round the errand.

    With no errand, one is drawn from the table that serves any sender. In a place that is held or
    besieged, only a plot written for that is offered.
    """
    bare = Mission(sender=sender, errand=errand or some_errand(ctx, sender))
    mission = ctx.announce(PlotQuery(bare, keep_errand)).plotted or bare
    if mission is bare and (front := front_here(ctx)):
        say_no_errand(ctx, front)
        return
    # A plot may bring an asker of its own, and then the sender has nothing to say.
    if mission.sender == sender and not ctx.state.part(MissionState).proposed:
        ctx.announce(Moment("audience", {"asker": asker_role(sender)}))
    if mission is bare:
        fill_parts(ctx, mission)
    offer_mission(ctx, mission, dice, number if mission.errand.title == bare.errand.title else None)


def offer_mission(
    ctx: SoloContext, mission: Mission, dice: Sequence[Die] = (), number: int | None = None
) -> None:
    strike_proposal(ctx, keep=["author"])
    ctx.state.part(MissionState).proposed, errand = mission, mission.errand
    ctx.tell(
        f"{mission.sender} · {errand.title}",
        detail=f"{errand.text} {errand.question}".strip(),
        kind="quest",
        mark="❖",
        dice=dice,
        data={"patron": mission.sender, "number": number},
    )
    tell_parts(ctx, mission)


def tell_parts(ctx: SoloContext, mission: Mission) -> None:
    assert mission.site
    parts = {name: told[0] for name, told in describe_parts(ctx, mission).items()}
    far = f", {count(mission.hexes, 'hex', 'hexes')} off" if mission.hexes else ""
    ctx.tell(
        f"{capital(mission.site.name)} {mission.where}{far}", kind="woven", mark="⌂", data=parts
    )
    if (place := atlas_of(ctx).called(mission.place)) and not mission.plot:
        for front in filter(lambda front: front.is_closed, places.fronts_before(ctx, place, 0)):
            tell_of_front(ctx, front)
    if mission.reason:
        ctx.tell(mission.reason, detail=f"Lore: {mission.lore}", kind="prompt", mark="☞")
    # A written plot brings on its foes when it is ready to.
    if not mission.plot:
        ctx.tell(parts["foe"], kind="prompt", mark="†")
