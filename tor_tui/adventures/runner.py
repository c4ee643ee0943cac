"""Playing a script: telling a passage, running its lines, and following a link to the next."""

from collections.abc import Iterator

from tor_tui.adventures import directions, guards
from tor_tui.adventures.actions import GameLine, game_line
from tor_tui.adventures.bookmark import (
    VISITOR,
    AdventureEnded,
    Bookmark,
    EpisodeEnded,
    Interlude,
    by_serial,
    callee,
    chain,
    here,
    is_elsewhere,
    leading,
    marks,
    remove_bookmark,
    root_of,
    tip_of,
)
from tor_tui.adventures.dry_run import Authored, rehearse
from tor_tui.adventures.guards import Guards
from tor_tui.adventures.syntax.roles import fill, named_in, subject_of
from tor_tui.adventures.syntax.script import Beat, Choice, Passage
from tor_tui.common import limits
from tor_tui.common.errors import Refusal
from tor_tui.common.text import one_line, shorten
from tor_tui.engine import driver
from tor_tui.engine.driver import Settled
from tor_tui.engine.previews import preview
from tor_tui.engine.procedure import Done, Outcome, Perform, Step, continuation
from tor_tui.engine.rules import Rules
from tor_tui.solo.memory.people.visitors import reason_for_visit
from tor_tui.solo.memory.subjects import Subject
from tor_tui.solo.missions.ending import end_mission
from tor_tui.solo.missions.state import MissionState
from tor_tui.solo.moments import narrator
from tor_tui.solo.state import SoloContext
from tor_tui.solo.writing.scenes import close_scene

rules = Rules()


def _pass_over(ctx: SoloContext, line: str, reason: object) -> None:
    ctx.tell(f"Passed over: {shorten(line, 60)}", detail=str(reason), kind="passed_over")


def why_hindered(ctx: SoloContext, line: str) -> str | None:
    """Why a choice's command would be refused now, as when the hero is unconscious, or None."""
    try:
        if line:
            preview(ctx, line)
    except Refusal as refusal:
        return str(refusal)
    return None


class ScriptRun(Authored):
    """Plays a script: runs the chosen choice's command, then goes on until input is needed."""

    saved_as = "passage"

    # The serial of the bookmark that it is reading.
    mark: int = 0
    # The choice: its line as the author wrote it, the player's options, and its links.
    line: str = ""
    options: str = ""
    label: str = ""
    links: list[str] = []
    # It must end within this line, so an author's line that would wait is passed over.
    at_once: bool = False
    passages_read: int = 0

    def start(self, ctx: SoloContext) -> Step:
        mark = by_serial(ctx, self.mark)
        if mark and self.links and (step := self._take_choice(ctx, mark)):
            return step
        return self.read_on(ctx, Outcome())

    def _take_choice(self, ctx: SoloContext, mark: Bookmark) -> Step | None:
        """Start the choice's command. If there is nothing to wait for, follow its link."""
        link = self.links[0]
        if directions.is_direction(self.line):
            self._direct(ctx, mark, self.line)
            if callee(ctx, mark):
                mark.returns_to = self.links
                return None
        elif self.line and (found := self._in_game(ctx, mark, self.line)):
            if self.options:
                return Perform(f"{found.line} {self.options}", self.ended)
            # What cannot be tried has failed. What needs no doing, like a road to here, is done.
            if reason := why_hindered(ctx, found.line):
                _pass_over(ctx, found.line, reason)
                link, mark.went_well = self.links[-1], False
            elif self._can_run(ctx, found.line):
                return Perform(found.line, self.ended)
        mark.go_to(link)
        return None

    @continuation("ended")
    def ended(self, ctx: SoloContext, outcome: Outcome) -> Step:
        mark = by_serial(ctx, self.mark)
        # A roll that is abandoned in a mission was never made, so its choices stand.
        if mark and not (outcome.abandoned and root_of(ctx, mark).thread):
            _note_result(ctx, mark, outcome.success)
            mark.go_to(self.links[-1 if outcome.success is False else 0])
        return self.read_on(ctx, outcome)

    @continuation("read_on")
    def read_on(self, ctx: SoloContext, outcome: Outcome) -> Step:
        mark = by_serial(ctx, self.mark)
        if mark:
            _update_after_line(ctx, root_of(ctx, mark))
            if mark.beat and not mark.arrived and outcome.success is not None:
                mark.went_well = outcome.success
        while mark:
            mark = tip_of(ctx, mark)
            self.mark, root = mark.serial, root_of(ctx, mark)
            if is_elsewhere(ctx, root):
                break
            _arrive(root)
            self.passages_read += 1
            if self.passages_read > limits.PASSAGES_UNASKED:
                said = f"The limit is {limits.PASSAGES_UNASKED} passages with no choice between."
                _pass_over(ctx, f"the rest of {root.title}", said)
                remove_bookmark(ctx, root)
                break
            if step := self._play_beats(ctx, mark):
                return step
            if not mark.arrived:
                continue
            choices = guards.open_choices(ctx, mark)
            if automatic := next((choice for choice in choices if choice.automatic), None):
                self._aim_at(automatic)
                if step := self._take_choice(ctx, mark):
                    return step
            elif choices or mark.held:
                if root.inside and not ctx.running(Interlude):
                    ctx.queue(Interlude())
                break
            else:
                mark = finish(ctx, mark)
        return Done()

    def _aim_at(self, choice: Choice) -> None:
        self.line, self.label, self.links, self.options = (
            choice.line,
            choice.label,
            choice.links,
            "",
        )

    def _play_beats(self, ctx: SoloContext, mark: Bookmark) -> Step | None:
        """Play the current passage's text and commands, from where the bookmark stands.

        Returns the step for a command that must be run. Returns None at the passage's end, or when
        a `/call` or a `/travel` interrupts it.
        """
        passage = here(ctx, mark)
        while mark.beat < len(passage.beats):
            if passage.beats[mark.beat].text:
                _tell_text(ctx, mark, passage)
                continue
            beat = _next_line(ctx, mark, passage)
            if beat is None:
                continue
            if directions.is_direction(beat.line):
                self._direct(ctx, mark, beat.line)
                if callee(ctx, mark) or is_elsewhere(ctx, root_of(ctx, mark)):
                    return None
                _arrive(root_of(ctx, mark))
            elif (found := self._in_game(ctx, mark, beat.line)) and self._can_run(ctx, found.line):
                self.passages_read -= 1
                return Perform(found.line, self.read_on)
        mark.arrived = True
        return None

    def _direct(self, ctx: SoloContext, mark: Bookmark, line: str) -> None:
        try:
            directions.obey(ctx, mark, line)
        except Refusal as refusal:
            _pass_over(ctx, line, refusal)

    def _in_game(self, ctx: SoloContext, mark: Bookmark, line: str) -> GameLine | None:
        try:
            found = game_line(ctx, mark, line, self.label)
        except Refusal as refusal:
            _pass_over(ctx, line, refusal)
            return None
        if found.fighter and (person := ctx.records.get(Subject, found.fighter[0])):
            person.fights = found.fighter[1]
            ctx.records.put(person)
        return found if found.line else None

    def _can_run(self, ctx: SoloContext, line: str) -> bool:
        """Whether a script's line can run, tested on a copy.

        If not, the journal says it was skipped.
        """
        try:
            # The copy has nothing under way, so what forbids the line now is asked first.
            with driver.as_author(ctx):
                driver.read(ctx, line)
            if rehearse(ctx, line).state.stack and self.at_once:
                raise Refusal("Nothing can wait for the player here.")
        except Refusal as refusal:
            _pass_over(ctx, line, refusal)
            return False
        return True


