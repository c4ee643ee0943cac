"""The offers, numbered, side by side."""

from collections.abc import Sequence

from textual.content import Content

from tor_tui.core.shapes import Offer, Rank, percent
from tor_tui.ui.sizes import tall
from tor_tui.ui.typeset import ink, wrap
from tor_tui.ui.widgets.board import Board, Cell, Lines

_MORE = Offer("more", "")
_MORE_CELLS = len(" +99 more: Tab ")


def label_of(offer: Offer, number: int | None, *, marked: bool = True) -> Content:
    if number is None:
        return ink("✎ " * marked, "$faint") + ink(f"{offer.label.rstrip('…')}…", "$quiet")
    odds = "" if offer.chance is None else f" {percent(offer.chance)}"
    return ink(f"{number} ", "bold $primary") + ink(offer.label) + ink(odds, "$secondary")


def numbered(choices: Sequence[Offer], drafts: Sequence[Offer]) -> list[tuple[Offer, int | None]]:
    return [*((o, n) for n, o in enumerate(choices, 1)), *((draft, None) for draft in drafts)]


class ChoiceBar(Board):
    """It keeps to a few rows, and opens out when it has the keys."""

    offers: Sequence[tuple[Offer, int | None]] = ()

    def show(self, choices: Sequence[Offer], drafts: Sequence[Offer]) -> None:
        if (offers := numbered(choices, drafts)) != self.offers:
            self.offers, self.cursor = offers, 0
            self.scroll_home(animate=False)
            self.redraw()

    def lay_out(self, width: int) -> Lines:
        def length(cells: list[Cell]) -> int:
            return sum(cell.text.cell_length for cell in cells)

        lines: Lines = [[]]
        most = 4 if tall(self) else 3
        needed = 2
        for at, (offer, number) in enumerate(self.offers):
            # One pen stands for all the drafts.
            label = label_of(offer, number, marked=not at or self.offers[at - 1][1] is not None)
            # An adventure's choices are part of its text, so none is cut short or hidden.
            whole = offer.rank is Rank.PATH
            first, *rest = wrap(label, width - 4) if whole and len(label) > width - 2 else [label]
            cell = Cell(first.truncate(width - 2, ellipsis=True).pad(1, 1), offer)
            if lines[-1] and length([*lines[-1], cell]) > width:
                lines.append([])
            lines[-1] += [cell, Cell(Content(" " * (number is not None)))]
            lines += [
                [Cell(row.pad(3, width - 4 - row.cell_length)), Cell(Content(" "))] for row in rest
            ]
            most = max(most, len(lines) + 1) if whole else most
            if not (offer.draft and offer.rank is Rank.SPARE):
                needed = max(needed, len(lines) + (length(lines[-1]) + _MORE_CELLS > width))
        # Drafts that are always to be had earn no row of their own.
        most = min(most, needed)
        if self.has_focus or len(lines) <= most:
            return lines
        lines = lines[:most]
        while length(lines[-1]) + _MORE_CELLS > width and lines[-1]:
            del lines[-1][-2:]
        hidden = len(self.offers) - sum(bool(cell.offer) for line in lines for cell in line)
        lines[-1].append(Cell(ink(f" +{hidden} more: Tab ", "$faint"), _MORE))
        return lines

    def choose(self, offer: Offer) -> None:
        if offer is _MORE:
            self.focus()
        else:
            super().choose(offer)
