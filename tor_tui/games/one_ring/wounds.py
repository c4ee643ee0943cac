"""Wounds, first aid and Dying."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tor_tui.core.commands import answer
from tor_tui.core.dice import EYE, RUNE, Dice, Faces, keep, shown
from tor_tui.core.params import Args
from tor_tui.core.procedure import Ask, Call, Done, Outcome, Procedure, Step, Throw
from tor_tui.core.rules import Rules
from tor_tui.core.shapes import Offer, Preview, Rank
from tor_tui.core.text import count
from tor_tui.games.one_ring.ending import end_hero
from tor_tui.games.one_ring.hero import Wound
from tor_tui.games.one_ring.pool import Result
from tor_tui.games.one_ring.roll import Options, Roll
from tor_tui.games.one_ring.state import Ring
from tor_tui.games.one_ring.upkeep import unable
from tor_tui.story import telling
from tor_tui.story.annal import chronicle
from tor_tui.story.state import in_a_fight, whereabouts
from tor_tui.story.telling import Chance, Telling

rules = Rules()

DAYS_FOR_THE_SAVED = 10


def mildest(feat: Sequence[int], favour: int) -> int:
    """The face kept for harm, where a higher number is worse though the Rune is still the best."""
    by_mildness = {{EYE: -11, RUNE: 0}.get(face, -face): face for face in feat}
    return by_mildness[keep(list(by_mildness), favour)]


class Wounding(Procedure):
    saved_as = "wounding"

    favour: int = 0

    def start(self, play: Ring) -> Step:
        if play.state.hero.wound:
            play.tell("A second Wound.", kind="wound", mark="✚", tone="dire")
            return Call(Dying(), self.finish)
        return Throw(Dice(feat=2 if self.favour else 1), "the Wound's severity", self.thrown)

    def thrown(self, play: Ring, faces: Faces) -> Step:
        hero = play.state.hero
        face = mildest(faces.feat, self.favour)
        hero.wound = Wound(days=0 if face in (EYE, RUNE) else face, moderate=face == RUNE)
        text = {
            EYE: "a Grievous Wound",
            RUNE: "a Moderate Wound, which the next rest will mend",
        }.get(face, f"a Severe Wound, {count(face, 'day')} to mend")
        dice = shown(faces, face)
        play.tell(f"Wounded: {text}.", kind="wound", mark="✚", tone="dire", dice=dice)
        if face != RUNE:
            chronicle(play, f"{hero.name} is wounded {whereabouts(play)}.")
        return Call(Dying(), self.finish) if face == EYE else Done()


@dataclass(frozen=True)
class Rescued:
    """Help has reached the Dying hero, and an hour has gone by."""


class Help(Args):
    chance: Chance = "doubtful"


@rules.procedure
class Dying(Procedure):
    saved_as = "dying"
    tags = frozenset({"dying"})
    binding = "The hero is Dying. First ask whether help comes: /rescue"

    def start(self, play: Ring) -> Step:
        hero = play.state.hero
        hero.endurance = 0
        text = f"{hero.name} is Dying, and will not last the hour without help."
        play.tell(text, kind="dying", mark="✚", tone="dire")
        return Ask("help")

    def question(self, play: Ring) -> str:
        return "Does help come in time? How likely is it, here?"

    def offers(self, play: Ring) -> Iterator[Offer]:
        chances: tuple[Chance, ...] = ("doubtful", "middling", "likely", "certain", "unthinkable")
        for chance in chances:
            yield Offer(chance.title(), f"/rescue {chance}", chance=telling.odds_of_yes(chance))

    @answer("rescue", "help", preview=lambda self, play, args: telling.preview(args.chance))
    def rescue(self, play: Ring, args: Help) -> Step:
        """Ask the Telling table whether help reaches the Dying hero. No is death."""
        return Call(Telling(asked="Does help come in time?", chance=args.chance), self.answered)

    def answered(self, play: Ring, outcome: Outcome) -> Step:
        hero = play.state.hero
        if not outcome.success:
            return end_hero(play, "dead")
        hero.endurance = 1
        text = (
            f"{hero.name} wakes after an hour with 1 Endurance, and will always bear a mark of it."
        )
        if hero.wound:
            # The helper's Healing is an ordinary pass, and counts as the Wound's first aid.
            hero.wound = Wound(days=hero.wound.days + DAYS_FOR_THE_SAVED - 1, tended=True)
            text += f" The Wound needs {count(hero.wound.days, 'day')}."
        play.tell(text, kind="saved", mark="✚", tone="good")
        chronicle(play, f"{hero.name} is brought back from the edge of death.")
        play.announce(Rescued())
        return Done(outcome)


def healing_roll() -> Roll:
    return Roll(ability="healing", purpose="first aid", kinds=["first aid", "icons spent"])


class FirstAid(Procedure):
    saved_as = "first aid"

    options: Options

    def start(self, play: Ring) -> Step:
        return Call(healing_roll().using(self.options), self.rolled)

    def rolled(self, play: Ring, result: Result) -> Step:
        if wound := play.state.hero.wound:
            wound.tried_on, wound.tended = play.state.day, bool(result.success)
            wound.days = max(wound.days - result.score, 1)
            again = "" if result.success else " First aid may be tried again tomorrow."
            play.tell(f"The Wound needs {count(wound.days, 'day')}.{again}", kind="wound", mark="✚")
        return Done(result)


@rules.command("wound")
def wound(play: Ring) -> Procedure:
    """Take a Wound, and throw for its severity. A second Wound means Dying."""
    return Wounding()


def _no_first_aid(play: Ring) -> str | None:
    wound = play.state.hero.wound
    if wound is None:
        return "There is no Wound to tend."
    if wound.moderate or wound.days == 1:
        return "The Wound is as near to mended as first aid could bring it."
    if wound.tended:
        return "This Wound has had its first aid."
    if wound.tried_on == play.state.day:
        return "First aid has failed today. It may be tried again tomorrow."
    return in_a_fight(play) or unable(play)


def _preview(play: Ring, args: Options) -> Preview:
    return healing_roll().using(args).preview(play)


@rules.command("first-aid", unless=_no_first_aid, preview=_preview)
def first_aid(play: Ring, args: Options) -> Procedure:
    """Roll Healing to take a day off a Wound, and another for each icon."""
    return FirstAid(options=args.chosen())


@rules.offers
def _tend(play: Ring) -> Iterator[Offer]:
    if play.calm and not _no_first_aid(play):
        yield Offer("First aid", "/first-aid", Rank.OPTIONAL, healing_roll().odds(play))
