"""An open campaign. `submit` is the one door: run a line on a copy, commit it, offer the next."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, Self, cast

from tor_tui.core import driver, limits
from tor_tui.core.completion import complete
from tor_tui.core.errors import Refusal
from tor_tui.core.faults import done_without, survived
from tor_tui.core.files import cause
from tor_tui.core.parser import as_command, is_choice, is_dice
from tor_tui.core.play import Play
from tor_tui.core.records import Edit, Past
from tor_tui.core.shapes import Completion, Preview, Reply
from tor_tui.core.text import clean, shorten
from tor_tui.games import game_named
from tor_tui.play import glimpse as glimpses
from tor_tui.play.glimpse import Glimpse
from tor_tui.play.mirror import Mirror
from tor_tui.play.rulebook import Rewind, rulebook
from tor_tui.play.view import Turn, View, view_of
from tor_tui.storage import conflicts, shelf
from tor_tui.storage.save import Save
from tor_tui.storage.volume import Damaged, Step
from tor_tui.story.memory.recap import recap_of
from tor_tui.story.state import Story, StoryState
from tor_tui.tale.leaves import turn_leaves

# Room for a command's name in front of the longest passage.
_LONGEST_LINE = limits.PASSAGE + 100


def playing(state: dict[str, Any], past: Past) -> Story:
    """A private copy of a saved state, to play on."""
    copy = cast(StoryState, game_named(state["game"]).state.model_validate(state))
    return Play(copy, rulebook(state["game"]), past)


def store(save: Save, play: Story, line: str, *, final: bool = False) -> tuple[Step | None, View]:
    """Commit what was played. A state that cannot be read back, or shown, is never saved."""
    turn_leaves(play)
    state = play.state.model_dump(mode="json")
    check = playing(state, save)
    check.records = play.records
    view = view_of(check)
    if not view.choices:
        raise LookupError("nothing is on offer")
    step = save.commit(
        shorten(line, 80), state, _summary(check), play.entries, play.records.changes, final=final
    )
    return step, view


class Campaign:
    def __init__(self, folder: Path, *, reading: bool = False, asleep: bool = False) -> None:
        """Open and hold a campaign. One opened for `reading` needs no lock and writes nothing.

        One opened `asleep` has, if it can, only the glimpse that was last kept, until `wake`.
        """
        self.folder = folder
        # What the player should be told on opening.
        self.notices: list[str] = []
        self._mirror: Mirror | None = None
        # Whether the Markdown has yet to follow the last line.
        self.behind = False
        self._lock = None if reading else shelf.hold(folder)
        try:
            self.save = Save(folder / shelf.SAVE, held=not reading)
            self._opened_at = self.save.head.steps
            self._recalled = glimpses.recall(self.save) if asleep else None
            self._glimpsed_at = self._opened_at if self._recalled else 0
            if self._recalled:
                self.view = self._recalled.view
            else:
                self._load()
        except BaseException:
            self.close()
            raise

    @property
    def asleep(self) -> bool:
        return self._recalled is not None

    def wake(self) -> None:
        if self.asleep:
            self._load()
            self._recalled = None

    def _load(self) -> None:
        self.view = self._first_view()
        if self.save.held:
            shelf.sweep(self.folder)
            self._mirror = Mirror(self.folder, self.save, self._transact)
            self._tend(Mirror.open)
            self.notices = [*conflicts.notices(self.folder), *self._untold()]
        self._opened_at = self.save.head.steps

    def glimpse(self) -> Glimpse:
        if self._recalled:
            return self._recalled
        play, recap = self.look(), None
        # The journal tells of any damage that would stop this.
        with done_without():
            recap = None if self.view.guided else recap_of(play)
        return Glimpse(self.view, recap, list(play.rules.commands))

    def _keep_glimpse(self) -> None:
        if self._mirror and self._glimpsed_at != self.save.head.steps:
            self._glimpsed_at = self.save.head.steps
            with done_without():
                glimpses.keep(self.save, self.glimpse())

    def _first_view(self) -> View:
        try:
            play = self.look()
            play.state.names  # noqa: B018 a save with no hero is damaged
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise Damaged(self.save.newest.path, "its state cannot be read") from error
        try:
            return view_of(play)
        except Refusal:
            raise
        except Exception as error:
            # To call a fault in the program damage would have `mend` set a good volume aside.
            if self.save.newest.unlike_its_copy:
                raise Damaged(self.save.newest.path, "its state cannot be read") from error
            raise Refusal(
                f"A fault in the program keeps this campaign from opening ({survived(error)}). "
                "Nothing was changed."
            ) from error

    def close(self) -> None:
        if self._mirror:
            self._make_up()
            self._mirror.ledger.keep()
            self._keep_glimpse()
            self._mirror = None
        if self._lock:
            self._lock.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def past(self) -> Past:
        return self.save

    @property
    def returning(self) -> bool:
        """Whether it has been played before, and not yet in this sitting."""
        head = self.save.head
        return self._opened_at == head.steps and self.save.step(head.steps).line != "new"

    @property
    def draft(self) -> str:
        return shelf.read_draft(self.folder)

    def keep_draft(self, text: str) -> None:
        shelf.write_draft(self.folder, text)

    def look(self) -> Story:
        """The campaign as it stands. Changes to this copy are not kept."""
        return playing(self.save.head.state, self.save)

    def submit(self, typed: str, *, hurried: bool = False) -> Turn:
        """Play a line. A refusal, or a fault in a rule, changes nothing.

        A `hurried` one is saved as surely, but its Markdown waits for `catch_up`.
        """
        try:
            line = self._line(typed)
        except Refusal as refusal:
            return Turn(refusal=str(refusal))
        if not line:
            return Turn()
        return self.transact(line, lambda play: driver.run(play, line), hurried=hurried)

    def transact(self, line: str, act: Callable[[Story], None], *, hurried: bool = False) -> Turn:
        """Run `act` as one step that can be undone, which the history will call `line`."""
        self.wake()
        revised = self._make_up() | self._tend(Mirror.glance)
        turn = self._transact(line, act)
        if not turn.ok:
            return replace(turn, revised=revised)
        self.behind = True
        revised |= (not hurried and self._make_up()) or turn.revised
        return replace(turn, revised=revised, notices=self._untold())

    def catch_up(self) -> Turn:
        """Write the Markdown of a hurried line, if nothing else has come to it first."""
        return Turn(revised=self._make_up(), notices=self._untold())

    def _make_up(self) -> bool:
        behind, self.behind = self.behind, False
        return behind and self._tend(Mirror.catch_up)

    def retitle(self, title: str) -> None:
        self.save.retitle(title)
        self.view = view_of(self.look())
        self._tend(Mirror.catch_up)

    def watch(self) -> Turn:
        """Read in what has been changed in the Markdown. It is cheap to call every second or so."""
        turn = Turn(revised=self._make_up() | self._tend(Mirror.watch), notices=self._untold())
        self._keep_glimpse()
        return turn

    def _transact(self, line: str, act: Callable[[Story], None]) -> Turn:
        try:
            play = self.look()
            act(play)
            if retake := next((r for r in play.requests if isinstance(r, driver.Retake)), None):
                return self._retake(retake)
            rewind = next((r for r in play.requests if isinstance(r, Rewind)), None)
            turn = self._rewind(back=rewind.back) if rewind else self._commit(play, line)
        except Refusal as refusal:
            return Turn(refusal=str(refusal))
        except Exception as error:
            fault = survived(error)
            return Turn(
                refusal=f"A fault in the program stopped this, and nothing changed ({fault})."
            )
        return turn

    def preview(self, typed: str) -> Preview | None:
        """The throw that a line would make, if it is one that has odds."""
        with done_without():
            if (line := self._line(typed)).startswith(("/", "?")):
                play = self.look()
                command, args, _ = driver.read(play, line)
                return command.apply(command.preview, play, args) if command.preview else None
        return None

    def foresee(self, line: str) -> View | None:
        """How things would stand after a line, unless it throws dice: those stay unseen."""
        with done_without():
            play = self.look()
            driver.run(play, line)
            # The other hero's sheet is no picture of what this one's choice would do.
            other = play.state.company and play.state.acting != self.save.head.state["acting"]
            if not other and play.state.throws == self.save.head.state["throws"]:
                return view_of(play)
        return None

    def complete(self, text: str) -> list[Completion]:
        with done_without():
            return complete(self.look(), text)
        return []

    def _line(self, typed: str) -> str:
        if len(typed) > _LONGEST_LINE:
            limits.within(len(typed), limits.PASSAGE, "characters in a passage")
        line = clean(typed).strip()
        number, sign, faces = line.partition("=")
        if not is_choice(number.strip()) or (sign and not is_dice(sign + faces)):
            return line
        choices = self.view.choices
        if not 1 <= int(number) <= len(choices):
            raise Refusal(
                f"There is no choice {int(number)}: the last is {len(choices)}. "
                "To write a number as prose, put /write before it."
            )
        chosen = choices[int(number) - 1].line
        return f"{chosen.removesuffix('=')} ={faces}".strip() if sign else chosen

    def _commit(self, play: Story, line: str) -> Turn:
        step, self.view = store(self.save, play, line)
        revised = step is not None and Edit.kind in step.records
        return Turn(entries=play.entries, replies=play.replies, revised=revised)

    def _rewind(self, *, back: bool) -> Turn:
        step, state = self.save.to_rewind(back=back)
        self.save.rewind(_summary(playing(state, self.save)), back=back)
        self.view = view_of(self.look())
        said = Reply(f"{'Undone' if back else 'Redone'}: {step.line}")
        turn, passage = Turn(replies=[said], revised=True), _as_typed(step)
        return replace(turn, restored=passage) if back else replace(turn, redone=passage)

    def _retake(self, retake: driver.Retake) -> Turn:
        step, state = self.save.to_rewind(back=True)
        line = step.line
        # It is tried on a copy first, so that a refusal undoes nothing.
        try:
            retake.run(line, playing(state, self.save))
        except Refusal:
            # The faces typed with it may be too many or too few for the throw as it now is.
            line = line.partition("=")[0].strip() or "="
            retake.run(line, playing(state, self.save))
        self._rewind(back=True)
        return replace(self._transact(line, lambda play: retake.run(line, play)), revised=True)

    def _tend(self, work: Callable[[Mirror], None]) -> bool:
        """Have the mirror do some work. Returns whether it read anything into the campaign."""
        steps = self.save.head.steps
        if mirror := self._mirror:
            try:
                work(mirror)
            except OSError as error:
                failed = f"its Markdown could not be written: {cause(error)}"
                mirror.notices.append(f"Your play is saved, but {failed}.")
            except Refusal as refusal:
                mirror.notices.append(str(refusal))
            except Exception as error:
                fault = survived(error)
                mirror.notices.append(f"Your play is saved, but its Markdown is behind ({fault}).")
        return self.save.head.steps != steps

    def _untold(self) -> list[str]:
        if not self._mirror:
            return []
        notices, self._mirror.notices = self._mirror.notices, []
        return list(dict.fromkeys(notices))


def _summary(play: Story) -> dict[str, str]:
    state = play.state
    return {
        "title": state.title,
        "game": state.game,
        "hero": state.hero.name,
        "date": state.date,
        "place": state.place,
        "theme": state.theme,
    }


def _as_typed(step: Step) -> str:
    """The line that would write a step's passage again."""
    for entry in step.entries:
        text: str = entry["text"]
        if entry["kind"] == "note":
            return f"/note {text}"
        if entry["kind"] == "prose":
            plain = (
                as_command(text) == ("write", text) and not is_dice(text) and not is_choice(text)
            )
            return text if plain else f"/write {text}"
    return ""
