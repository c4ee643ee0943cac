"""The form that makes a book. The work is done on another thread, from the save on disk."""

import logging
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Event, Thread

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.message import Message
from textual.widgets import Button, Input, OptionList, ProgressBar, Static

from tor_tui.campaign.export import FORMATS, ExportOptions, export, format_for
from tor_tui.common.errors import FileInTheWay, Refusal
from tor_tui.common.files import typed_path
from tor_tui.common.text import shorten
from tor_tui.ui.render.typeset import ink
from tor_tui.ui.screens.reply import ReplyScreen
from tor_tui.ui.widgets.notice import Notice

log = logging.getLogger(__name__)
log.addHandler(logging.NullHandler())
_MAKE = "Make the book"
_READINGS = {"tale": "The tale", "story": "The story alone", "full": "The story with its rules"}


class _Stopped(Exception):
    pass


class ExportScreen(ReplyScreen):
    AUTO_FOCUS = "#format"
    HINT = "Enter next · Shift+Tab back · Esc close"
    DEFAULT_CSS = """
    ExportScreen #choices { height: auto; }
    ExportScreen #choices > * { width: 1fr; height: auto; }
    ExportScreen #where, ExportScreen #making { height: 3; }
    ExportScreen #years { width: 24; }
    ExportScreen #file { width: 1fr; }
    ExportScreen #work { width: 1fr; padding: 0 2; }
    ExportScreen #doing { color: $quiet; }
    ExportScreen ProgressBar { width: 100%; visibility: hidden; }
    ExportScreen Bar { width: 1fr; }
    ExportScreen Bar > .bar--complete { color: $secondary; }
    ExportScreen Notice { max-height: 7; }
    """

    @dataclass
    class Advanced(Message):
        share: float
        doing: str

    @dataclass
    class Ended(Message):
        options: ExportOptions
        outcome: list[str] | Refusal

    # Set this to cancel the running export. None while there is none.
    _stop: Event | None = None
    # The options for which overwriting was proposed. Any change to the form clears this.
    _asked: ExportOptions | None = None
    # The default reading of the format that was last chosen.
    _usual_reading = "tale"

    def body(self) -> ComposeResult:
        with Horizontal(id="choices"):
            yield OptionList(*(ink(one.label) for one in FORMATS.values()), id="format")
            with Vertical():
                yield OptionList(*_READINGS.values(), id="telling")
                yield OptionList("Left out: fit to share", "Put in: for yourself", id="private")
        suffix = next(iter(FORMATS.values())).suffixes[0]
        with Horizontal(id="where"):
            yield Input(placeholder="All, or 2965-2970", id="years")
            yield Input(self.reply.subject or f"~/{self.campaign.folder.name}{suffix}", id="file")
        with Horizontal(id="making"):
            yield Button(_MAKE)
            with Vertical(id="work"):
                yield Static(id="doing")
                yield ProgressBar(total=1, show_eta=False)

    def on_mount(self) -> None:
        self.query_one("#frame").border_title = "A book of the tale"
        for name in ("format", "years", "file"):
            self.query_one(f"#{name}").border_title = name.capitalize()
        self.query_one("#telling").border_title = "Reading"
        self.query_one("#private").border_title = "Asides and private notes"
        for field in self.query(Input):
            field.cursor_blink = field.select_on_focus = False
            field.action_end()
        self.query_one("#telling", OptionList).highlighted = 0
        self.query_one("#private", OptionList).highlighted = 0
        self._follow_the_name()

    def on_unmount(self) -> None:
        if self._stop:
            self._stop.set()

    def _options(self) -> ExportOptions:
        return ExportOptions(
            typed_path(self.query_one("#file", Input).value, or_here=True),
            list(FORMATS)[self.query_one("#format", OptionList).highlighted or 0],
            reading=list(_READINGS)[self.query_one("#telling", OptionList).highlighted or 0],
            private=self.query_one("#private", OptionList).highlighted == 1,
            years=self.query_one("#years", Input).value,
        )

    def _follow_the_name(self) -> None:
        options = self._options()
        if options.file.suffix.lower() not in FORMATS[options.format].suffixes:
            with suppress(Refusal):
                chosen = list(FORMATS.values()).index(format_for(ExportOptions(options.file)))
                self.query_one("#format", OptionList).highlighted = chosen

    def _follow_the_format(self) -> None:
        options, field = self._options(), self.query_one("#file", Input)
        if (usual := FORMATS[options.format].reading) != self._usual_reading:
            self._usual_reading = usual
            self.query_one("#telling", OptionList).highlighted = list(_READINGS).index(usual)
        suffix, fitting = options.file.suffix, FORMATS[options.format].suffixes
        if options.file.name and suffix.lower() not in fitting:
            known = any(suffix.lower() in one.suffixes for one in FORMATS.values())
            field.value = (
                field.value.strip(" \"'").removesuffix(suffix if known else "") + fitting[0]
            )
            field.action_end()

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.input.id == "file":
            self._follow_the_name()
        self._cancel_stale_prompt()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if event.option_list.id == "format" and not self.query_one("#file").has_focus:
            self._follow_the_format()
        self._cancel_stale_prompt()

    def _cancel_stale_prompt(self) -> None:
        if self._asked != self._options():
            self._ask(None)

    def on_option_list_option_selected(self) -> None:
        self.focus_next()

    def on_input_submitted(self) -> None:
        self.focus_next()

    def _ask(self, options: ExportOptions | None) -> None:
        if self._asked:
            self.say("")
        self._asked = options
        self.query_one(Button).label = "Stop" if self._stop else "Replace it" if options else _MAKE

    def on_button_pressed(self) -> None:
        if self._stop:
            self._stop.set()
            self.query_one("#doing", Static).update("Stopping")
            return
        options = self._options()
        if not options.file.name:
            self.say("Give the book's file a name.", trouble=True)
            return
        self._follow_the_format()
        options = replace(self._options(), replace=self._options() == self._asked)
        self._stop = Event()
        self._ask(None)
        self.say("")
        # A daemon, so that leaving the program need not wait for a long typesetting to end.
        Thread(
            target=self._make, args=(self.campaign.folder, options, self._stop), daemon=True
        ).start()

    def _make(self, folder: Path, options: ExportOptions, stop: Event) -> None:
        def progress(share: float, doing: str) -> None:
            if stop.is_set():
                raise _Stopped
            self.post_message(self.Advanced(share, doing))

        outcome: list[str] | Refusal
        try:
            outcome = export(folder, options, progress)
        except Refusal as refusal:
            outcome = refusal
        except _Stopped:
            outcome = Refusal("Stopped. Nothing was written.")
        except Exception as error:
            log.exception("A book could not be made")
            fault = shorten(f"{type(error).__name__}: {error}", 120)
            outcome = Refusal(f"A fault in the program stopped this ({fault}).")
        self.post_message(self.Ended(options, outcome))

    def on_export_screen_advanced(self, event: Advanced) -> None:
        bar = self.query_one(ProgressBar)
        bar.visible, bar.progress = True, event.share
        self.query_one("#doing", Static).update(ink(event.doing))

    def on_export_screen_ended(self, event: Ended) -> None:
        self._stop, outcome = None, event.outcome
        self._ask(event.options if isinstance(outcome, FileInTheWay) else None)
        self.query_one("#doing", Static).update("")
        self.query_one(ProgressBar).visible = not isinstance(outcome, Refusal)
        if isinstance(outcome, FileInTheWay):
            self.say(f"{outcome} Replace it, or give another name.", trouble=True)
            # One Enter too many must not be taken for a yes.
            self.query_one("#file").focus()
        elif isinstance(outcome, Refusal):
            self.say(str(outcome), trouble=True)
        else:
            holding = ", with your private notes" if event.options.private else ""
            message = "\n".join([f"Written: {event.options.file.absolute()}{holding}", *outcome])
            self.query_one(Notice).say(message, fades=False)
