"""Every game has enough areas that five sites running need share none."""

from collections import Counter
from math import ceil

import pytest

from tests.sites.explorer import is_at_odds
from tor_tui.adventures.dry_run import new_campaign
from tor_tui.adventures.index import episode_index
from tor_tui.adventures.situation import Situation
from tor_tui.campaign.rulebook import rulebook
from tor_tui.engine import driver
from tor_tui.games import GAMES
from tor_tui.sites.model import Site
from tor_tui.sites.tenants import throw_tenant
from tor_tui.sites.throw import part_of
from tor_tui.solo.site_tables import site_tables

SITES = 5


def needed(options, *, most, least):
    """Options are taken in turn. The last site to take one makes do with the least."""
    return most * (ceil(SITES / len(options)) - 1) + least


@pytest.mark.parametrize("game", GAMES)
def test_five_sites_need_share_no_area(game):
    ctx, tables = new_campaign(game, rulebook(game)), site_tables()
    driver.settle(ctx)
    with ctx.scope():
        is_light = Situation(ctx, {}).hero.tone == "light"
        thrown = (throw_tenant(ctx, ctx.rng(), [kind], []) for kind in tables.tenants)
        tenants = list({tenant.kind: tenant for tenant in thrown}.values())
    falls = [fall for fall in tables.falls if (fall in tables.light_falls) == is_light]
    areas = [
        header
        for header in episode_index().by_moment["area"]
        if not (is_light and header.keys.get("tone") == "grave")
    ]
    # A marsh has the fewest kinds of site, so there a kind comes round again soonest.
    sorts = [sort for sort, kind in tables.kinds.items() if "marsh" not in kind.not_on]
    wanted = Counter(
        entrance=SITES,
        heart=SITES,
        room=needed(sorts, most=6, least=1),
        trace=needed(falls, most=3, least=2),
        den=needed(tenants, most=1, least=1),
    )
    builds = [(sort, builder) for sort, kind in tables.kinds.items() for builder in kind.builders]
    # There are more builds than falls or tenants, so each of those has its turn.
    for turn, (sort, builder) in enumerate(builds):
        fall, tenant = falls[turn % len(falls)], tenants[turn % len(tenants)]
        site = Site(id="1", name="", place="", sort=sort, builder=builder, fall=fall, tenant=tenant)
        found = Counter(part_of(header) for header in areas if not is_at_odds(header, site))
        assert not wanted - found, (sort, builder, fall, tenant.kind)
