"""Fortune and Ill-Fortune."""

from tor_tui.engine.dice import Dice, Faces, dice_to_show
from tor_tui.engine.procedure import Done, Procedure, Step, Throw, continuation
from tor_tui.engine.rules import Rules
from tor_tui.solo.canon import has_sauron_fallen
from tor_tui.solo.eye.awareness import shift_eye
from tor_tui.solo.omens import Foretold, omens
from tor_tui.solo.state import SoloContext
from tor_tui.solo.writing.scenes import MovedOn, SceneClosing

rules = Rules()


def offer_fortune(ctx: SoloContext, *, good: bool) -> None:
    ctx.offer(
        *(("A stroke of luck", "/fortune") if good else ("A turn for the worse", "/ill-fortune"))
    )


@rules.on(MovedOn)
@rules.on(SceneClosing)
def _withdraw_fortune(ctx: SoloContext, _: object) -> None:
    ctx.withdraw_offer("/fortune")
    ctx.withdraw_offer("/ill-fortune")


class Fortune(Procedure):
    saved_as = "fortune"

    good: bool

    @property
    def name(self) -> str:
        return "Fortune" if self.good else "Ill-Fortune"

    def start(self, ctx: SoloContext) -> Step:
        ctx.withdraw_offer(f"/{self.name.lower()}")
        return Throw(Dice(feat=1), f"the {self.name} table", self.thrown)

    @continuation("thrown")
    def thrown(self, ctx: SoloContext, faces: Faces) -> Step:
        omen = (omens().fortune if self.good else omens().ill_fortune)[faces.feat[0]]
        ctx.tell(
            self.name,
            detail=(has_sauron_fallen(ctx.state) and omen.after_the_fall) or omen.text,
            kind="fortune" if self.good else "ill_fortune",
            mark="✦" if self.good else "✧",
            tone="good" if self.good else "bad",
            dice=dice_to_show(faces),
        )
        ctx.announce(Foretold(omen))
        shift_eye(ctx, omen.eye, self.name)
        return Done()


@rules.command("fortune", anytime=True)
def fortune(ctx: SoloContext) -> Procedure:
    """Throw on the Fortune table for a turn in the hero's favour."""
    return Fortune(good=True)


@rules.command("ill-fortune", anytime=True)
def ill_fortune(ctx: SoloContext) -> Procedure:
    """Throw on the Ill-Fortune table for a turn against the hero."""
    return Fortune(good=False)
