"""Bands of foes for missions and episodes, measured against the hero."""

from random import Random

from tor_tui.common.errors import Refusal
from tor_tui.solo.missions.state import FoesQuery, Opposition, ThreatQuery
from tor_tui.solo.moments import Role
from tor_tui.solo.state import SoloContext
from tor_tui.solo.travel.position import atlas_of
from tor_tui.solo.writing.sentences import band_in_sentence

# Each strength, as a share of the most that the hero can face and expect to walk away from.
STRENGTHS = {"weak": 0.5, "fair": 0.85, "strong": 1.25, "dire": 2.0}
# An author's word for a kind of foe, and the bestiaries' word.
KINDS = {"foes": "", "ruffians": "Evil Men"} | {
    kind.lower(): kind for kind in ("Orcs", "Wolves", "Spiders", "Trolls", "Undead")
}
# Bands whose strengths differ by less than this are all candidates.
_LEEWAY = 0.25
_FOREIGN_PEOPLES = ("Corsair", "Númenórean", "Southerner", "Southron")


def in_words(foe: Opposition) -> str:
    return band_in_sentence(foe.name)


def is_many(foe: Opposition) -> bool:
    return foe.name[:1].isdigit() or " and " in foe.name


def band_role(foe: Opposition) -> Role:
    kinds = [word for word, kind in KINDS.items() if kind and kind == foe.kind]
    states = {"many": is_many(foe), "speaking": foe.speaks}
    tags = [*kinds, *(tag for tag, holds in states.items() if holds)]
    parts = {
        "band": foe.band,
        "text": foe.text,
        "pronoun": "he" if foe.kind == "Evil Men" else "it",
    }
    return Role(name=in_words(foe), sort="band", tags=tags, parts=parts)


def threat_of(ctx: SoloContext, band: str) -> ThreatQuery:
    try:
        return ctx.announce(ThreatQuery(band))
    except Refusal:
        return ThreatQuery(band)


def is_too_strong(ctx: SoloContext, band: str) -> bool:
    return threat_of(ctx, band).too_strong


def _is_foreign(foe: Opposition) -> bool:
    return any(people in foe.name for people in _FOREIGN_PEOPLES)


def find_band(
    ctx: SoloContext,
    strength: str,
    kind: str,
    rng: Random,
    *,
    single: bool = False,
    at: str = "",
) -> Opposition | None:
    """Pick a band of foes near this strength: of `kind` if given, or else any that live there.

    They are met `at` a place, or else where the hero is. A `single` one gives its scores to a
    person, who has a folk already, so it is of no foreign people.
    """
    share, land, tags = STRENGTHS[strength], ctx.state.land, {*ctx.state.terrain}
    if at not in ("", ctx.state.place) and (place := atlas_of(ctx).called(at)):
        ground = atlas_of(ctx).ground(place.hex)
        land, tags = ground.land, {ground.cover, place.kind}
    query = FoesQuery(land, tags, kind=kind, share=0 if single else share)
    found = [foe for foe in ctx.announce(query).found if not kind or foe.kind == kind]
    found = [foe for foe in found if not (single and (is_many(foe) or _is_foreign(foe)))]

    # Weak foes should not be nearly a fair match, nor fair ones more than a match.
    ceiling = min(share + _LEEWAY, 1) if share < 1 else float("inf")

    def unfitness(foe: Opposition) -> tuple[bool, float]:
        threat = ctx.announce(ThreatQuery(foe.band))
        return threat.share > ceiling, abs(threat.share - share) + _LEEWAY * rng.random()

    return min(found, key=unfitness, default=None)
