"""The main screen: it submits lines to the campaign and shows the results."""

from collections.abc import Iterable, Sequence
from itertools import islice

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.message import Message
from textual.screen import Screen
from textual.timer import Timer
from textual.widget import Widget

from tor_tui.campaign.campaign import Campaign
from tor_tui.campaign.view import InfoNotice, Turn
from tor_tui.common.errors import Refusal
from tor_tui.common.faults import suppress_and_log
from tor_tui.engine.entry import HEADINGS, PASSAGES, Entry
from tor_tui.engine.readings import (
    READINGS,
)
from tor_tui.engine.shapes import Item, Offer, Preview, Rank, Reply
from tor_tui.storage.folders import read_reading, write_reading
from tor_tui.ui.desk.completions import Completions
from tor_tui.ui.desk.external_editor import ExternalEditor
from tor_tui.ui.desk.layout import DeskLayout
from tor_tui.ui.screens.registry import screen_for
from tor_tui.ui.sizes import classes_for
from tor_tui.ui.widgets.bars import SHORTCUTS, HeaderBar, KeyBar
from tor_tui.ui.widgets.notice import Said
from tor_tui.ui.widgets.selectable import Chosen, Pointed

WELCOME = "Write below and press Enter, or type a choice's number. F1 explains more."
_DRAFT_SECONDS = 0.7
_WATCH_SECONDS = 1.5
# How far back the dice panel looks for a throw.
_RECENT = 60


def _last_throw(newest_first: Iterable[Entry], otherwise: Entry | None) -> Entry | None:
    """The latest entry with dice, or None if a chapter has begun since."""
    found = next((e for e in newest_first if e.dice or e.kind == "chapter"), otherwise)
    return found if found and found.dice else None


def _first_to_show(entries: Sequence[Entry]) -> int:
    """The id of the entry to scroll to, when a line's new entries do not all fit on the page."""
    # The player need not read their own passage again.
    if own := next((entry for entry in entries if entry.kind in ("prose", "note")), None):
        return own.id + 1
    fresh = [entry for entry in entries if entry.kind not in ("choice", "scene_end")] or entries
    story = next((at for at, entry in enumerate(fresh) if entry.kind == "author"), None)
    if story is None:
        return fresh[0].id
    # Bookkeeping gives way to the story, but the roll that led to it and its title do not.
    titles = [entry for entry in fresh[:story] if entry.kind in HEADINGS]
    rolls = [entry for entry in fresh[:story] if entry.dice]
    return (titles or rolls[-1:] or [fresh[story]])[0].id


