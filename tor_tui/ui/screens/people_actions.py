"""The actions of the F4 screen: a short row for whatever is highlighted, with menus behind it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from textual.message import Message

from tor_tui.common.text import shorten
from tor_tui.engine.offers import legal_offers
from tor_tui.engine.shapes import Offer
from tor_tui.solo.memory.clues import chance_of_theory
from tor_tui.solo.memory.memories import Remembered
from tor_tui.solo.memory.people.about import KEYS
from tor_tui.solo.memory.reminders import Reminder
from tor_tui.solo.memory.scheme_record import Scheme
from tor_tui.solo.memory.subjects import FATES, MARKS, PRONOUNS, Subject, SubjectOffersQuery
from tor_tui.solo.state import SoloContext
from tor_tui.ui.render.typeset import ink
from tor_tui.ui.widgets.selectable import Cell, Lines, SelectableText


@dataclass(frozen=True)
class Action(Offer):
    """Runs `line`, unless it opens a `menu`, asks a `question` or shows a journal `entry`.

    The answer to a question goes between `line` and `after`, and starts out as `value`.
    """

    menu: tuple["Action", ...] = ()
    question: str = ""
    value: str = ""
    after: str = ""
    # The answer that an empty field stands for.
    if_empty: str = ""
    entry: int | None = None
    subject: str = ""
    # It closes the screen, since what follows is played at the desk.
    leaves: bool = False


@dataclass
class ActionChosen(Message):
    action: Offer


def _ask(label: str, line: str, question: str, value: str = "") -> Action:
    return Action(label, line, question=question, value=value)


def _menu(label: str, actions: Sequence[Action]) -> Action:
    return Action(f"{label}…", "", menu=tuple(actions))


def _ticked(label: str, *, is_chosen: bool) -> str:
    return f"✓ {label.title()}" if is_chosen else label.title()


NEW = _menu(
    "New",
    (
        _ask("Person", "/person ", "Their name"),
        Action("Stranger", "/stranger"),
        _ask("Place", "/place ", "Its name"),
        _ask("Thread", "/thread ", "What is yet to be settled?"),
        _ask("Rumour", "/rumour ", "What was heard?"),
        _ask("Promise", "/promise ", "What was promised?"),
        _ask("Scheme", "/scheme ", "Who, and their aim? As in  Grol: Take the ford"),
        _ask("Reminder", "/remind ", "When, and what? As in  full moon: Hador waits"),
        _ask("Keepsake", "/keep ", "What do you carry?"),
        Action("Narrator", "/narrator", leaves=True),
    ),
)

_QUESTIONS = {
    "folk": "Their folk, such as Dwarf or Bree-lander",
    "home": "Where do they live?",
    "at": "Where are they now?",
    "wants": "They want…",
    "secret": "Their secret. No book will print it",
    "tie": "What are they to the hero, or to another?",
    "fights": "What foe do they fight as?",
}
_MEMORY_WORDS = {
    "person": ("spared", "slew", "saved", "failed", "owes", "fled", "escaped"),
    "place": ("saved", "failed", "found", "owes"),
    "thing": ("found",),
}


def fact_action(subject: Subject, key: str) -> Action:
    """The action that edits one fact about a subject, such as its fate, through `/about`."""
    line, now = f"/about #{subject.id}: {key} ", getattr(subject, key)
    if words := {"fate": FATES, "pronoun": PRONOUNS}.get(key):
        return _menu(key.title(), [Action(_ticked(w, is_chosen=w == now), line + w) for w in words])
    return Action(key.title(), line, question=_QUESTIONS[key], value=now, if_empty="none")


def pace_action(scheme: Scheme) -> Action | None:
    if scheme.ending or not scheme.villain:
        return None
    line = f"/scheme #{scheme.villain}: #{scheme.id}; "
    paces = [Action(f"{days} days", f"{line}every {days} days") for days in (7, 30, 90, 180)]
    other = Action("Other", f"{line}every ", question="Days between steps", after=" days")
    return _menu("Pace", [*paces, other, Action("By hand", f"{line}by hand")])


def _regards(subject: Subject) -> list[Action]:
    line, actions = f"/regard #{subject.id} as", []
    for mark in MARKS[subject.sort]:
        is_chosen = mark == subject.mark
        label = _ticked(mark, is_chosen=is_chosen)
        actions.append(Action(label, f"{line} {'none' if is_chosen else mark}"))
    if subject.sort != "thread":
        others = (sort for sort in ("person", "place", "thing") if sort != subject.sort)
        actions += [Action(f"A {sort}", f"{line} {sort}") for sort in others]
    return actions


def _remembering(subject: Subject) -> Action:
    it = f" #{subject.id}"
    words = [Action(w.title(), f"/remember {w}{it}") for w in _MEMORY_WORDS[subject.sort]]
    other = Action("Other", "/remember ", question="One word for what the hero did", after=it)
    return _menu("Remember", [*words, other])


def _housekeeping(subject: Subject) -> Iterator[Action]:
    it = f"#{subject.id}"
    if subject.note:
        # Notes may run to many lines, so they are reworded in the composer.
        yield Action("Reword notes", f"/jot afresh {it}: {subject.note} ", leaves=True)
    yield _ask("Rename", f"/rename {it}: ", "The new name")
    yield _ask("Other name", f"/alias {it}: ", "Another name")
    if subject.also:
        yield _ask("Drop a name", f"/unalias {it}: ", "The other name to drop")
    yield _ask("Merge", f"/merge {it}: ", f"Merge {shorten(subject.name, 30)} into which?")
    yield Action("Forget", f"/forget {it}")


Rows = tuple[list[Action], list[Action]]


def _for_scheme(scheme: Scheme, note: Action) -> Rows:
    it, plan = f"#{scheme.id}", f"/scheme #{scheme.villain}: #{scheme.id}; "
    first = [Action("Step on", f"/tick {it} +1"), Action("Set back", f"/tick {it} -1")]
    first.append(_ask("Foil", f"/close {it}: ", "How was it foiled? (or Enter alone)"))
    more = [note, _ask("Let go", f"/let-go {it}: ", "Why is it let go? (or Enter alone)")]
    if pace := pace_action(scheme):
        steps = "; ".join(scheme.known_steps)
        more[:0] = [_ask("Steps", plan, "Its steps, with ; between", steps), pace]
        more.append(Action("Hand over", "/scheme ", question="Who takes it up?", after=f": {it}"))
    return first, more


def _for_thread(thread: Subject, note: Action) -> Rows:
    it = f"#{thread.id}"
    if thread.closed:
        return [Action("Reopen", f"/reopen {it}"), note], []
    first = [
        _ask("Advance", f"/progress {it}: ", "What has come of it?"),
        _ask("Close", f"/close {it}: ", "How did it end? (or Enter alone)"),
        _ask("Clue", f"/clue {it}: ", "What have you found?"),
    ]
    if thread.clues:
        question = f"Your answer. The odds are {chance_of_theory(thread)}"
        first.append(Action("Theory", f"/theory {it}: ", question=question, leaves=True))
    return first, [
        Action("Frame a scene", f"/pursue {it}", leaves=True),
        note,
        _ask("Let go", f"/let-go {it}: ", "Why is it let go? (or Enter alone)"),
        _menu("Kind", _regards(thread)),
    ]


def _for_person(person: Subject, note: Action) -> Rows:
    facts = [fact_action(person, key) for key in KEYS]
    first = [note, _menu("Edit", facts), _menu("Regard", _regards(person)), _remembering(person)]
    more = []
    if not person.has_fallen:
        question = "Their aim, and any steps with ; between"
        more.append(_ask("Scheme", f"/scheme #{person.id}: ", question))
        more += [Action("Fight", f"/fight #{person.id}", leaves=True)] if person.fights else []
    return first, more


def _for_thing(thing: Subject, note: Action) -> Rows:
    it = f"#{thing.id}"
    parting = [_ask("Give", f"/give {it} to ", "To whom?"), Action("Lose", f"/give {it}")]
    first = [Action("Get back", f"/keep {it}")] if thing.closed else parting
    return [note, *first], [_remembering(thing), *_regards(thing)]


def subject_actions(ctx: SoloContext, subject: Subject) -> list[Action]:
    note = _ask("Note", f"/jot #{subject.id}: ", "A note to add")
    if subject.open and (scheme := ctx.records.get(Scheme, subject.id)):
        first, more = _for_scheme(scheme, note)
    elif subject.sort == "place":
        first, more = [note, _menu("Regard", _regards(subject)), _remembering(subject)], []
    else:
        by_sort = {"thread": _for_thread, "person": _for_person, "thing": _for_thing}
        first, more = by_sort[subject.sort](subject, note)
    first += [
        Action(offer.label, offer.line, leaves=offer.line.startswith(("/weave", "/explore")))
        for offer in legal_offers(ctx, ctx.announce(SubjectOffersQuery(subject)).offers)
    ]
    return [*first, _menu("More", [*more, *_housekeeping(subject)]), NEW]


def memory_actions(memory: Remembered) -> list[Action]:
    strike = Action("Strike out", f"/unremember {memory.id}")
    return [Action("Read it in the journal", "", entry=memory.entry), strike, NEW]


def reminder_actions(ctx: SoloContext, reminder: Reminder) -> list[Action]:
    days = max(reminder.day - ctx.state.day, 1)
    wait = Action("Wait until then", f"/wait {days}", leaves=True)
    return [wait, Action("Drop", f"/unremind {reminder.number}"), NEW]


class ActionBar(SelectableText):
    """The actions for what is highlighted, or the menu that one of them has opened."""

    actions: Sequence[Action] = ()
    # The menus that are open, outermost first.
    opened: Sequence[Action] = ()

    def show(self, actions: Sequence[Action]) -> None:
        self.actions = actions
        self.open(())

    def open(self, menus: Sequence[Action]) -> None:
        self.opened, self.cursor = menus, 0
        self.redraw()

    def lay_out(self, width: int) -> Lines:
        title = ink(f" {self.opened[-1].label[:-1]}:" if self.opened else "", "bold $quiet")
        lines: Lines = []
        room = 0
        for action in self.opened[-1].menu if self.opened else self.actions:
            text = ink(f" {action.label} ", "$secondary")
            if text.cell_length > room:
                lines.append([Cell(ink(" " * title.cell_length) if lines else title)])
                room = width - title.cell_length
            lines[-1].append(Cell(text, action))
            room -= text.cell_length
        return lines

    def choose(self, offer: Offer) -> None:
        self.post_message(ActionChosen(offer))
