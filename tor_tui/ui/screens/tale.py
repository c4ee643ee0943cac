"""The Tale of Years, set out year by year."""

from collections.abc import Sequence

from textual.binding import Binding
from textual.content import Content

from tor_tui.core.records import entry_at
from tor_tui.core.shapes import Item
from tor_tui.ui.screens.listing import ListScreen
from tor_tui.ui.typeset import BLANK, fit, hang, ink, named, wrap

_EMPTY = "*Nothing is set down yet.* Close a scene with `/end` and a line, or use `/annal`."


class TaleScreen(ListScreen):
    """Each item's detail is its date, which ends in the year."""

    HINT = "Enter go to the scene · ^E reword · Del strike · Esc close"
    PLACEHOLDER = "Type a word or a year"
    BINDINGS = [
        Binding("ctrl+e", "reword", priority=True),
        Binding("delete", "strike", priority=True),
    ]

    def introduction(self) -> str:
        return "" if self.reply.items else _EMPTY

    def ordered(self, found: list[Item], words: Sequence[str]) -> list[Item]:
        firsts = {item.detail.rpartition(" ")[2]: item for item in reversed(found)}
        self._opening = set(firsts.values())
        self._dates = max((len(item.detail.rpartition(" ")[0]) for item in found), default=0) + 2
        return found

    def prompt(self, item: Item) -> Content:
        day, _, year = item.detail.rpartition(" ")
        opens = item in self._opening
        margin = fit(ink(year * opens, "bold $primary"), 6) + fit(ink(day, "$quiet"), self._dates)
        room = (self.options.size.width or 70) - margin.cell_length - 3
        space = [BLANK] * (opens and item is not self.shown[0])
        return Content("\n").join(space + hang(margin, wrap(named(item.label), room)))

    def on_resize(self) -> None:
        self.call_after_refresh(self.fill, len(self.reply.items))

    def take(self, item: Item) -> None:
        entry = entry_at(self.campaign.past, item.entry or 0)
        self.finish(item._replace(entry=entry.scene) if entry and entry.scene else item)

    def action_reword(self) -> None:
        if self.marked:
            self.finish(Item("", line=f"/edit {self.marked.entry}"))

    def action_strike(self) -> None:
        if self.marked and (turn := self.play(f"/strike {self.marked.entry}")).ok:
            self.reply = self.play("/tale").replies[0]
            self.fill(self.options.highlighted or 0)
            self.say(turn.replies[0].title)
