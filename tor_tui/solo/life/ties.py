"""A hero's ties: whom they love, why their haven is home, and what they have vowed."""

from collections.abc import Iterator
from random import Random
from typing import Annotated

from tor_tui.common import limits
from tor_tui.common.errors import Refusal
from tor_tui.common.model import Model
from tor_tui.common.text import capital, one_line
from tor_tui.content.catalogue import catalogue
from tor_tui.engine.commands import answer
from tor_tui.engine.driver import Settled
from tor_tui.engine.params import Args, Text
from tor_tui.engine.procedure import Ask, Done, Procedure, Step
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Offer, Rank
from tor_tui.engine.state import Part
from tor_tui.solo.creation.guided import Guided
from tor_tui.solo.memory.memories import memories_by_word, remember, tell_and_remember
from tor_tui.solo.memory.people.lookup import find_or_make
from tor_tui.solo.memory.people.strangers import folk_named, introduce, invent
from tor_tui.solo.memory.subjects import Memory, Subject, as_name, is_name, subject_named
from tor_tui.solo.memory.threads import ThreadClosed, open_thread
from tor_tui.solo.missions.state import MissionState
from tor_tui.solo.moments import HeroQuery, Moment, narrator
from tor_tui.solo.state import SoloContext
from tor_tui.solo.writing.annal import record_deed
from tor_tui.solo.writing.scenes import AdventureBegan, Passage, unless_writing
from tor_tui.world.places import place_in_sentence

rules = Rules()

_PROPOSALS = 3
_OWN_WORDS = {
    "loves": "Someone else: a name, and what they are to you",
    "home": "A reason of your own",
    "vowed": "A vow of your own",
}


class Proposal(Model):
    """A suggested answer to one of the `/ties` questions.

    `folks` limits it to heroes of those folks, and `pronoun` is that of a loved one.
    """

    label: str
    text: str
    pronoun: str = ""
    folks: list[str] = []


class TiesOffer(Part):
    """The state of the offer of `/ties`, which each hero gets once."""

    saved_as = "ties offer"

    offered_to: list[int] = []
    # The hero for whom it stands.
    hero: int | None = None
    is_creating: bool = False
    # The first entry of the line that finished a hero. Until the next line, the offer comes first.
    made_at: int | None = None


class Proposals(Model):
    loves: list[Proposal]
    home: list[Proposal]
    vowed: list[Proposal]


class Answer(Args):
    text: Annotated[str, Text("NUMBER|WORDS", most=limits.TITLE)] = ""


def _home(ctx: SoloContext) -> str:
    return ctx.announce(HeroQuery()).haven or ctx.state.place


def _folk(ctx: SoloContext) -> str:
    words = ctx.announce(HeroQuery()).culture.replace(",", " ").split()
    return next(filter(None, map(folk_named, words)), "")


def _rng(ctx: SoloContext, key: str) -> Random:
    """A seeded generator, so that the proposals stay the same and use none of the game's dice."""
    return Random(f"{ctx.state.seed}:ties:{ctx.state.acting}:{key}")


def _proposals(ctx: SoloContext, word: str) -> list[Proposal]:
    """The suggested answers to one question, with those written for the hero's folk first."""
    table: list[Proposal] = getattr(catalogue().table("solo/ties", Proposals), word)
    folk = _folk(ctx)
    fitting = [one for one in table if not one.folks or folk in one.folks]
    _rng(ctx, word).shuffle(fitting)
    return sorted(fitting, key=lambda one: not one.folks)[:_PROPOSALS]


def _loved_ones(ctx: SoloContext) -> dict[str, Subject]:
    """The person for each proposal's label. They are invented together, so that none is alike."""
    people: dict[str, Subject] = {}
    folk, home = _folk(ctx), _home(ctx)
    for one in _proposals(ctx, "loves"):
        rng, others = _rng(ctx, one.label), [person.name for person in people.values()]
        people[one.label] = invent(
            ctx, rng, folk=folk, pronoun=one.pronoun, home=home, beside=others
        )
    return people


def _tell(ctx: SoloContext, text: str) -> None:
    ctx.tell(text, kind="author", mark="", data={"passage": "Ties", "asides": []})


def _love(ctx: SoloContext, given: Proposal | str) -> None:
    if isinstance(given, str):
        name, _, tie = map(str.strip, given.partition(","))
        person = find_or_make(ctx, name, ["person"], "person")
        if person.sort != "person":
            raise Refusal(f"{person.name} is not a person.")
    else:
        person, tie = introduce(ctx, _loved_ones(ctx)[given.label]), given.label
        person.note = given.text
        _tell(ctx, f"{person.name} is {tie}. {given.text}")
    person.mark, person.tie = "friend", tie or person.tie
    person.home = person.home or _home(ctx)
    ctx.records.put(person)
    tell_and_remember(ctx, "loves", [person])


def _call_home(ctx: SoloContext, given: Proposal | str) -> None:
    place = find_or_make(ctx, _home(ctx), ["place"], "place")
    reason = given if isinstance(given, str) else given.text
    if isinstance(given, Proposal):
        _tell(ctx, f"{capital(place_in_sentence(place.name))} is home. {reason}")
    place.note = f"{place.note}\n\n{reason}".strip()
    ctx.records.put(place)
    tell_and_remember(ctx, "home", [place])


def _vow(ctx: SoloContext, given: Proposal | str) -> None:
    name, note = (as_name(given), "") if isinstance(given, str) else (given.label, given.text)
    if note:
        _tell(ctx, note)
    known = subject_named(ctx, name, "thread")
    thread = known if known and known.open else open_thread(ctx, name, "promise", note=note)
    record_deed(ctx, f"{ctx.state.hero.name} has made a vow: “{name.rstrip('.')}.”")
    remember(ctx, "vowed", [thread.id])


