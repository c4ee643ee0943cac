"""Revelation episodes, which occur when Eye Awareness reaches the Hunt threshold."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from tor_tui.common.text import name_key
from tor_tui.engine.dice import Dice, Faces, dice_to_show
from tor_tui.engine.driver import Settled
from tor_tui.engine.entry import Fact
from tor_tui.engine.params import Args, Text
from tor_tui.engine.procedure import Done, Procedure, Step, Throw, continuation
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Offer, Rank, Tone
from tor_tui.engine.state import Part
from tor_tui.solo.canon import has_sauron_fallen
from tor_tui.solo.eye.awareness import reset_eye, revelation_due
from tor_tui.solo.omens import Foretold, Omen, omens
from tor_tui.solo.state import SoloContext, exact_whereabouts, in_a_fight
from tor_tui.solo.writing.annal import record_deed

rules = Rules()


class Warned(Part):
    saved_as = "revelation warning"

    due: bool = False


@dataclass(frozen=True)
class Revealed:
    """Announced after a Revelation episode.

    `due` means that the Hunt threshold was reached, and `offstage` that the hero did not see it.
    """

    omen: Omen
    due: bool
    offstage: bool


class Episode(Fact):
    kind = "revelation"
    mark = "◉"

    episode: str
    told: str
    offstage: bool

    def as_text(self) -> str:
        return f"Revelation{', far from the hero' if self.offstage else ''} · {self.episode}"

    def as_detail(self) -> str:
        return self.told

    def tone(self) -> Tone:
        return "dire"


class Revelation(Procedure):
    saved_as = "revelation"

    chosen: str = ""
    offstage: bool = False
    # An episode from an adventure counts as due, whatever Eye Awareness is.
    scripted: bool = False

    def start(self, ctx: SoloContext) -> Step:
        if not self.chosen:
            return Throw(Dice(feat=1), "the Revelation episode", self.thrown)
        named = (o for o in omens().revelation if name_key(o.name) == name_key(self.chosen))
        return self._reveal(ctx, next(named, Omen(name=self.chosen, text="")), Faces())

    @continuation("thrown")
    def thrown(self, ctx: SoloContext, faces: Faces) -> Step:
        return self._reveal(ctx, omens().revelation[faces.feat[0]], faces)

    def _reveal(self, ctx: SoloContext, omen: Omen, faces: Faces) -> Step:
        due = self.scripted or revelation_due(ctx.state)
        ctx.record(
            Episode(episode=omen.name, told=omen.text, offstage=self.offstage), dice_to_show(faces)
        )
        ctx.announce(Foretold(omen))
        if due:
            reset_eye(ctx, "the episode has come")
            # The table's titles are in capitals; the player's own words stay as they are.
            name = omen.name.lower() if omen.text else omen.name.rstrip(".")
            hunter = "A lingering evil" if has_sauron_fallen(ctx.state) else "The Enemy"
            record_deed(
                ctx, f"{hunter} grows aware of {ctx.state.names} {exact_whereabouts(ctx)}: {name}."
            )
        ctx.announce(Revealed(omen, due, self.offstage))
        return Done()


def _names(ctx: SoloContext, given: Mapping[str, Any]) -> Iterator[str]:
    return (omen.name for omen in omens().revelation)


class RevelationArgs(Args):
    offstage: bool = False
    episode: Annotated[str, Text("EPISODE", _names)] = ""


@rules.command("revelation", anytime=True, throws=True, unless=in_a_fight)
def revelation(ctx: SoloContext, args: RevelationArgs) -> Procedure:
    """Throw a Revelation episode, or name one from the table or of your own.

    If one was due, Eye Awareness returns to its starting value. `offstage` has it unfold out of
    the hero's sight.
    """
    return Revelation(chosen=args.episode, offstage=args.offstage, scripted=ctx.scripted)


@rules.on(Settled)
def _warn(ctx: SoloContext, _: Settled) -> None:
    warned, due = ctx.state.part(Warned), revelation_due(ctx.state)
    if due and not warned.due:
        text = "The Eye has found the hero: a Revelation episode is due."
        ctx.tell(text, kind="revelation_due", mark="◉", tone="dire")
    warned.due = due


@rules.offers
def _due(ctx: SoloContext) -> Iterator[Offer]:
    if revelation_due(ctx.state) and ctx.interruptible:
        yield Offer("Face the Revelation", "/revelation", Rank.DUE)
        yield Offer("Let it fall offstage", "/revelation offstage", Rank.DUE)
        yield Offer("Choose the episode", "/revelation ", Rank.DUE, draft=True)
