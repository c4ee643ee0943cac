"""One event on a journey, from the throw that picks it to the last of its consequences."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from tor_tui.core.assets import asset
from tor_tui.core.commands import answer
from tor_tui.core.dice import RUNE, Faces, keep, shown
from tor_tui.core.model import Model
from tor_tui.core.params import Args
from tor_tui.core.procedure import Ask, Call, Done, Outcome, Step, Throw
from tor_tui.core.rules import Rules
from tor_tui.core.shapes import Offer
from tor_tui.core.text import listed
from tor_tui.games.one_ring.gifts import bonuses
from tor_tui.games.one_ring.pool import Result
from tor_tui.games.one_ring.roll import Modifier, Roll
from tor_tui.games.one_ring.rolling import AwaitsRoll
from tor_tui.games.one_ring.shadow import ShadowGain
from tor_tui.games.one_ring.state import Ring
from tor_tui.games.one_ring.upkeep import change_fatigue, regain_hope
from tor_tui.games.one_ring.wounds import Wounding
from tor_tui.games.strider.milestones import earn
from tor_tui.story.events import FAVOUR, Detail, event_dice, event_row, tell_event
from tor_tui.story.scenes import close_scene, open_scene
from tor_tui.story.travel import Ground

rules = Rules()


class Consequence(Model):
    on: Literal["success", "failure"]
    wound: bool = False
    dread: int = 0
    days: int = 0
    fatigue: int = 0
    hope: int = 0
    meeting: bool = False

    def __str__(self) -> str:
        parts = (
            (self.wound, "a Wound"),
            (self.dread, f"{self.dread} Shadow"),
            (self.days, "a day lost" if self.days > 0 else "a day saved"),
            (self.fatigue, f"{self.fatigue} more Fatigue"),
            (self.hope, f"{self.hope} Hope"),
            (self.meeting, "a friendly meeting"),
        )
        return f"{self.on.capitalize()} brings {listed(words for has, words in parts if has)}."


class Consequences(Model):
    consequences: dict[str, Consequence]


@dataclass(frozen=True)
class Befallen(Outcome):
    """`days` are added to the journey."""

    days: int = 0


class Verdict(Args):
    how: Literal["well", "ill"]


@rules.procedure
class Event(AwaitsRoll):
    saved_as = "journey event"

    ground: Ground
    feat: int = 0
    success: int = 1
    scene: int | None = None

    @property
    def detail(self) -> Detail:
        return event_row(self.feat).details[self.success - 1]

    @property
    def consequence(self) -> Consequence:
        return asset("strider/journey", Consequences).consequences[event_row(self.feat).name]

    def start(self, play: Ring) -> Step:
        return Throw(event_dice(self.ground.land), "the journey event", self.thrown)

    def thrown(self, play: Ring, faces: Faces) -> Step:
        self.feat, self.success = keep(faces.feat, FAVOUR[self.ground.land]), faces.six[0]
        dice = shown(faces, self.feat)
        for gift in bonuses(play.state.hero, "event_feat"):
            if self.feat + gift.add < RUNE:
                self.feat += gift.add
                play.tell(f"{gift.source}: the event's Feat die counts as {self.feat}.")
        if self.detail.skill is None:
            self.scene = open_scene(play, self.detail.name).id
        tell_event(play, self.feat, self.success, dice)
        return Ask("roll" if self.detail.skill else "encounter")

    def question(self, play: Ring) -> str:
        if self.at == "encounter":
            return f"A Noteworthy Encounter: play it out, then say how it went. {self.consequence}"
        return f"{self.detail.name}. {self.consequence}"

    def offers(self, play: Ring) -> Iterator[Offer]:
        yield from super().offers(play)
        yield Offer("Play it out", "/encounter")
        yield Offer("It went well", "/went well")
        yield Offer("It went ill", "/went ill")

    def called_for(self, play: Ring) -> Roll:
        modifiers = [Modifier(source="Road", dice=1)] * self.ground.road
        modifiers += [Modifier(source="Hard terrain", dice=-1)] * self.ground.hard
        return Roll(ability=self.detail.skill or "awareness", kinds=["event"], modifiers=modifiers)

    def instead(self) -> tuple[str, ...]:
        return "awareness", "explore", "hunting"

    @answer("encounter", "roll")
    def encounter(self, play: Ring) -> Step:
        """Play this journey event as a whole scene, in place of its roll."""
        self.scene = open_scene(play, self.detail.name).id
        return Ask("encounter")

    @answer("went", "encounter")
    def went(self, play: Ring, args: Verdict) -> Step:
        """Say how a Noteworthy Encounter went, which stands for the event's roll."""
        play.tell(f"The encounter went {args.how}.", kind="encounter", mark="⚑")
        earn(play, "encounter")
        if play.state.scene and play.state.scene.id == self.scene:
            close_scene(play)
        return self.rolled(play, Result(success=args.how == "well"))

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