_MAKE = {"loves": _love, "home": _call_home, "vowed": _vow}


@rules.procedure
class Ties(Procedure):
    """Asks the three `/ties` questions.

    Each pause is named for the memory that its answer writes.
    """

    saved_as = "ties"
    pauses = tuple(_MAKE)
    doing = "ties"
    guided = True

    def start(self, ctx: SoloContext) -> Step:
        return Ask(self.pauses[0])

    def question(self, ctx: SoloContext) -> str:
        name = ctx.state.hero.name
        if self.at == "home":
            return f"Why is {place_in_sentence(_home(ctx))} home to {name}?"
        return f"Whom does {name} love?" if self.at == "loves" else f"What has {name} vowed?"

    def offers(self, ctx: SoloContext) -> Iterator[Offer]:
        assert self.at
        people = _loved_ones(ctx) if self.at == "loves" else {}
        for one in _proposals(ctx, self.at):
            label = f"{people[one.label].name}, {one.label}" if people else one.label
            yield Offer(label, f"/choose {one.label}", detail=one.text)
        yield Offer("Leave it unsaid", "/choose none", detail="/ties asks again, at any time.")
        yield Offer(_OWN_WORDS[self.at], "/choose ", draft=True)

    @answer("choose", *_MAKE)
    def choose(self, ctx: SoloContext, args: Answer) -> Step:
        """Answer in your own words, or by a proposal's number. Alone, it takes the first."""
        assert self.at
        text, proposals = one_line(args.text) or "1", _proposals(ctx, self.at)
        known_answers = {str(number): one for number, one in enumerate(proposals, 1)}
        known_answers |= {one.label: one for one in proposals}
        if text.isdigit() and text not in known_answers:
            raise Refusal(f"Give a number from 1 to {len(proposals)}, or words of your own.")
        if text.lower() != "none":
            _MAKE[self.at](ctx, known_answers.get(text, text))
        left = self.pauses[self.pauses.index(self.at) + 1 :]
        # A place that is called by a sign alone cannot be remembered, so it is not asked about.
        left = tuple(pause for pause in left if pause != "home" or is_name(_home(ctx)))
        return Ask(left[0]) if left else Done()

    @answer("write", *_MAKE, anytime=True)
    def typed(self, ctx: SoloContext, args: Passage) -> Step:
        """Answer in your own words."""
        limits.within(len(args.text), limits.TITLE, "characters for an answer")
        return self.choose(ctx, Answer(text=args.text))


def _busy(ctx: SoloContext) -> str | None:
    return "Finish what is under way first, or /abandon it." if ctx.state.stack else None


@rules.command("ties", private=True, unless=_busy)
def ties(ctx: SoloContext) -> Procedure:
    """Say whom the hero loves, why their haven is home and what they have vowed.

    The answers become a person, a place and a thread, which the world's stories then use.
    """
    _offer_once(ctx)
    ctx.state.part(TiesOffer).hero = None
    return Ties()


def _offer_once(ctx: SoloContext) -> None:
    offer, hero = ctx.state.part(TiesOffer), ctx.state.acting
    if hero not in offer.offered_to:
        offer.offered_to, offer.hero = [*offer.offered_to, hero], hero


@rules.on(Moment)
def _offer_at_first_rest(ctx: SoloContext, moment: Moment) -> None:
    """Offer `/ties` at a hero's first long rest, unless it has been offered already.

    A ready-made hero is not asked at the start, where the story should come first.
    """
    if moment.when in ("rest", "yule") and narrator(ctx) != "silent":
        _offer_once(ctx)


@rules.on(Settled)
def _watch(ctx: SoloContext, _: Settled) -> None:
    is_creating = ctx.running(Guided) is not None  # type: ignore[type-abstract]
    if not (is_creating or TiesOffer.saved_as in ctx.state.parts):
        return
    offer, line = ctx.state.part(TiesOffer), ctx.past.next_entry
    if offer.is_creating and not is_creating and ctx.entries:
        _offer_once(ctx)
        offer.made_at = line
    elif ctx.entries and offer.made_at != line:
        is_writing = not ctx.state.stack and any(entry.kind == "prose" for entry in ctx.entries)
        if offer.made_at is not None or is_writing or ctx.state.part(Memory).mission:
            offer.hero = offer.made_at = None
    offer.is_creating = is_creating


@rules.on(AdventureBegan)
def _let_go_by(ctx: SoloContext, _: AdventureBegan) -> None:
    if TiesOffer.saved_as in ctx.state.parts:
        ctx.state.part(TiesOffer).hero = None


@rules.offers
def _offer(ctx: SoloContext) -> Iterator[Offer]:
    offer = ctx.state.part(TiesOffer) if TiesOffer.saved_as in ctx.state.parts else None
    if offer and offer.hero == ctx.state.acting and not ctx.state.part(MissionState).proposed:
        rank = unless_writing(ctx, Rank.LEAD) if offer.made_at is None else Rank.STEP
        detail = "Three questions, if you like: a loved one, a home and a vow."
        yield Offer("Say what you hold dear", "/ties", rank, detail=detail)


@rules.on(ThreadClosed)
def _keep_vow(ctx: SoloContext, closed: ThreadClosed) -> None:
    if closed.fulfilled and closed.thread.mark in ("", "promise"):
        vows = memories_by_word(ctx).get("vowed", {}).values()
        if any(closed.thread.id in vow["about"] for vow in vows):
            remember(ctx, "kept-vow", [closed.thread.id])
