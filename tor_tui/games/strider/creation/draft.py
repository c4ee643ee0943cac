"""A hero in the making: the script, run as far as the answers go."""

from collections.abc import Iterable
from random import Random

from tor_tui.games.one_ring import scores
from tor_tui.games.one_ring.hero import Hero
from tor_tui.games.strider.creation import nature, outfit, training
from tor_tui.games.strider.creation.questions import Asking, Question, Terms

STAGES = {
    "Culture": nature.culture,
    "Calling": nature.calling,
    "Attributes": nature.attributes,
    "Favoured Skills": training.favoured,
    "Proficiencies": training.proficiencies,
    "Features": nature.features,
    "Experience": training.experience,
    "Gear": outfit.gear,
    "Reward": outfit.reward,
    "Virtue": nature.virtue,
    "Patron": nature.patron,
    "Name": nature.name,
}


def blank(name: str) -> Hero:
    """Middling in everything, and of no people."""
    return Hero(
        name=name,
        attributes={"strength": 5, "heart": 4, "wits": 5},
        bases={"endurance": 20, "hope": 8, "parry": 10},
        ranks={"valour": 1, "wisdom": 1},
    )


def hale(hero: Hero) -> Hero:
    hero.endurance, hero.hope = scores.max_endurance(hero), scores.max_hope(hero)
    return hero


class Draft:
    def __init__(self, terms: Terms, answers: Iterable[str] = ()) -> None:
        self.hero, self.stage = blank(terms.name or "A new hero"), ""
        self.answers: list[str] = []
        self._script = self._run(terms)
        # None once the hero is finished.
        self.question: Question | None = next(self._script)
        for answer in answers:
            self.answer(answer)

    def _run(self, terms: Terms) -> Asking[None]:
        for stage, ask in STAGES.items():
            self.stage = stage
            yield from ask(self.hero, terms)

    def answer(self, typed: str) -> None:
        assert self.question is not None
        self.answers.append(self.question.read(typed))
        try:
            self.question = self._script.send(self.answers[-1])
        except StopIteration:
            self.question = None

    def suggest(self) -> list[tuple[Question, str]]:
        """Finish the present stage as suggested. Returns what was asked and answered."""
        stage, taken = self.stage, []
        while self.question and self.stage == stage:
            taken.append((self.question, self.question.suggested))
            self.answer(self.question.suggested)
        return taken

    def surprise(self, chance: Random) -> None:
        while question := self.question:
            among = list(question.options) if question.open_to_chance else [question.suggested]
            self.answer(chance.choice(among))