class Desk(Screen[None]):
    AUTO_FOCUS = ""
    BINDINGS = [
        # The composer has its own meaning for undo and redo, and gets those keys first.
        *(
            Binding(s.key, f"command('{s.command}')", priority=s.command not in ("undo", "redo"))
            for s in SHORTCUTS
        ),
        Binding("pageup", "turn(-1)", priority=True),
        Binding("pagedown", "turn(1)", priority=True),
        # macOS keeps Ctrl+Up for Mission Control, and its Terminal sends no Alt+Up.
        Binding("ctrl+l,ctrl+up,alt+up", "pick(-1)"),
        Binding("ctrl+down,alt+down", "pick(1)"),
        Binding("ctrl+o", "editor"),
        Binding("escape", "settle"),
    ]

    class Left(Message):
        """The player asks for the list of campaigns."""

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self.campaign = campaign
        self._cached_view = campaign.cached_view()
        self.commands = self._cached_view.commands
        self.header_bar, self.panes = HeaderBar(), DeskLayout(campaign)
        self.journal, self.sidebar = self.panes.journal, self.panes.sidebar
        self.choices, self.composer = self.panes.choices, self.panes.composer
        self.notice, self.recap = self.panes.notice, self.panes.recap
        self._editor = ExternalEditor(campaign.folder, self.composer, self.notice, self.keep_draft)
        if (reading := read_reading(campaign.folder)) in READINGS:
            self.journal.reading.folding.reading = reading
        self._saved_draft: str | None = None
        self._draft_timer: Timer | None = None
        self._thrown: Entry | None = None
        self._pointed: Offer | None = None

    def compose(self) -> ComposeResult:
        # Textual would add these only after laying everything out once without them.
        self.add_class(*classes_for(self.app.size))
        with Vertical(id="desk"):
            yield from (self.header_bar, self.panes)
            yield KeyBar([s for s in SHORTCUTS if s.command in self.commands])

    def on_mount(self) -> None:
        self._saved_draft = self.campaign.draft
        self.composer.resume(self._saved_draft)
        self._find_throw()
        self._show()
        self._show_notices(self.campaign.notices)
        self.set_interval(_WATCH_SECONDS, self.look_at_files)
        if self.campaign.is_resumed and self._cached_view.recap:
            self.recap.show(self._cached_view.recap)
        if self.campaign.save.head.steps == 1:
            self._show_opening()
            if not (self.campaign.view.doing or self.campaign.notices):
                self.notice.say(WELCOME, fades=False)
        self._editor.collect()
        self._focus_home()
        # Scheduled through the app, which delays all drawing until it is ready.
        self.app.call_later(self.call_after_refresh, self.load_campaign)

    def _show_opening(self) -> None:
        """Scroll a new campaign's journal to its start, or to an adventure's first scene.

        Where room is short, an adventure's first passage matters more than its title.
        """
        in_adventure = "adventure" in self.campaign.view.doing
        scenes = (e.id for e in self.journal.reading.after(0) if e.kind == "scene")
        self.journal.show_new(next(scenes, 0) if in_adventure else 0)

    def load_campaign(self) -> bool:
        """Load the game after the first paint. Keys typed meanwhile are queued."""
        campaign = self.campaign
        if not campaign.is_deferred:
            return True
        steps = campaign.save.head.steps
        try:
            campaign.load()
        except Refusal as refusal:
            self.app.exit(return_code=1, message=Text(str(refusal)))
            return False
        if campaign.save.head.steps != steps:
            self._find_throw()
        self._cached_view = campaign.cached_view()
        self.commands = self._cached_view.commands
        if self.recap.display and self._cached_view.recap:
            self.recap.show(self._cached_view.recap)
        self._show()
        if campaign.notices:
            self._show_notices(campaign.notices)
        return True

    def on_resize(self) -> None:
        self.panes.fold(self.campaign.view)
        self._show_odds()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        # The first time, its styles have only just been worked out.
        event.refresh_styles = event.refresh_styles and self.stack_updates > 0

    @property
    def focus_chain(self) -> list[Widget]:
        """The Tab order. The choices follow the composer, as they are the most often wanted."""
        order: list[Widget | None] = [
            self.composer,
            self.choices,
            self.panes.guide and self.panes.guide.options,
        ]
        order += [self.sidebar.doings, self.sidebar.sheet, self.journal]
        able = super().focus_chain
        return [widget for widget in order if widget and widget in able]

    def play(self, line: str) -> Turn:
        """Submit a line and refresh the screen. The caller handles any replies."""
        if not self.load_campaign():
            return Turn(refusal="The campaign cannot be opened.")
        before = self.campaign.view
        turn = self.campaign.submit(line, defer_markdown=True)
        # Scheduled through the journal, so that the journal is repainted first.
        self.journal.call_after_refresh(self.call_after_refresh, self._update_markdown)
        if turn.entries or turn.revised or self.campaign.view != before:
            self._show_turn(turn)
        if turn.notices:
            self._show_notices(turn.notices)
        return turn

    def look_at_files(self) -> None:
        """Read in changes saved from an external editor, unless another screen is open."""
        if self.is_active:
            self._show_sync_result(self.campaign.watch())
            self._editor.collect()

    def _update_markdown(self) -> None:
        self._show_sync_result(self.campaign.update_markdown())

    def _show_sync_result(self, turn: Turn) -> None:
        """Show the changes and notices that came from syncing the Markdown files."""
        if turn.revised:
            self._show_turn(turn)
        if turn.notices:
            self._show_notices(turn.notices)

    def _show_notices(self, notices: Sequence[str]) -> None:
        self.notice.say(
            " ".join(notices), trouble=not all(isinstance(n, InfoNotice) for n in notices)
        )
        if notices:
            self.app.call_later(self.call_after_refresh, self._open_if_cut_off, list(notices))

    def _open_if_cut_off(self, notices: Sequence[str]) -> None:
        """Show notices that do not fit above the composer in a window, which scrolls."""
        if self.notice.is_cut_off:
            self.notice.say()
            self._show_reply(Reply("Please read", "\n\n".join(notices)), quietly=True)

    def send(self, line: str, *, typed: bool = False) -> None:
        """Submit a line and handle its replies. A refused `typed` line returns to the composer."""
        if self._reads_on_first(line):
            return
        turn = self.play(line)
        self._show_notices([turn.refusal] if turn.refusal else turn.notices)
        if typed and not turn.ok:
            self.composer.put_back(line)
        elif turn.ok and not (self.sidebar.has_focus_within and not self.campaign.view.guided):
            self._focus_home()
        for reply in turn.replies:
            self._show_reply(reply, quietly=bool(turn.notices))
        self.keep_draft()

    def _reads_on_first(self, line: str) -> bool:
        """Turn the page instead of taking a choice, if story is still unread. True if it did."""
        choices = self.campaign.view.choices
        chosen = next(
            (offer for n, offer in enumerate(choices, 1) if line.strip() in (str(n), offer.line)),
            None,
        )
        if not (chosen and chosen.rank <= Rank.ONWARD and self.journal.has_unread_story):
            return False
        self.journal.action_turn(1)
        self.notice.say("There was more to read. Choose again when you are ready.")
        return True

    def take(self, item: Item | None) -> None:
        if item and item.line.endswith(" "):
            self.composer.swap_in(item.line, stub=True)
            self.composer.focus()
        elif item and item.line:
            self.send(item.line)
        elif item and item.entry is not None:
            self.journal.jump_to(item.entry)
            if (found := self.journal.picked) and found.kind in PASSAGES:
                # Focus the result, since players often search for a passage in order to correct it.
                self.set_focus(self.journal)
            self.panes.show_guide_or_journal(self.campaign.view, reading=True)

    def keep_draft(self) -> bool:
        """Save the draft, and return whether it is now on disk."""
        self._draft_timer = None
        if self._saved_draft is not None and (draft := self.composer.draft) != self._saved_draft:
            try:
                self.campaign.keep_draft(draft)
                self._saved_draft = draft
            except Refusal as refusal:
                self.notice.say(str(refusal), trouble=True)
        return self._saved_draft == self.composer.draft

    @property
    def unsaved(self) -> str:
        """The draft, if it could not be saved."""
        return "" if self._saved_draft in (None, self.composer.draft) else self.composer.draft

    def on_composer_submitted(self) -> None:
        if self.composer.sent:
            self.send(self.composer.sent.pop(0), typed=True)

    def submit_queued_lines(self) -> None:
        """Submit the queued lines on exit. Any that is refused stays in the draft."""
        with suppress_and_log():
            while self.composer.sent and self.campaign.submit(self.composer.sent[0]).ok:
                self.composer.sent.pop(0)

    def on_guide_ready(self) -> None:
        self._focus_home()

    def on_composer_escaped(self) -> None:
        self.action_settle()

    def on_chosen(self, event: Chosen) -> None:
        self.take(Item("", line=event.line))

    def on_said(self, event: Said) -> None:
        self.notice.say(event.text, trouble=event.trouble)

    def on_completions_taken(self, event: Completions.Taken) -> None:
        self.composer.rewrite(event.text)

    def on_text_area_changed(self) -> None:
        self._draft_timer = self._draft_timer or self.set_timer(_DRAFT_SECONDS, self.keep_draft)
        self._show_odds()

    def on_pointed(self, event: Pointed) -> None:
        self._pointed, view = event.offer, self.campaign.view
        offered = (offer.line for offer in (*view.choices, *view.drafts))
        if view.guided and event.offer and event.offer.line in offered:
            after = None if event.offer.draft else self.campaign.view_after(event.offer.line)
            self.sidebar.show(after if after and after.guided else view, view)
        self._show_odds()

    def on_key(self, event: events.Key) -> None:
        """Send typing to the composer, whichever widget has the focus."""
        if event.key == "space" and self.journal.has_focus and not self.composer.text:
            event.stop()
            if not self.journal.action_fold():
                self.journal.action_turn(1)
        elif event.is_printable and event.character:
            event.stop()
            self.set_focus(self.composer)
            self.composer.insert(event.character)

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        self.set_focus(self.composer)
        self.composer.post_message(events.Paste(event.text))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "command" or parameters[0] in self.commands

    def action_command(self, name: str) -> None:
        """Run a command, or start it in the composer if it has required arguments."""
        fields = self.campaign.snapshot().rules.commands[name][-1].args.model_fields.values()
        self.take(Item("", line=f"/{name}" + (" " if any(f.is_required() for f in fields) else "")))

    async def action_turn(self, pages: int) -> None:
        page = "page_up" if pages < 0 else "page_down"
        if self.focused and self.sidebar.has_focus_within:
            await self.focused.run_action(page)
        elif (guide := self.panes.guide) and guide.display:
            if pages < 0 and guide.cut_from is not None:
                self._read_news(guide.cut_from)
            else:
                await guide.options.run_action(page)
        else:
            self.journal.action_turn(pages)

    def _read_news(self, first: int) -> None:
        """Show the journal in the guide's place, from the entry `first`."""
        self.panes.show_guide_or_journal(self.campaign.view, reading=True)
        self.journal.show_new(first)
        self.set_focus(self.journal)
        self.notice.say("Esc returns to the choices.", fades=False)

    def action_pick(self, step: int) -> None:
        self.panes.show_guide_or_journal(self.campaign.view, reading=True)
        self.journal.action_pick(step)

    def action_settle(self) -> None:
        """Return the focus to the composer. If it is there already, scroll to the journal's end."""
        if self.focused is self.composer and self.journal.picked is None:
            self.journal.action_end()
        self.journal.unpick()
        self.notice.say()
        self.recap.display = False
        self.panes.show_guide_or_journal(self.campaign.view)
        self._focus_home()

    def action_editor(self) -> None:
        if self.journal.has_focus and self.journal.picked:
            self.send(f"/editor {self.journal.picked.number}")
        else:
            passage = None if self.composer.editing is None else str(self.composer.editing)
            self._editor.edit(self.composer.text, passage, self.composer.rewrite)

    def _show_reply(self, reply: Reply, *, quietly: bool) -> None:
        match reply.screen:
            case "quit":
                self.keep_draft()
                self.app.exit()
            case "start":
                self.post_message(self.Left())
            case "story":
                self.journal.read_as(next((r for r in READINGS if r == reply.subject), None))
                write_reading(self.campaign.folder, self.journal.reading.folding.reading)
            case "passage":
                self.journal.show_new(int(reply.subject))
            case "edit":
                self.composer.swap_in(f"/edit {reply.subject} {reply.text}")
                self.journal.jump_to(reply.subject)
                self.set_focus(self.composer)
            case "editor":
                self._editor.edit(
                    reply.text,
                    reply.subject,
                    lambda text: self.send(f"/edit {reply.subject} {text}", typed=True),
                )
            case _ if reply.deferred:
                self.panes.deferred_line.show(reply.deferred, reply.title)
            case _:
                if screen := screen_for(reply):
                    self.app.push_screen(screen(reply, self.campaign, self.play), self.take)
                elif not quietly:
                    self.notice.say(reply.title)

    def _show_turn(self, turn: Turn) -> None:
        self.recap.display = False
        if turn.entries or turn.revised:
            self.journal.reading.folding.reset_caches(turn.entries[0].id if turn.entries else None)
        if turn.entries:
            self.journal.show_new(_first_to_show(turn.entries))
            self._thrown = _last_throw(reversed(turn.entries), self._thrown)
        elif turn.revised:
            self._find_throw()
            self.journal.unpick()
        if turn.restored:
            self.composer.swap_in(turn.restored)
        if turn.redone:
            self.composer.withdraw(turn.redone)
        self._show(turn.entries)

    def _find_throw(self) -> None:
        try:
            recent = islice(self.campaign.past.before(), _RECENT)
            self._thrown = _last_throw(recent, None)
        except Refusal:
            self._thrown = None

    def _show(self, news: Sequence[Entry] = ()) -> None:
        view = self.campaign.view
        self.app.theme = view.theme
        self._pointed = None
        self.header_bar.show(view.title, view.header)
        self.panes.show(view, news)
        self._show_odds()

    def _show_odds(self) -> None:
        """Show the odds and detail of the highlighted offer, or else of the typed line."""
        view, offer, typed = self.campaign.view, self._pointed, self.composer.line.strip()
        if offer is None and typed.isascii() and typed.isdigit() and len(typed) < 4:
            offer = dict(enumerate(view.choices, 1)).get(int(typed))
        preview = self.campaign.preview(offer.line if offer else typed)
        if preview is None and view.awaiting:
            preview = Preview("Your dice", view.awaiting, None)
        self.panes.show_dice(view, preview, self._thrown)
        self.panes.explain(view, offer)

    def _focus_home(self) -> None:
        guide = self.panes.guide
        leading = guide and guide.display and guide.options.is_attached and not self.composer.text
        self.set_focus(guide.options if guide and leading else self.composer)
