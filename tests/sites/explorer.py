"""A bot that explores thrown sites and says what was wrong. It skips the save and the view."""

import random
import re
from collections import Counter

from tor_tui.adventures.dry_run import new_campaign
from tor_tui.adventures.index import episode_index
from tor_tui.campaign.rulebook import rulebook
from tor_tui.engine import driver
from tor_tui.engine.offers import offers
from tor_tui.sites.model import known_sites, visit_of
from tor_tui.solo.site_tables import site_tables

PLACES = ("Weathertop", "Fornost", "Rivendell", "Dale", "Tharbad", "Rhosgobel")
MOST_LINES = 400


def explore_sites(game, seed, sites):
    """Explore the first of them by first choices alone, and the others high and low."""
    ctx, rng = new_campaign(game, rulebook(game)), random.Random(seed)
    ctx.state.seed = seed
    driver.settle(ctx)
    fresh_heroes, texts = [hero.model_copy(deep=True) for hero in ctx.state.heroes], Counter()
    for number in range(sites):
        if game != "fast-play":
            driver.run(ctx, f"/set place {rng.choice(PLACES)}")
        ctx.state.heroes = [hero.model_copy(deep=True) for hero in fresh_heroes]
        first_entry = len(ctx.entries)
        driver.run(ctx, "/explore new")
        yield from _play(ctx, rng if number % 2 else None)
        site, entries = known_sites(ctx)[-1], ctx.entries[first_entry:]
        yield from _flaws(site)
        for entry in entries:
            if entry.kind == "passed_over" or re.search(r"\{\w+", entry.text):
                yield f"{entry.text} ({entry.detail})"
        texts.update(area.source for area in site.areas)
    if sites <= 5:
        yield from (f"{source} came in {n} sites" for source, n in texts.items() if n > 1)


def _play(ctx, rng):
    for _ in range(MOST_LINES):
        if not (visit := visit_of(ctx)):
            break
        found = [offer.line for offer in offers(ctx) if not offer.draft]
        if ctx.state.stack and not ctx.innermost.doing:
            line = found[0]
        elif ctx.state.stack:
            # How a fight goes is no matter here, and a hero who dies explores no more.
            line = "/abandon"
        else:
            line = _wandering(visit, found, rng) if rng else found[0]
        driver.run(ctx, line)
    else:
        yield f"no way out was found in {MOST_LINES} lines"
    if not (rng or known_sites(ctx)[-1].is_explored):
        yield "first choices did not reach the heart"


def _wandering(visit, found, rng):
    if choices := [line for line in found if re.fullmatch(r"/choose \d+", line)]:
        return rng.choice(choices)
    site = visit.site
    unseen = [site.areas[at].name for at in site.known if site.areas[at].seen is None]
    return f"/go {rng.choice(unseen)}" if unseen else "/go out"


def _flaws(site):
    size, links = (
        len(site.areas),
        {frozenset((a, b)) for a, x in enumerate(site.areas) for b in x.exits},
    )
    if not 5 <= size <= 12:
        yield f"a site had {size} areas"
    if len(site.ways_from(0, range(size))) < size:
        yield "an area could not be reached"
    shortcut = {frozenset((0, site.heart))}
    if len(links - shortcut) < size:
        yield "a site had no loop"
    if site.asked != (shortcut <= links):
        yield "the shortcut was not opened at the heart, and only there"
    parts = Counter(area.part for area in site.areas)
    if (parts["entrance"], parts["heart"], parts["den"]) != (1, 1, 1) or parts["trace"] < 2:
        yield f"a site lacked a part: {dict(parts)}"
    for area in site.areas:
        if is_at_odds(episode_index().by_id[area.source], site):
            yield f"{area.name} was at odds with a {site.sort} of {site.builder}"


def is_at_odds(header, site):
    """Reads the front matter by itself, so as not to lean on the code that chose the area."""
    facts = {
        "site": {site.sort, *site_tables().kinds[site.sort].tags},
        "builder": {site.builder},
        "fall": {site.fall},
        "tenant": {site.tenant.kind},
    }
    for key, wanted in (("if", True), ("unless", False)):
        for condition in header.items(key):
            if found := re.fullmatch(r"(site|builder|fall|tenant) is (not )?(.+)", condition):
                holds = not facts[found[1]].isdisjoint(found[3].split(" or "))
                if holds != (wanted != bool(found[2])):
                    return True
    return False
