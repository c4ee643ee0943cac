"""Missions from Patrons."""

from collections.abc import Iterator
from typing import Annotated

from tor_tui.core.assets import asset
from tor_tui.core.dice import Dice, Faces, shown
from tor_tui.core.errors import Refusal
from tor_tui.core.model import Model
from tor_tui.core.params import Args, Name, Number, Text
from tor_tui.core.procedure import Done, Procedure, Step, Throw
from tor_tui.core.rules import Rules
from tor_tui.core.shapes import Offer, Rank
from tor_tui.core.state import Part
from tor_tui.games.one_ring.state import Ring
from tor_tui.games.strider.milestones import earn
from tor_tui.games.strider.partings import remind
from tor_tui.story.annal import LONGEST, chronicle
from tor_tui.story.memory.subjects import Memory, as_name
from tor_tui.story.memory.threads import ThreadFulfilled, close_thread, mission, open_thread
from tor_tui.story.state import in_a_fight

rules = Rules()


class Quest(Model):
    title: str
    text: str
    question: str


class PatronQuests(Model):
    name: str
    quests: list[Quest]


class Quests(Model):
    patrons: list[PatronQuests]


class Mission(Model):
    patron: str
    title: str
    text: str


class Missions(Part):
    """One that is accepted becomes a thread."""

    saved_as = "missions"

    proposed: Mission | None = None


# The milestone that a thread of each kind earns, where it is not a personal goal.
_MILESTONES = {"rumour": "discovery", "revelation": "revelation"}


def _errand(title: str) -> str:
    """A mission's title, to follow "to" in a sentence."""
    return title[0].lower() + title[1:].rstrip(".")


def quests() -> dict[str, list[Quest]]:
    return {patron.name: patron.quests for patron in asset("strider/quests", Quests).patrons}


def patron_of(play: Ring) -> str:
    """A hero whose Patron has no table hears from Gandalf, who has errands for anyone."""
    return play.state.hero.patron if play.state.hero.patron in quests() else "Gandalf"


class Audience(Procedure):
    saved_as = "quest"

    patron: str
    number: int | None = None

    def start(self, play: Ring) -> Step:
        remind(play, self.patron)
        if self.number:
            return self._propose(play, self.number, Faces())
        return Throw(Dice(success=1), f"{self.patron}'s quest", self.thrown)

    def thrown(self, play: Ring, faces: Faces) -> Step:
        return self._propose(play, faces.six[0], faces)

    def _propose(self, play: Ring, number: int, faces: Faces) -> Step:
        quest = quests()[self.patron][number - 1]
        play.state.part(Missions).proposed = Mission(
            patron=self.patron, title=quest.title, text=quest.text
        )
        play.tell(
            f"{self.patron} · {quest.title}",
            detail=f"{quest.text} {quest.question}",
            kind="quest",
            mark="❖",
            dice=shown(faces),
            data={"patron": self.patron, "number": number},
        )
        return Done()


class Seeking(Args):
    patron: Annotated[str | None, Name("PATRON", lambda play: list(quests()))] = None
    number: Annotated[int | None, Number("QUEST", 1, 6)] = None


class Acceptance(Args):
    mission: Annotated[str, Text("MISSION")] = ""


class Report(Args):
    line: Annotated[str, Text("ANNAL LINE", most=LONGEST)] = ""


@rules.command("quest", unless=in_a_fight)
def quest(play: Ring, args: Seeking) -> Procedure:
    """Hear what a Patron wants of you: thrown, or picked by its number."""
    return Audience(patron=args.patron or patron_of(play), number=args.number)


def _already_sent(play: Ring) -> str | None:
    taken = play.state.part(Memory).mission
    if taken and taken.patron:
        return f"You are still sworn to {_errand(taken.name)}. /complete it or /forsake it."
    return None


def _no_mission(play: Ring) -> str | None:
    return None if play.state.part(Memory).mission else "No mission is in hand. /quest seeks one."


@rules.command("accept", unless=_already_sent)
def accept(play: Ring, args: Acceptance) -> None:
    """Take the Patron's mission, or one in your own words, such as “Find the lost drover”."""
    missions = play.state.part(Missions)
    if not (missions.proposed or args.mission):
        raise Refusal("No mission has been proposed. /quest seeks one, or give your own words.")
    taken = missions.proposed or Mission(
        patron=play.state.hero.patron or patron_of(play), title="", text=""
    )
    title, missions.proposed = as_name(args.mission or taken.title), None
    open_thread(play, title, "mission", patron=taken.patron, note=taken.text)
    chronicle(play, f"{taken.patron} sends {play.state.hero.name} to {_errand(title)}.")
    earn(play, "accepted")


def _lay_down(play: Ring, line: str, *, fulfilled: bool) -> None:
    if taken := mission(play):
        verb = "fulfils" if fulfilled else "gives up"
        what = f"a mission: {taken.name.rstrip('.')}"
        if taken.patron:
            what = f"{taken.patron}'s errand, to {_errand(taken.name)}"
        close_thread(play, taken, fulfilled=fulfilled)
        chronicle(play, line or f"{play.state.hero.name} {verb} {what}.")


@rules.command("complete", unless=_no_mission)
def complete(play: Ring, args: Report) -> None:
    """Mark the mission as done."""
    _lay_down(play, args.line, fulfilled=True)


@rules.command("forsake", unless=_no_mission)
def forsake(play: Ring, args: Report) -> None:
    """Give the mission up, or own that it has failed."""
    _lay_down(play, args.line, fulfilled=False)


@rules.on(ThreadFulfilled)
def _reward(play: Ring, fulfilled: ThreadFulfilled) -> None:
    thread = fulfilled.thread
    earn(play, "completed" if thread.patron else _MILESTONES.get(thread.mark, "goal"))


@rules.offers
def _next_mission(play: Ring) -> Iterator[Offer]:
    if play.state.part(Missions).proposed and not _already_sent(play):
        yield Offer("Accept the mission", "/accept", Rank.LEAD)
        yield Offer("Hear another", "/quest", Rank.LEAD)
    elif play.state.part(Memory).mission:
        yield Offer("Mission done", "/complete ", Rank.NATURAL, draft=True)
    else:
        yield Offer(f"Seek a mission from {patron_of(play)}", "/quest", Rank.NATURAL)
