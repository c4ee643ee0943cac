"""The guided procedure for creating a hero."""

from collections.abc import Iterator

from pydantic import Field

from tor_tui.engine.commands import answer
from tor_tui.engine.dice import Dice, Faces
from tor_tui.engine.procedure import Done, Outcome, Step, Throw, continuation
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Offer, Panel
from tor_tui.games.one_ring.hero import scores
from tor_tui.games.one_ring.state import Hero, RingContext
from tor_tui.games.strider.creation.entrance import enter
from tor_tui.games.strider.creation.panel import creation_panel
from tor_tui.games.strider.creation.stages import STAGES, at_full_strength, draft_for
from tor_tui.games.strider.creation.terms import NONE, Terms
from tor_tui.solo.creation.guided import Guided
from tor_tui.solo.creation.questions import Draft, Edits, Question
from tor_tui.solo.eye.awareness import reset_eye
from tor_tui.solo.writing.scenes import open_chapter

rules = Rules()


@rules.procedure
class Creation(Guided):
    """Guides the player through making a hero.

    It succeeds once the hero is in the campaign, and is abandoned if the player backs out.
    """

    saved_as = "creation"
    doing = "hero"
    blocking_reason = "First finish making your hero. /surprise settles all that is left."
    tags = frozenset({"creation"})
    suggests_whole_stage = True

    terms: Terms = Field(default_factory=Terms)
    # Whether adding the hero opens a new chapter.
    chapter: bool = False
    # How many answers there were before each line that gave some, for /back.
    lines: list[int] = []
    # Who was acting before, and the Fellowship that they had.
    before: tuple[int, int] | None = None

    def new_draft(self, ctx: RingContext) -> Draft[Hero]:
        return draft_for(self.terms)

    def start(self, ctx: RingContext) -> Step:
        state = ctx.state
        self.terms.taken = [hero.name for hero in state.heroes]
        self.before = (state.acting, state.fellowship) if state.heroes else None
        # The draft joins the list of heroes for now, so that the sheet shows every choice.
        draft = self.new_draft(ctx)
        state.add_hero(draft.hero)
        return self.show(ctx, draft)

    def update_state(self, ctx: RingContext, draft: Draft[Hero]) -> None:
        ctx.state.fellowship = scores.fellowship_score(at_full_strength(draft.hero))
        reset_eye(ctx)

    def complete(self, ctx: RingContext, draft: Draft[Hero]) -> Step:
        state = ctx.state
        state.heroes.pop()
        if self.chapter:
            state.acting = self.before[0] if self.before else 0
            open_chapter(ctx)
        enter(ctx, at_full_strength(draft.hero))
        return Done(Outcome(success=True))

    def sheet_edits(self, ctx: RingContext, draft: Draft[Hero]) -> Edits:
        """Report no edits to the draft sheet, as /back may undo the choices behind them.

        `resume` keeps only the name.
        """
        return {}

    def resume(self, ctx: RingContext) -> Draft[Hero]:
        if ctx.state.hero.name != self.replay(ctx).hero.name:
            self.terms.name = ctx.state.hero.name
        return self.replay(ctx)

    def store_answers(self, ctx: RingContext, draft: Draft[Hero]) -> Step:
        self.lines.append(len(self.answers))
        return super().store_answers(ctx, draft)

    def question(self, ctx: RingContext) -> str:
        draft = self.draft(ctx)
        return f"Step {list(STAGES).index(draft.stage) + 1} of {len(STAGES)} · {draft.asked.text}"

    def panel(self, ctx: RingContext) -> Panel:
        return creation_panel(ctx, self.draft(ctx).stage)

    def stage_summary(self, draft: Draft[Hero]) -> str:
        taken = draft.suggest()
        return _summary(taken) if len(taken) > 1 else ""

    def offers(self, ctx: RingContext) -> Iterator[Offer]:
        yield from super().offers(ctx)
        if not self._cannot_cast(ctx):
            yield Offer("Throw a die for it", "/cast")
        yield Offer("Surprise me", "/surprise", detail="Leave all the rest to chance.")
        yield Offer("Back", "/back")

    def _cannot_cast(self, ctx: RingContext) -> str | None:
        thrown = self.draft(ctx).asked.key == "attributes"
        return None if thrown else "Only the Attributes are left to a die."

    @answer("cast", "choice", unless=_cannot_cast)
    def cast(self, ctx: RingContext) -> Step:
        """Let a Success die choose your new hero's Attributes."""
        return Throw(Dice(success=1), "Attributes", self.was_cast)

    @continuation("was_cast")
    def was_cast(self, ctx: RingContext, faces: Faces) -> Step:
        key, option = list(self.draft(ctx).asked.options.items())[faces.six[0] - 1]
        ctx.tell(f"The die shows {faces.six[0]}: {option.label}.")
        return self.take(ctx, key)

    @answer("surprise", "choice")
    def surprise(self, ctx: RingContext) -> Step:
        """Finish your new hero by chance, keeping what you have chosen."""
        draft = self.resume(ctx)
        draft.surprise(ctx.rng())
        return self.store_answers(ctx, draft)

    def _cannot_go_back(self, ctx: RingContext) -> str | None:
        return None if self.lines or self.before else "This is the first step."

    @answer("back", "choice", unless=_cannot_go_back)
    def back(self, ctx: RingContext) -> Step:
        """Take back the last choice made for your new hero."""
        if self.lines or self.before is None:
            self.resume(ctx)
            del self.answers[self.lines.pop() :]
            return self.show(ctx, self.replay(ctx))
        ctx.state.heroes.pop()
        ctx.state.acting, ctx.state.fellowship = self.before
        return Done(Outcome(success=False, abandoned=True))


def _summary(taken: list[tuple[Question, str]]) -> str:
    """Summarise answers. Of several ranks in one ability, only the last is listed."""
    labels = {key: question.options[key].label for question, key in taken if key != NONE}
    return "; ".join(label.partition(" · ")[0] for label in labels.values()) or "Nothing more."
