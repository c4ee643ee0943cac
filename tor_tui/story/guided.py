"""A run of questions, as in making a hero. The first choice at each is a sound default."""

import re
from abc import abstractmethod
from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from tor_tui.core.commands import answer
from tor_tui.core.errors import Refusal
from tor_tui.core.params import Args, Text
from tor_tui.core.play import Play
from tor_tui.core.procedure import Procedure, Step
from tor_tui.core.shapes import Offer
from tor_tui.core.text import capital, matches, name_key, pick
from tor_tui.story.scenes import Passage, write

_LONGEST = 60
# A few words that do not end as a sentence does.
_AN_ANSWER = re.compile(r"[^\n]{0,39}[^\n.!?…”\"]")


def _on_offer(play: Play[Any], given: Mapping[str, Any]) -> list[str]:
    frame = play.innermost
    return list(frame.options(play)) if isinstance(frame, Guided) else []


class Choice(Args):
    choice: Annotated[str, Text("CHOICE", _on_offer, most=_LONGEST)] = ""


class Guided(Procedure):
    """Pauses at "choice" for each question."""

    guided = True

    @abstractmethod
    def options(self, play: Play[Any]) -> Mapping[str, str]:
        """Each answer to the question in hand with a word on it, the suggested ones first."""

    @abstractmethod
    def take(self, play: Play[Any], choice: str) -> Step:
        """Act on an answer, as `read` gives it."""

    def own_words(self, play: Play[Any]) -> str:
        """An invitation to answer in the player's own words, if the question allows that."""
        return ""

    def label(self, play: Play[Any], choice: str) -> str:
        return capital(choice)

    def read(self, play: Play[Any], typed: str) -> str:
        options = self.options(play)
        if not self.own_words(play):
            return pick(typed, {key: key for key in options}, "choice")
        if not name_key(typed):
            raise Refusal("Type a word or two.")
        return next((key for key in options if name_key(key) == name_key(typed)), typed)

    def take_suggested(self, play: Play[Any]) -> Step:
        return self.take(play, next(iter(self.options(play))))

    def offers(self, play: Play[Any]) -> Iterator[Offer]:
        for key, detail in self.options(play).items():
            yield Offer(self.label(play, key), f"/choose {key}", detail=detail)
        if invitation := self.own_words(play):
            yield Offer(invitation, "/choose ", draft=True)

    @answer("choose", "choice")
    def choose(self, play: Play[Any], args: Choice) -> Step:
        """Answer a question about your hero. Alone, it takes the suggestion."""
        if not args.choice:
            return self.take_suggested(play)
        return self.take(play, self.read(play, args.choice))

    @answer("write", "choice", anytime=True)
    def typed(self, play: Play[Any], args: Passage) -> Step | None:
        """Answer in your own words, as with a name. A whole sentence is kept as prose."""
        if _AN_ANSWER.fullmatch(args.text):
            labels = {self.label(play, key): key for key in self.options(play)}
            if self.own_words(play):
                return self.choose(play, Choice(choice=args.text))
            if len(meant := matches(args.text, labels)) == 1:
                return self.take(play, *meant.values())
        write(play, args)
        return None
