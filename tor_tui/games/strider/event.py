"""One event on a journey, from the throw that picks it to the last of its consequences."""

from collections.abc import Iterator

from tor_tui.core.dice import RUNE
from tor_tui.core.procedure import Call, Done, Outcome, Step
from tor_tui.core.rules import Rules
from tor_tui.core.shapes import Offer
from tor_tui.games.one_ring.gifts import bonuses
from tor_tui.games.one_ring.pool import Result
from tor_tui.games.one_ring.roll import Modifier, Roll
from tor_tui.games.one_ring.rolling import AwaitsRoll
from tor_tui.games.one_ring.shadow import ShadowGain
from tor_tui.games.one_ring.state import Ring
from tor_tui.games.one_ring.upkeep import change_fatigue, regain_hope
from tor_tui.games.one_ring.wounds import Wounding
from tor_tui.games.strider.milestones import earn
from tor_tui.story.events import Consequence, consequence_of, event_row
from tor_tui.story.happening import Befallen as Befallen
from tor_tui.story.happening import Happening

rules = Rules()


@rules.procedure
class Event(Happening, AwaitsRoll):
    saved_as = "journey event"

    @property
    def consequence(self) -> Consequence:
        return consequence_of(self.name)

    def stakes(self) -> str:
        return str(self.consequence)

    def counted(self, play: Ring, feat: int) -> int:
        for gift in bonuses(play.state.hero, "event_feat"):
            if feat + gift.add < RUNE:
                feat += gift.add
                play.tell(f"{gift.source}: the event's Feat die counts as {feat}.")
        return feat

    def offers(self, play: Ring) -> Iterator[Offer]:
        yield from AwaitsRoll.offers(self, play)
        yield from Happening.offers(self, play)

    def called_for(self, play: Ring) -> Roll:
        modifiers = [Modifier(source="Road", dice=1)] * self.ground.road
        modifiers += [Modifier(source="Hard terrain", dice=-1)] * self.ground.hard
        return Roll(ability=self.detail.skill or "awareness", kinds=["event"], modifiers=modifiers)

    def instead(self) -> tuple[str, ...]:
        return "awareness", "explore", "hunting"

    def encountered(self, play: Ring, *, well: bool) -> Step:
        earn(play, "encounter")
        self.close_encounter(play)
        return self.rolled(play, Result(success=well))

    def rolled(self, play: Ring, result: Result) -> Step:
        row, brought = event_row(self.feat), self.consequence
        if brought.on != ("success" if result.success else "failure"):
            brought = Consequence(on=brought.on)
        if brought.meeting:
            play.tell("A friendly meeting, and no Fatigue from it.", mark="⚑", tone="good")
        else:
            change_fatigue(play, row.fatigue + brought.fatigue, row.name)
        regain_hope(play, brought.hope, row.name)
        if brought.days:
            play.tell(f"The journey is a day {'longer' if brought.days > 0 else 'shorter'}.")
        if brought.wound:
            return Call(Wounding(), self.suffered)
        if brought.dread:
            return Call(ShadowGain(points=brought.dread, source="dread"), self.suffered)
        return Done(Befallen(days=brought.days))

    def suffered(self, play: Ring, outcome: Outcome) -> Step:
        return Done(Befallen())