def _next_line(ctx: SoloContext, mark: Bookmark, passage: Passage) -> Beat | None:
    """Advance past the next beat, which is a command, and return it.

    None if it is to be skipped.
    """
    beats, at = passage.beats, mark.beat
    beat, asked = beats[at], Guards(ctx, mark, passage)
    mark.beat += 1
    opens_block = beat.block and not (at and beats[at - 1].block == beat.block)
    if opens_block and not asked.allow(beat):
        while mark.beat < len(beats) and beats[mark.beat].block == beat.block:
            mark.beat += 1
        return None
    return beat if asked.can_fill(beat.line) else None


def _tell_text(ctx: SoloContext, mark: Bookmark, passage: Passage) -> None:
    """Write the next run of text beats to the journal. Adjacent ones make a single entry."""
    beats, asked = passage.beats, Guards(ctx, mark, passage)
    told: list[Beat] = []
    # Whether any of the guarded paragraphs just above was told.
    answered = False
    while mark.beat < len(beats) and (first := beats[mark.beat]).text:
        end = mark.beat + 1
        while end < len(beats) and beats[end].follows == "or":
            end += 1
        if first.follows == "otherwise" and answered:
            beat = None
        elif end > mark.beat + 1:
            beat = asked.pick_telling(beats[mark.beat : end])
        else:
            beat = first if asked.allow(first) else None
        if beat and beat.guards and not asked.can_fill(beat.text):
            beat = None
        answered = bool(first.guards) and (answered or beat is not None)
        mark.beat = end
        if beat and not beat.callout:
            told.append(beat)
        elif beat and beat.callout == "question" and narrator(ctx) != "tells":
            tell_beats(ctx, mark, passage, told)
            told = []
            if asked.can_fill(beat.text):
                ctx.tell(one_line(fill(ctx, beat.text, mark.cast)), kind="writing_prompt", mark="☞")
    tell_beats(ctx, mark, passage, told)


def tell_beats(ctx: SoloContext, mark: Bookmark, passage: Passage, beats: list[Beat]) -> None:
    text = "\n\n".join(beat.text for beat in beats)
    asides = [aside for beat in beats for aside in beat.asides]
    if mark.episode:
        whole = "\n\n".join(filter(Guards(ctx, mark, passage).can_fill, text.split("\n\n")))
        text = fill(ctx, whole, mark.cast, markdown=True)
        text = "\n\n".join([text, *_reasons_for_visits(ctx, mark, whole)])
        asides = [fill(ctx, aside, mark.cast, markdown=True) for aside in asides]
    if text.strip():
        data: dict[str, object] = {"passage": passage.title, "asides": asides}
        if mark.when == "road":
            # A book then leaves out the table's sentence for the same event.
            data["when"] = mark.when
        ctx.tell(text, kind="author", mark="", data=data)


