"""The first screen: go on with a campaign, or begin one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from textual.app import ComposeResult
from textual.containers import Center
from textual.content import Content
from textual.message import Message
from textual.screen import Screen
from textual.widgets import OptionList, Static

from tor_tui.adventures.shelf import shipped
from tor_tui.core.errors import Refusal
from tor_tui.games import DEFAULT_GAME, game_named
from tor_tui.play import library
from tor_tui.play.campaign import Campaign
from tor_tui.storage import shelf
from tor_tui.storage.volume import Damaged
from tor_tui.ui.screens.new import NewCampaign, free_name
from tor_tui.ui.typeset import ink
from tor_tui.ui.widgets.notice import Notice
from tor_tui.ui.widgets.title import Title

_Choice = tuple[str, str, Callable[[], object]]


class Start(Screen[None]):
    @dataclass
    class Opened(Message):
        campaign: Campaign

    def compose(self) -> ComposeResult:
        yield Title()
        with Center(id="menu"):
            yield OptionList()
        yield Notice()
        yield Static("↑↓ move · Enter choose · ^Q quit      An unofficial fan tool", id="foot")

    def on_mount(self) -> None:
        self._list_campaigns()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if not self.is_active or event.option not in event.option_list.options:
            return
        try:
            self._acts[event.option_index]()
        except Refusal as refusal:
            self.query_one(Notice).say(str(refusal), trouble=True)

    def _offer(self, choices: list[_Choice]) -> None:
        self._acts = [act for *_, act in choices]
        options = self.query_one(OptionList)
        options.set_options(
            Content("\n").join([ink(label), *[ink(f"  {more}", "not bold $quiet")] * bool(more)])
            for label, more, _ in choices
        )
        options.highlighted = 0

    def _list_campaigns(self) -> None:
        choices: list[_Choice] = []
        for name, summary, trouble in shelf.listing():
            more = trouble or "{hero} · {date} · {place}".format(**summary)
            label = ("" if choices or trouble else "Continue ") + summary.get("title", name)
            if not choices:
                self.app.theme = summary.get("theme", self.app.theme)
            choices.append((label, more, partial(self._open, name)))
        if not choices:
            game = game_named(DEFAULT_GAME)
            more = f"{game.heroes()[0].label}, at {game.opens_at}"
            first = shipped(DEFAULT_GAME)[0]
            taught = "A first evening, which teaches the game as you play"
            choices.append((f"Play {first.title}", taught, partial(self._set_out, first.key)))
            choices.append(("Set out at once", more, self._set_out))
        new: _Choice = ("Begin a new campaign…", "Choose a game and a hero", self._new)
        before = 1 if shelf.folders() else len(choices)
        self._offer([*choices[:before], new, *choices[before:], ("Quit", "", self.app.exit)])

    def _set_out(self, adventure: str = "") -> None:
        self._opened(library.create(library.Beginning(free_name(), adventure=adventure)))

    def _new(self) -> None:
        self.app.push_screen(NewCampaign(), self._opened)

    def _open(self, name: str) -> None:
        try:
            self._opened(library.open_campaign(name))
        except Damaged as damaged:
            cause = f"save/{damaged.path.name} is damaged: {damaged.why}."
            self.query_one(Notice).say(cause, trouble=True)
            more = "Restore the last good copy; the damaged file is kept"
            mend: _Choice = (f"Mend {name}", more, partial(self._mend, name))
            self._offer([mend, ("Leave it as it is", "", self._list_campaigns)])

    def _mend(self, name: str) -> None:
        done = library.mend(name)
        campaign = library.open_campaign(name)
        campaign.notices[:0] = done
        self._opened(campaign)

    def _opened(self, campaign: Campaign | None) -> None:
        if campaign:
            self.post_message(self.Opened(campaign))
