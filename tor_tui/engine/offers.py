"""Gathering, ordering and folding the offers that the player is shown as choices."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from tor_tui.common.errors import Incomplete, Refusal
from tor_tui.engine.context import Context
from tor_tui.engine.parser import as_command, parse, split_faces
from tor_tui.engine.shapes import Action, Offer, Rank
from tor_tui.engine.state import StandingOffer

# Optional offers are folded once this many choices are in view.
IN_VIEW = 5
_MORE = "More"
_IDLE_ONLY = (Rank.LEAD, Rank.ONWARD, Rank.NATURAL)


@dataclass
class HelplessQuery:
    """Asks why the hero cannot act, if that is so, and which commands can still help."""

    reason: str | None = None
    helps: Sequence[str] = ()


def helpless(ctx: Context[Any]) -> str | None:
    """Why the player cannot have the hero begin something new. An author's line still can."""
    return None if ctx.scripted else ctx.announce(HelplessQuery()).reason


def _within_reach(ctx: Context[Any], found: list[Offer]) -> list[Offer]:
    """For a hero who cannot act, keep only what helps, and what works at any time, like asking."""
    query = ctx.announce(HelplessQuery())
    if not query.reason:
        return found
    commands = (ctx.rules.find(ctx, as_command(offer.line)[0]) for offer in found)
    return [
        offer
        for offer, command in zip(found, commands, strict=True)
        if command.anytime or command.name in query.helps
    ]


def _spending_later(legal: list[Offer]) -> list[Offer]:
    """Move offers that spend experience out of first place, without splitting those that lead."""
    first = next((n for n, offer in enumerate(legal) if not offer.spends), 0)
    end = first + 1
    while end < len(legal) and legal[first].rank is legal[end].rank is Rank.LEAD:
        end += 1
    return [*legal[first:end], *legal[:first], *legal[end:]]


def _as_offer(standing: StandingOffer) -> Offer:
    if standing.line.endswith(": "):
        # It waits for the player's words, so it is a draft, and comes early among them.
        return Offer(standing.label, standing.line, Rank.STEP, draft=True)
    rank = Rank.EXTRA if standing.group else Rank.OPTIONAL
    return Offer(standing.label, standing.line, rank, group=standing.group)


def _if_legal(ctx: Context[Any], offer: Offer) -> Offer | None:
    """The offer, or None if its line would be refused. One that lacks words becomes a draft."""
    name, rest = as_command(offer.line)
    command = ctx.rules.find(ctx, name)
    if command.why_not(ctx):
        return None
    if command.check is None or (offer.draft and not rest):
        return offer
    try:
        args = parse(ctx, command, split_faces(ctx, command, rest)[0])
        command.apply(command.check, ctx, args)
    except Incomplete:
        return replace(offer, line=f"{offer.line.rstrip()} ", draft=True)
    except Refusal:
        return None
    return offer


def legal_offers(ctx: Context[Any], found: Iterable[Offer]) -> list[Offer]:
    """Drop the offers that their commands would refuse, so that no provider has to ask."""
    with ctx.scope():
        return [legal for offer in found if (legal := _if_legal(ctx, offer))]


def legal_actions(ctx: Context[Any], lines: Mapping[str, str]) -> list[Action]:
    """A panel's rows for those of these lines, given by label, that would not be refused."""
    found = (Offer(label, line, draft=line.endswith(" ")) for label, line in lines.items())
    return [Action(offer.label, line=offer.line) for offer in legal_offers(ctx, found)]


def offers(ctx: Context[Any]) -> list[Offer]:
    """Every legal offer, the natural next step first and drafts last."""
    frame = ctx.innermost
    if frame and frame.wait and frame.wait.dice:
        return [Offer("Let the program throw", "="), Offer("Type the faces", "= ", draft=True)]
    others = [*map(_as_offer, ctx.state.standing), *ctx.rules.offers.gather(ctx)]
    found = [*(frame.offers(ctx) if frame else ()), *_within_reach(ctx, others)]
    on_a_path = any(offer.rank is Rank.PATH for offer in found)
    if frame or on_a_path:
        found = [offer for offer in found if offer.rank not in _IDLE_ONLY]
    by_line: dict[str, Offer] = {}
    for offer in sorted(legal_offers(ctx, found), key=lambda offer: (offer.draft, offer.rank)):
        command = ctx.rules.find(ctx, as_command(offer.line)[0])
        if on_a_path and offer.draft and not (command.anytime or command.preview):
            # An adventure brings its own fights and councils; asking and rolling are enough.
            continue
        by_line.setdefault(offer.line, offer)
    for standing in ctx.state.standing:
        # A line that is always on offer keeps its place, and says why it matters now.
        if (usual := by_line.get(standing.line)) and usual.rank > Rank.BOOST:
            by_line[standing.line] = replace(usual, label=standing.label)
    legal = _spending_later(list(by_line.values()))
    # The guide is a list with room for every choice.
    return legal if frame and frame.guided else sorted(_with_folds(legal), key=_fold_order)


def _with_folds(legal: Sequence[Offer]) -> Iterator[Offer]:
    """Mark the offers that the screen collapses into groups.

    These are those that only improve a roll, the extras, and optional ones that would crowd the
    rest.
    """
    in_view: list[Offer] = []
    # An offer that gives way leaves its room empty, or the next optional one would crowd in.
    room = IN_VIEW
    for offer in legal:
        if offer.draft or not in_view:
            group = ""
        elif offer.rank is Rank.BOOST or any(_improves(offer, roll) for roll in in_view):
            group = "Better odds"
        elif offer.rank is Rank.EXTRA:
            group = offer.group
        elif offer.gives_way and any(other.in_plot for other in in_view):
            group, room = _MORE, room - 1
        else:
            group = _MORE if offer.rank >= Rank.NATURAL and len(in_view) >= room else ""
        if group:
            yield replace(offer, folded=True, group=group)
        else:
            in_view.append(offer)
            yield offer


def _fold_order(offer: Offer) -> tuple[bool, bool, bool]:
    """A sort key that makes “More” one run, after the choices in view and before the extras."""
    return offer.draft, offer.folded and offer.rank is Rank.EXTRA, offer.group == _MORE


def _improves(offer: Offer, roll: Offer) -> bool:
    """Whether `offer` is the line of `roll` with options added, at no worse a chance."""
    if offer.chance is None or roll.chance is None or not offer.line.startswith(f"{roll.line} "):
        return False
    # A number after a command picks another target, and is no option.
    return offer.chance >= roll.chance and not offer.line[len(roll.line) + 1].isdigit()