def _reasons_for_visits(ctx: SoloContext, mark: Bookmark, text: str) -> Iterator[str]:
    """Say why each friend whom the text names is far from home, unless that has been said."""
    for name in sorted(named_in(text) & mark.cast.keys()):
        role = mark.cast[name]
        if VISITOR not in role.tags or not (person := subject_of(ctx, role)):
            continue
        # A caller and the episodes that it calls each have a copy of the role.
        for cast in (one.cast for one in chain(ctx, mark) if name in one.cast):
            cast[name].tags = [tag for tag in cast[name].tags if tag != VISITOR]
        first = fill(ctx, f"{{{name}.first}}", mark.cast, markdown=True, capitals=False)
        yield reason_for_visit(ctx, first, person.home)


def _note_result(
    ctx: SoloContext, mark: Bookmark, success: bool | None, *, counts: bool = True
) -> None:
    if success is not None:
        mark.went_well = success
        if mark.caller is None and counts:
            mark.footing += 1 if success else -1


def _update_after_line(ctx: SoloContext, root: Bookmark) -> None:
    """Update a bookmark after its script's line, which may have moved the hero or ended the
    mission.
    """
    root.hero = ctx.state.band
    if root.place and not root.travelling:
        root.place = ctx.state.place
    if root.thread and not ctx.state.part(MissionState).taken:
        root.thread = ""


def _arrive(root: Bookmark) -> None:
    if root.travelling:
        root.travelling, root.bound_for = False, ""
        if not root.episode:
            root.place = ""


def finish(ctx: SoloContext, mark: Bookmark) -> Bookmark | None:
    """End a script that has no choice left. Returns its caller, if it has one."""
    went_well = mark.went_well if mark.outcome is None else mark.outcome
    caller = by_serial(ctx, mark.caller)
    if mark.thread:
        end_mission(ctx, fulfilled=went_well is not False, by_plot=True)
    remove_bookmark(ctx, mark)
    if not mark.episode:
        ctx.tell(f"Here ends {mark.title}.", kind="adventure", mark="❧")
        ctx.announce(AdventureEnded(mark.title))
        return None
    if mark.inside and ctx.state.scene and ctx.state.scene.id == mark.scene:
        close_scene(ctx)
    if caller:
        _note_result(ctx, caller, went_well, counts=not mark.waved_through)
        if links := caller.returns_to:
            caller.returns_to = []
            caller.go_to(links[-1 if went_well is False else 0])
    ctx.announce(EpisodeEnded(mark, went_well))
    return caller


@rules.on(Settled)
def _keep_place(ctx: SoloContext, _: Settled) -> None:
    if ctx.queued:
        return
    _end_stranded_episodes(ctx)
    if not (mark := leading(ctx)):
        return
    root = root_of(ctx, mark)
    if root.serial == 0 and root.hero not in (None, ctx.state.band):
        root.away = "hero gone"
        told = f"{root.title} lies unfinished. {ctx.state.hero.name} may take it up."
        ctx.tell(told, kind="adventure", mark="❧")
    elif not (mark.arrived and waits_for_player(ctx, mark)):
        ctx.queue(ScriptRun(mark=mark.serial))


def waits_for_player(ctx: SoloContext, mark: Bookmark) -> bool:
    choices = guards.open_choices(ctx, mark)
    return any(not choice.automatic for choice in choices) if choices else mark.held


def release(ctx: SoloContext, mark: Bookmark, *, went_well: bool) -> ScriptRun:
    """End a site's (`held`) bookmark and any that it called.

    Returns the run that resumes its caller.
    """
    if called := callee(ctx, mark):
        remove_bookmark(ctx, called)
    mark.held, mark.outcome = False, went_well
    mark.passages[""] = Passage(id="", row=0, title="")
    mark.go_to("")
    return ScriptRun(mark=mark.serial)


def _end_stranded_episodes(ctx: SoloContext) -> None:
    """End each episode that can no longer continue, and an interlude whose episode is over."""
    if not ctx.running(ScriptRun):
        for root in [mark for mark in marks(ctx) if mark.serial and mark.caller is None]:
            if _is_stranded(ctx, root):
                remove_bookmark(ctx, root)
    if isinstance(ctx.innermost, Interlude) and not any(mark.inside for mark in marks(ctx)):
        ctx.state.stack.pop()


def _is_stranded(ctx: SoloContext, root: Bookmark) -> bool:
    if root.thread:
        taken = ctx.state.part(MissionState).taken
        return taken is None or taken.thread != root.thread
    if root.inside:
        return not ctx.running(Interlude)
    return root.hero != ctx.state.band or (is_elsewhere(ctx, root) and not root.travelling)
