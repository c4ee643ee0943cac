"""What each Markdown file should hold now. Only changed parts are rendered again."""

from typing import NamedTuple

from tor_tui.campaign.sync.versions import affected_entries, relinked
from tor_tui.engine.records import Edit, Fields, entries_between
from tor_tui.journal.chapter_files import ChapterFile, ChapterFiles
from tor_tui.journal.pages import (
    JournalPage,
    SceneLinks,
    annal_heading,
    by_year,
    text_of,
    year_rows,
)
from tor_tui.solo.writing.annal import Deed
from tor_tui.solo.writing.scenes import Heading
from tor_tui.storage.save import Save
from tor_tui.storage.volume import Step
from tor_tui.world.calendar import year_of


class _CachedPage(NamedTuple):
    """The entries from `first` up to `end`, as Markdown."""

    first: int
    end: int
    page: JournalPage


class ExpectedTexts:
    def __init__(self, save: Save) -> None:
        self._save, self._step = save, save.head.steps
        self._journal: _CachedPage | None = None
        # Caches by year, filled on first use: the annal's deeds, and their rendered text.
        self._deeds: dict[int, dict[str, Fields]] | None = None
        self._years: dict[int, str] = {}

    def journal(self, first: int, end: int) -> str:
        self.drop_stale()
        save, known = self._save, self._journal
        end, months = min(end, save.next_entry), save.head.state["months"]
        if not (known and known.first == first and known.end <= end):
            known = _CachedPage(first, first, JournalPage(months))
        # If a volume proves unreadable half-way, the page must not be taken for whole.
        self._journal = None
        known.page.extend(entries_between(save, known.end, end))
        self._journal = known._replace(end=end)
        return known.page.text

    def annal(self) -> str:
        self.drop_stale()
        save, state = self._save, self._save.head.state
        if self._deeds is None:
            self._deeds, self._years = by_year(save.records(Deed.kind)), {}
        links = SceneLinks(ChapterFiles(save.records(ChapterFile.kind)), save.records(Heading.kind))
        years = sorted(year for year, deeds in self._deeds.items() if deeds)
        for year in years - self._years.keys():
            rows = year_rows(year, self._deeds[year], state["months"], links)
            self._years[year] = text_of(rows)
        return "".join(
            [text_of(annal_heading(state["title"])), *map(self._years.__getitem__, years)]
        )

    def drop_stale(self) -> None:
        """Drop the cached text that the steps since the last call have made stale."""
        while self._step < self._save.head.steps:
            self._invalidate(self._save.step(self._step + 1))
            self._step += 1

    def _invalidate(self, step: Step) -> None:
        everything, rewound = affected_entries(self._save, step)[1], step.target is not None
        if everything or rewound or Edit.kind in step.records:
            self._journal = None
        # A deed links to its file, which a file begun by a later line cannot change.
        if everything or (rewound and ChapterFile.kind in step.records):
            self._deeds = None
        if self._deeds is not None:
            if first := relinked(step):
                for year, deeds in self._deeds.items():
                    if any(int(key) >= first for key in deeds):
                        self._years.pop(year, None)
            for key, (old, new) in step.records.get(Deed.kind, {}).items():
                if old:
                    del self._deeds[self._invalidate_year(old)][key]
                if new:
                    self._deeds.setdefault(self._invalidate_year(new), {})[key] = new

    def _invalidate_year(self, deed: Fields) -> int:
        """Drop the cached text of a deed's year, and return the year."""
        self._years.pop(year := year_of(deed["day"]), None)
        return year
