"""Generating a random site: its kind, builder, fall and tenant, and areas that suit them."""

from collections.abc import Iterable, Sequence
from random import Random

from tor_tui.adventures.choosing import Chooser, Fit
from tor_tui.adventures.situation import Situation
from tor_tui.adventures.syntax.script import Header
from tor_tui.common.errors import Refusal
from tor_tui.common.text import name_key
from tor_tui.sites.layout import FEWEST, MOST, throw_layout
from tor_tui.sites.model import Area, Site
from tor_tui.sites.occasion import occasion_of
from tor_tui.sites.tenants import throw_tenant
from tor_tui.solo.memory.subjects import ids_by_name, key_of
from tor_tui.solo.site_tables import builder_named_in, kind_named_in, site_tables
from tor_tui.solo.state import SoloContext

_PARTS = ("entrance", "room", "trace", "den", "heart", "meeting", "reckoning")
# What lies between the entrance and the heart. A smaller site has the first few, and the way to
# the heart goes through the first of those.
_BETWEEN = ("trace", "room", "den", "trace", "room", "room", "trace", "room", "room", "room")
# A site whose tenant has been gone this long has another.
_DAYS_TO_A_NEW_TENANT = 2 * 365


def part_of(header: Header) -> str:
    """An area that names no part is a room."""
    return next((part for part in header.names("kind") if part in _PARTS), "room")


def _least_lately(options: Iterable[str], used: Sequence[str], rng: Random) -> list[str]:
    """Those that were never used, in any order, and then the others, the longest ago first."""
    last = {option: turn for turn, option in enumerate(used)}
    return sorted(options, key=lambda option: (last.get(option, -1), rng.random()))


def throw_site(
    ctx: SoloContext, site: Site, earlier: Sequence[Site], sort: str = "", tenant: str = ""
) -> None:
    """Fill in a new site. A name that it already has may settle its kind and its builder."""
    tables, rng, situation = site_tables(), ctx.rng(), Situation(ctx, {})
    lands = (land for land in ("Gondor", "Wilderland") if situation.holds(f"in {land}", {}))
    country = next(lands, "Eriador")

    def native(key: str) -> list[str]:
        return [one for one in tables.kinds[key].builders if country in tables.builders[one].called]

    ground = {*ctx.state.terrain}
    sorts = [
        key for key, kind in tables.kinds.items() if native(key) and ground.isdisjoint(kind.not_on)
    ]
    site.sort = (
        sort or kind_named_in(site.name) or _least_lately(sorts, [s.sort for s in earlier], rng)[0]
    )
    builders = native(site.sort) or tables.kinds[site.sort].builders
    site.builder = (
        builder_named_in(site.name) or _least_lately(builders, [s.builder for s in earlier], rng)[0]
    )
    called = tables.builders[site.builder].called
    site.builders = called.get(country) or called["Eriador"]
    is_light = situation.hero.tone == "light"
    falls = [fall for fall in tables.falls if (fall in tables.light_falls) == is_light]
    site.fall = _least_lately(falls, [s.fall for s in earlier], rng)[0]
    site.name = site.name or _throw_name(ctx, site, earlier, rng)
    site.tenant = throw_tenant(
        ctx, rng, [*filter(None, [tenant]), *_tenants(earlier, rng)], earlier
    )
    _throw_areas(_Picker(ctx, site, earlier), site, rng)


def _tenants(sites: Sequence[Site], rng: Random) -> list[str]:
    return _least_lately(site_tables().tenants, [s.tenant.kind for s in sites if s.tenant], rng)


def _throw_name(ctx: SoloContext, site: Site, earlier: Sequence[Site], rng: Random) -> str:
    tables = site_tables()
    taken = {*ids_by_name(ctx, "person", "place", "thing"), *(key_of(s.name) for s in earlier)}
    forms, nouns = tables.builders[site.builder].names, tables.kinds[site.sort].nouns
    names = [form.format(noun) for form in forms for noun in nouns]
    free = [name for name in names if key_of(name) not in taken]
    return rng.choice(free) if free else f"{rng.choice(names)} {site.id}"


class _Picker:
    """Picks areas for one site: first those that no other site has, then the longest unused."""

    def __init__(self, ctx: SoloContext, site: Site, earlier: Sequence[Site]) -> None:
        self._chooser = Chooser(ctx, occasion_of(site))
        self._used = {area.source: n for n, other in enumerate(earlier) for area in other.areas}
        self._names = {name_key(area.name) for area in site.areas}

    def fits(self, area: Area) -> bool:
        header = self._chooser.index.by_id.get(area.source)
        return header is not None and not isinstance(self._chooser.cast(header), str)

    def fresh(self, part: str) -> Area | None:
        return self._first(part, -1)

    def any(self, part: str) -> Area | None:
        turns = (-1, *sorted({*self._used.values()}))
        return next(filter(None, (self._first(part, turn) for turn in turns)), None)

    def _first(self, part: str, turn: int) -> Area | None:
        fit = self._chooser.first(
            lambda header: (
                self._used.get(header.id, -1) == turn
                and part_of(header) == part
                and name_key(header.title) not in self._names
            )
        )
        return self._area(fit, part) if fit else None

    def _area(self, fit: Fit, part: str) -> Area:
        header, given = fit.script.header, self._chooser.occasion.cast
        self._names.add(name_key(header.title))
        cast = {name: role for name, role in fit.casting.cast.items() if name not in given}
        return Area(name=header.title, cell=(0, 0), part=part, source=header.id, cast=cast)


def _throw_areas(picker: _Picker, site: Site, rng: Random) -> None:
    entrance, heart = picker.any("entrance"), picker.any("heart")
    between: list[Area] = []
    for part in _BETWEEN[: rng.randint(FEWEST + 1, MOST) - 2]:
        # A site is made smaller sooner than have a room that another has.
        is_needed = len(between) < FEWEST - 2
        if area := picker.any(part) or picker.any("room") if is_needed else picker.fresh(part):
            between.append(area)
    if not (entrance and heart and len(between) >= FEWEST - 2):
        raise Refusal(f"Too few areas fit a {site.sort} here. Try another kind of site.")
    layout = throw_layout(len(between) + 2, rng)
    on_the_way = between[: len(layout.route) - 2]
    aside = between[len(on_the_way) :]
    # The den tends to lie deep.
    on_the_way.sort(key=lambda area: rng.random() + (area.part == "den") / 2)
    rng.shuffle(aside)
    site.areas, site.heart = [entrance, *on_the_way, heart, *aside], len(on_the_way) + 1
    cells = [*layout.route, *layout.others]
    for area, cell in zip(site.areas, cells, strict=True):
        area.cell = cell
    for one, other in layout.links:
        site.link(cells.index(one), cells.index(other))


def take_new_tenant(ctx: SoloContext, site: Site, sites: Sequence[Site]) -> bool:
    """If the site has stood empty long enough, someone else moves in. Returns whether so."""
    old = site.tenant
    if not old or old.left is None or ctx.state.day - old.left < _DAYS_TO_A_NEW_TENANT:
        return False
    rng = ctx.rng()
    site.tenant = throw_tenant(ctx, rng, [k for k in _tenants(sites, rng) if k != old.kind], sites)
    picker = _Picker(ctx, site, sites)
    for at, area in enumerate(site.areas):
        if area.source and not picker.fits(area) and (new := picker.any(area.part)):
            kept = {key: getattr(area, key) for key in ("cell", "exits", "seen", "number")}
            site.areas[at] = new.model_copy(update=kept)
    return True
