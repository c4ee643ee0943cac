"""The procedure that puts a script of questions to the player, in every game's creation."""

import re
from abc import abstractmethod
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, ClassVar

from tor_tui.common.text import matches
from tor_tui.engine.commands import answer
from tor_tui.engine.context import Context
from tor_tui.engine.params import Args, Text
from tor_tui.engine.procedure import Ask, Procedure, Step
from tor_tui.engine.shapes import Offer
from tor_tui.solo.creation.questions import Draft, Edits
from tor_tui.solo.writing.scenes import Passage, write

_LONGEST = 60
# A few words that do not end as a sentence does.
_AN_ANSWER = re.compile(r"[^\n]{0,39}[^\n.!?…”\"]")


def _on_offer(ctx: Context[Any], given: Mapping[str, Any]) -> list[str]:
    frame = ctx.innermost
    return list(frame.draft(ctx).asked.options) if isinstance(frame, Guided) else []


class Choice(Args):
    choice: Annotated[str, Text("CHOICE", _on_offer, most=_LONGEST)] = ""


class Guided(Procedure):
    """The base procedure for creating a hero by answering questions.

    It pauses at "choice" for each one. The answers are saved, and the hero is rebuilt from them, so
    the sheet shows each answer as it is given.
    """

    pauses = ("choice",)
    guided = True
    # Whether `/choose` alone takes every suggestion left in the stage, or only the next.
    suggests_whole_stage: ClassVar[bool] = False

    answers: list[str] = []
    # What `/set` changed just before an answer, which the replay would otherwise forget.
    overruled: dict[int, Edits] = {}

    @abstractmethod
    def new_draft(self, ctx: Context[Any]) -> Draft[Any]:
        """Create the game's draft of a hero, with no question answered yet."""

    @abstractmethod
    def complete(self, ctx: Context[Any], draft: Draft[Any]) -> Step:
        """Finish creation.

        Called once every question is answered and the new hero is the acting one.
        """

    def update_state(self, ctx: Context[Any], draft: Draft[Any]) -> None:
        """Update any game state that depends on the unfinished hero.

        Called before each question.
        """

    def sheet_edits(self, ctx: Context[Any], draft: Draft[Any]) -> Edits:
        """What the player has changed on the sheet since the last answer."""
        drafted = draft.hero.model_dump(mode="json")
        sheet: Edits = ctx.state.hero.model_dump(mode="json")
        return {key: value for key, value in sheet.items() if value != drafted[key]}

    def replay(self, ctx: Context[Any]) -> Draft[Any]:
        draft = self.new_draft(ctx)
        for number, given in enumerate(self.answers):
            draft.overrule(self.overruled.get(number, {}))
            draft.take(given)
        return draft

    def draft(self, ctx: Context[Any]) -> Draft[Any]:
        """Rebuild the draft from the answers and any `/set` edits.

        Changes to it are saved only by `keep`.
        """
        draft = self.replay(ctx)
        draft.overrule(self.sheet_edits(ctx, draft))
        return draft

    def resume(self, ctx: Context[Any]) -> Draft[Any]:
        """The draft to give the next answer to. A game may override this to prepare it."""
        return self.draft(ctx)

    def store_answers(self, ctx: Context[Any], draft: Draft[Any]) -> Step:
        self.answers, self.overruled = draft.answers, draft.overruled
        return self.show(ctx, draft)

    def show(self, ctx: Context[Any], draft: Draft[Any]) -> Step:
        ctx.state.heroes[ctx.state.acting] = draft.hero
        if draft.question is None:
            return self.complete(ctx, draft)
        self.update_state(ctx, draft)
        return Ask("choice")

    def take(self, ctx: Context[Any], choice: str) -> Step:
        """Act on an answer that is known to be legal."""
        draft = self.resume(ctx)
        draft.take(choice)
        return self.store_answers(ctx, draft)

    def start(self, ctx: Context[Any]) -> Step:
        return self.show(ctx, self.replay(ctx))

    def question(self, ctx: Context[Any]) -> str:
        return self.draft(ctx).asked.text

    def stage_summary(self, draft: Draft[Any]) -> str:
        """A summary of the rest of the stage's suggested answers, for the “As suggested” offer.

        If it is empty, that offer is not made.
        """
        return draft.asked.summary

    def offers(self, ctx: Context[Any]) -> Iterator[Offer]:
        draft = self.draft(ctx)
        question = draft.asked
        keys = list(question.options)
        if summary := self.stage_summary(draft):
            yield Offer("As suggested", "/choose", detail=summary)
        else:
            keys.sort(key=lambda key: key != question.suggested)
        for key in keys:
            yield Offer(question.label(key), f"/choose {key}", detail=question.options[key].detail)
        if question.own:
            yield Offer(question.own, "/choose ", draft=True, numeric=question.number)

    @answer("choose", "choice")
    def choose(self, ctx: Context[Any], args: Choice) -> Step:
        """Answer a question about your hero. Alone, it takes the suggestion."""
        draft = self.resume(ctx)
        if args.choice:
            draft.answer(args.choice)
        elif self.suggests_whole_stage:
            draft.suggest()
        else:
            draft.take(draft.asked.suggested)
        return self.store_answers(ctx, draft)

    @answer("write", "choice", anytime=True)
    def typed(self, ctx: Context[Any], args: Passage) -> Step | None:
        """Answer in your own words, as with a name. A whole sentence is kept as prose."""
        if _AN_ANSWER.fullmatch(args.text):
            question = self.draft(ctx).asked
            if question.own and not question.number:
                return self.choose(ctx, Choice(choice=args.text))
            labels = {question.label(key): key for key in question.options}
            if len(meant := matches(args.text, labels)) == 1:
                return self.take(ctx, *meant.values())
        write(ctx, args)
        return None
