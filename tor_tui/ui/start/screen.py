"""The first screen: go on with a campaign, or begin one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from textwrap import wrap

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Center
from textual.content import Content
from textual.message import Message
from textual.screen import Screen
from textual.widgets import Input, OptionList, Static

from tor_tui.adventures.shipped import shipped
from tor_tui.campaign import library
from tor_tui.campaign.campaign import Campaign
from tor_tui.common.errors import Refusal
from tor_tui.games import DEFAULT_GAME, GAMES, game_named
from tor_tui.storage import folders
from tor_tui.storage.volume import Damaged
from tor_tui.ui.render.typeset import ink
from tor_tui.ui.start.manage import CampaignManager, Choice
from tor_tui.ui.start.new_campaign import NewCampaignForm, free_name
from tor_tui.ui.start.title import Title
from tor_tui.ui.widgets.notice import Notice

_KEYS = "↑↓ move · Enter choose · {}      An unofficial fan tool"
# The menu's width, less its padding and a scrollbar.
_COLUMNS = 53


def _prompt(label: str, detail: str) -> list[Content]:
    """A choice's lines. They are wrapped here, so that the detail keeps its indent."""
    details = wrap(detail, _COLUMNS, initial_indent="  ", subsequent_indent="  ")
    return [*map(ink, wrap(label, _COLUMNS)), *(ink(line, "not bold $quiet") for line in details)]


class Start(Screen[None]):
    AUTO_FOCUS = "OptionList"
    BINDINGS = [Binding("escape", "back")]
    DEFAULT_CSS = """
    Start #heading { display: none; text-align: center; color: $primary; margin-bottom: 1; }
    Start #asking { display: none; height: 1fr; }
    Start #asking Input { width: 64; max-width: 100%; border-title-color: $primary; }
    """

    @dataclass
    class Opened(Message):
        campaign: Campaign

    def compose(self) -> ComposeResult:
        yield Title()
        yield Static(id="heading")
        with Center(id="menu"):
            yield OptionList()
        with Center(id="asking"):
            yield Input()
        yield Notice()
        yield Static(id="foot")

    def on_mount(self) -> None:
        self._list_campaigns()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if not self.is_active or event.option not in event.option_list.options:
            return
        self._try(self._acts[event.option_index])

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.value.strip() and self.query_one("#asking").display:
            self._try(partial(self._answer, event.value.strip()))

    def action_back(self) -> None:
        self.query_one(Notice).say()
        if self.query_one("#asking").display:
            self._show_asking(False)
        elif self._back:
            self._back()

    def _try(self, act: Callable[[], object]) -> None:
        self.query_one(Notice).say()
        try:
            act()
        except Refusal as refusal:
            self.query_one(Notice).say(str(refusal), trouble=True)

    def ask(self, question: str, given: str, answer: Callable[[str], object]) -> None:
        self._answer, field = answer, self.query_one(Input)
        field.border_title, field.value, field.cursor_blink = question, given, False
        field.select_all()
        self._show_asking(True)

    def done(self, said: str) -> None:
        self.query_one(Notice).say(said, fades=False)
        self._list_campaigns()

    def _show_asking(self, asking: bool) -> None:
        self.query_one("#asking").display = asking
        self.query_one("#menu").display = not asking
        self.set_focus(self.query_one(Input) if asking else self.query_one(OptionList))

    def offer(
        self, choices: list[Choice], back: Callable[[], object] | None = None, title: str = ""
    ) -> None:
        self._back, heading = back, self.query_one("#heading", Static)
        heading.update(ink(title))
        heading.display = bool(title)
        self.query_one("#foot", Static).update(_KEYS.format("Esc back" if back else "^Q quit"))
        self._show_asking(False)
        choices = [*choices, ("Back", "", back)] if back else choices
        self._acts = [act for *_, act in choices]
        options = self.query_one(OptionList)
        prompts = [_prompt(label, detail) for label, detail, _ in choices]
        options.set_options(map(Content("\n").join, prompts))
        options.highlighted = 0
        notice = self.query_one(Notice)
        said = wrap(str(notice.content), self.app.size.width - 4) if notice.display else []
        # A heading has a blank row under it, and the keys have the last row.
        rows = sum(map(len, prompts)) + len(said) + (2 if title else 0) + 1
        self.query_one(Title).leave_room(rows)

    def _list_campaigns(self) -> None:
        choices: list[Choice] = []
        for one in folders.listing():
            (name, summary, trouble), more = one, one.whereabouts
            label = ("" if choices or trouble else "Continue ") + summary.get("title", name)
            if not choices:
                self.app.theme = summary.get("theme", self.app.theme)
            choices.append((label, more, partial(self._open, name)))
        if not choices:
            game = game_named(DEFAULT_GAME)
            more = f"{game.heroes()[0].label}, at {game.opens_at}"
            first = shipped(DEFAULT_GAME)[0]
            taught = "A first evening, which teaches the game as you play"
            choices.append((f"Play {first.title}", taught, partial(self._quick_start, first.key)))
            choices.append(("Set out at once", more, self._quick_start))
        new: Choice = ("Begin a new campaign…", "Choose a game and a hero", self._new)
        before = 1 if folders.campaign_folders() else len(choices)
        manage: Choice = ("Manage campaigns…", "", CampaignManager(self).show)
        learn: Choice = ("Learn another game…", "", self._list_first_adventures)
        leave: Choice = ("Quit", "", self.app.exit)
        self.offer([*choices[:before], new, *choices[before:], learn, manage, leave])

    def _list_first_adventures(self) -> None:
        """Offer each game's first adventure. It is a separate menu, since it loads every game."""
        choices: list[Choice] = []
        for key in GAMES:
            for first in shipped(key)[:1]:
                begin = partial(self._quick_start, first.key, key)
                choices.append((f"Play {first.title}", game_named(key).title, begin))
        self.offer(choices, self._list_campaigns, "A first adventure teaches its game as you play")

    def _quick_start(self, adventure: str = "", game: str = DEFAULT_GAME) -> None:
        self._opened(library.create(library.NewCampaign(free_name(), game, adventure=adventure)))

    def _new(self) -> None:
        self.app.push_screen(NewCampaignForm(), self._opened)

    def _open(self, name: str) -> None:
        try:
            self._opened(library.open_campaign(name))
        except Damaged as damaged:
            cause = f"save/{damaged.path.name} is damaged: {damaged.why}."
            self.query_one(Notice).say(cause, trouble=True)
            more = "Restore the last good copy; the damaged file is kept"
            title = folders.display_name(folders.find(name))
            mend: Choice = (f"Mend {title}", more, partial(self._mend, name))
            self.offer([mend, ("Leave it as it is", "", self._list_campaigns)])

    def _mend(self, name: str) -> None:
        done = library.mend(name)
        campaign = library.open_campaign(name)
        campaign.notices[:0] = done
        self._opened(campaign)

    def _opened(self, campaign: Campaign | None) -> None:
        if campaign:
            self.post_message(self.Opened(campaign))
