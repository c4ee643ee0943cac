"""Patrons: the hero meets one at the Patron's home, and is then sent on errands by them."""

from collections.abc import Iterator

from tor_tui.common.errors import Refusal
from tor_tui.common.model import Model
from tor_tui.common.text import name_key
from tor_tui.content.catalogue import catalogue
from tor_tui.content.kinds import Kind
from tor_tui.content.references import EntryName
from tor_tui.content.toml_files import Invalid
from tor_tui.engine.rules import Rules
from tor_tui.engine.settings import Setting
from tor_tui.games.first_edition.state import FirstEditionContext
from tor_tui.solo.canon import News
from tor_tui.solo.memory.people.about import FateChanged
from tor_tui.solo.memory.subjects import as_name, make_subject, subject_named
from tor_tui.solo.missions.pack_errands import checked_errands
from tor_tui.solo.missions.state import draw, drawn_lately
from tor_tui.solo.missions.tables import Errand
from tor_tui.solo.missions.without_patron import ErrandQuery
from tor_tui.solo.moments import HeroQuery
from tor_tui.solo.writing.annal import record_deed
from tor_tui.world.calendar import year_of
from tor_tui.world.places import place_in_sentence

rules = Rules()


class Patron(Model):
    home: str = ""
    until: int | None = None
    meeting: str
    errands: list[Errand]


class Patrons(Model):
    patrons: dict[str, Patron]


class PackPatron(Patron):
    name: EntryName
    errands: list[Errand] = []


def _shipped() -> dict[str, Patron]:
    return catalogue().table("first_edition/patrons", Patrons).patrons


class PatronKind(Kind[PackPatron]):
    folder, section, noun, model, files = "first_edition", "patrons", "Patron", PackPatron, ()

    def id_of(self, entry: PackPatron) -> str:
        return entry.name

    def check(self, entry: PackPatron) -> PackPatron:
        if name_key(entry.name) in map(name_key, _shipped()):
            raise Invalid(f"another Patron already has the name “{entry.name}”.", "name")
        return entry.model_copy(update={"errands": checked_errands(entry.errands, "errands")})


PATRONS = PatronKind()


def patrons() -> dict[str, Patron]:
    return _shipped() | {patron.name: patron for patron in catalogue().entries(PATRONS).added()}


def _is_gone(ctx: FirstEditionContext, name: str) -> bool:
    until = patrons()[name].until if name in patrons() else None
    return bool(until and year_of(ctx.state.day) > until and ctx.state.part(News).canon)


def patron_of(ctx: FirstEditionContext) -> str:
    name = ctx.state.patron
    return "" if not name or _is_gone(ctx, name) else name


def patrons_here(ctx: FirstEditionContext) -> list[str]:
    """The Patrons who can be met here: those who live here, then those with no fixed home."""
    living = [name for name in patrons() if not _is_gone(ctx, name)]
    return [name for at in (ctx.state.place, "") for name in living if patrons()[name].home == at]


def _named(typed: str) -> str:
    """Resolve typed text to a Patron's name, ignoring titles. An unknown name is kept."""
    found = (name for name in patrons() if f" {name_key(name)} " in f" {name_key(typed)} ")
    return max(found, key=len, default=None) or as_name(typed)


def meet_patron(ctx: FirstEditionContext, typed: str) -> None:
    name, here = _named(typed), ctx.state.place
    person, known = subject_named(ctx, name, "person"), patrons().get(name)
    if _is_gone(ctx, name) or (person and (person.sort, person.fate) != ("person", "alive")):
        raise Refusal(f"{name} is not to be met.")
    home = (person.home if person else "") or (known.home if known else here)
    if home not in ("", here):
        raise Refusal(
            f"{name} is met at home, at {place_in_sentence(home)}. Spend a Fellowship phase there."
        )
    person = person or make_subject(ctx, name, "person", "friend")
    person.home = home
    ctx.records.put(person)
    is_new, ctx.state.patron = person.name != ctx.state.patron, person.name
    if known and is_new:
        ctx.tell(known.meeting, kind="prompt", mark="❧")
    deed = "finds a Patron in" if is_new else "takes counsel with"
    record_deed(ctx, f"{ctx.state.hero.name} {deed} {person.name}.")


@rules.on(HeroQuery)
def _name_patron(ctx: FirstEditionContext, query: HeroQuery) -> None:
    query.patron = patron_of(ctx)


@rules.on(ErrandQuery)
def _give_errand(ctx: FirstEditionContext, query: ErrandQuery) -> None:
    """Supply one of the Patron's own errands that has not been drawn lately.

    If none is left, the query stays unanswered and the common tables supply an errand.
    """
    known = patrons().get(query.sender)
    if fresh := [e for e in (known.errands if known else ()) if not drawn_lately(ctx, e.title)]:
        query.errand = draw(ctx, fresh, lambda errand: f"offered: {errand.title}")


@rules.on(FateChanged)
def _lose_patron(ctx: FirstEditionContext, changed: FateChanged) -> None:
    if changed.person.name == ctx.state.patron and changed.person.fate != "alive":
        ctx.state.patron = ""


@rules.settings
def _settings(ctx: FirstEditionContext) -> Iterator[Setting]:
    def put(typed: str) -> None:
        ctx.state.patron = "" if typed.lower() == "none" else _named(typed)

    yield Setting("patron", ctx.state.patron, put, patrons())
