"""What each Markdown file should hold now. Only what a line has changed is set afresh."""

from typing import NamedTuple

from tor_tui.core.records import Edit, Fields, between
from tor_tui.play.versions import bearing
from tor_tui.storage.save import Save
from tor_tui.storage.volume import Step
from tor_tui.story.annal import Deed
from tor_tui.tale.leaves import Leaf, Leaves
from tor_tui.tale.markdown import annal_heading, by_year, journal_markdown, text_of, year_rows
from tor_tui.world.calendar import year_of


class _Written(NamedTuple):
    """The entries from `first` up to `end`, as Markdown."""

    first: int
    end: int
    text: str


class Texts:
    def __init__(self, save: Save) -> None:
        self._save, self._step = save, save.head.steps
        self._journal: _Written | None = None
        # The annal by years, once it has been asked for: their deeds, and those that are set.
        self._deeds: dict[int, dict[str, Fields]] | None = None
        self._years: dict[int, str] = {}

    def journal(self, first: int, end: int) -> str:
        self.follow()
        save, known = self._save, self._journal
        end, months = min(end, save.next_entry), save.head.state["months"]
        if known and known.first == first and known.end <= end and known.text.strip():
            more = list(between(save, known.end, end))
            text = f"{known.text}\n{journal_markdown(more, months)}" if more else known.text
        else:
            text = journal_markdown(between(save, first, end), months)
        self._journal = _Written(first, end, text)
        return text

    def annal(self) -> str:
        self.follow()
        save, state = self._save, self._save.head.state
        if self._deeds is None:
            self._deeds, self._years = by_year(save.records(Deed.kind)), {}
        file_of = Leaves(save.records(Leaf.kind)).path_holding
        years = sorted(year for year, deeds in self._deeds.items() if deeds)
        for year in years - self._years.keys():
            rows = year_rows(year, self._deeds[year], state["months"], file_of)
            self._years[year] = text_of(rows)
        return "".join(
            [text_of(annal_heading(state["title"])), *map(self._years.__getitem__, years)]
        )

    def follow(self) -> None:
        """Forget whatever the steps since the last call have changed."""
        while self._step < self._save.head.steps:
            self._take(self._save.step(self._step + 1))
            self._step += 1

    def _take(self, step: Step) -> None:
        everything, rewound = bearing(self._save, step)[1], step.target is not None
        if everything or rewound or Edit.kind in step.records:
            self._journal = None
        # A deed links to its file, which a file begun by a later line cannot change.
        if everything or (rewound and Leaf.kind in step.records):
            self._deeds = None
        if self._deeds is not None:
            for key, (old, new) in step.records.get(Deed.kind, {}).items():
                if old:
                    del self._deeds[self._stale(old)][key]
                if new:
                    self._deeds.setdefault(self._stale(new), {})[key] = new

    def _stale(self, deed: Fields) -> int:
        """A deed's year, which must be set again."""
        self._years.pop(year := year_of(deed["day"]), None)
        return year
