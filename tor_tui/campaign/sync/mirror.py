"""Two-way sync between a campaign's save and its Markdown files."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from tor_tui.campaign.sync.expected_text import ExpectedTexts
from tor_tui.campaign.sync.file_state import FileState, FileStates, Stamp, content_of
from tor_tui.campaign.sync.other_histories import has_diverged, passages_in
from tor_tui.campaign.sync.read_back import (
    READ_BACK,
    ReadBackResult,
    examine,
    merge_notices,
)
from tor_tui.campaign.sync.renamed_files import new_name, strays
from tor_tui.campaign.sync.versions import (
    ANNAL,
    Version,
    affected_entries,
    annal_versions,
    journal_versions,
    relinked,
)
from tor_tui.campaign.view import InfoNotice, Turn
from tor_tui.common.files import itself_or, write_atomic
from tor_tui.common.text import join_words
from tor_tui.engine.records import Edit
from tor_tui.journal.chapter_files import JOURNAL, ChapterFile, ChapterFiles
from tor_tui.journal.checksum import digest, split_checksum, with_checksum
from tor_tui.journal.notes import Notes
from tor_tui.journal.read.align import words
from tor_tui.journal.read.merge import Merged, merge
from tor_tui.solo.memory.subjects import Subject
from tor_tui.solo.state import SoloContext
from tor_tui.solo.writing.annal import Deed
from tor_tui.storage.save import Save
from tor_tui.storage.volume import Step

Transact = Callable[[str, Callable[[SoloContext], None]], Turn]
# How many older files are checked before each line, in rotation.
_FILES_PER_LINE = 20


def _put(chapter_file: ChapterFile, ctx: SoloContext) -> None:
    ctx.records.put(chapter_file)


class Mirror:
    """Writes a campaign's Markdown from its save, and reads the player's edits back in.

    Its methods raise OSError if a file cannot be written, and carry on from there next time.
    """

    def __init__(self, folder: Path, save: Save, transact: Transact) -> None:
        self.folder, self.save, self._transact = folder, save, transact
        self.file_states, self._notes, self._texts = (
            FileStates(folder, save),
            Notes(folder),
            ExpectedTexts(save),
        )
        # Notices not yet shown.
        self.notices: list[str] = []
        self._list_files()
        # Files that cannot be read in. They are left alone until play needs them.
        self._unreadable: dict[str, tuple[Stamp, ReadBackResult]] = {}
        self._needed_by_play: set[str] = set()
        self._last_stamps: dict[str, Stamp] = {}
        self._rotation = 0
        self._opened_at = save.head.steps

    def open(self) -> None:
        if not (self.file_states.step and self._notes.folder.exists()):
            for key, fields in self.save.records(Subject.kind).items():
                self._notes.change(key, None, fields)
            if self.save.head.format == 1:
                self._notes.add_links(entry.text for entry in self.save.after())
        self._sync([*self._spans, ANNAL])
        self.file_states.write_cache()

    def sync_before_line(self) -> None:
        """Read in edits to the files that the next line is likely to rewrite.

        A few of the other files are checked too, in rotation.
        """
        names = list(self._spans)
        self._rotation = (
            self._rotation + _FILES_PER_LINE if self._rotation + _FILES_PER_LINE < len(names) else 0
        )
        some = dict.fromkeys(
            [*names[self._rotation : self._rotation + _FILES_PER_LINE], names[-1], ANNAL]
        )
        if (changed := [name for name in some if self._has_changed(name)]) or self._follow_notes():
            self._sync(changed)

    def watch(self) -> None:
        """Between lines, read any changed file that has not changed again since the last call."""
        before, names = self._last_stamps, filter(self._has_changed, [*self._spans, ANNAL])
        self._last_stamps = {name: self.file_states.stamp(name) for name in names}
        if settled := [
            name for name, stamp in self._last_stamps.items() if before.get(name) == stamp
        ]:
            self._sync(settled)
        elif self._follow_notes():
            self.update_markdown()

    def update_markdown(self) -> None:
        """Write the Markdown after a line. Any file that was edited meanwhile is read in first."""
        if changed := self._write():
            self._read(changed)
            self._write()

    def _list_files(self) -> None:
        self._chapter_files = ChapterFiles(dict(self.save.records(ChapterFile.kind)))
        self._spans = self._chapter_files.spans()

    def _sync(self, names: Iterable[str]) -> None:
        changed = list(filter(self._has_changed, names))
        # First, or the links that were renamed with a note would make a second person.
        self._follow_notes(force=bool(changed))
        self._read(changed)
        self.update_markdown()

    def _follow_notes(self, *, force: bool = False) -> bool:
        """Rename each subject whose note was renamed. Returns whether there were any."""
        renamed = self._notes.renamed(lambda: self.save.records(Subject.kind), force=force)
        for one in renamed:
            if refusal := self._transact(f"the renaming of {one.old}", one.rename_subject).refusal:
                self.notices.append(f"notes/{one.new}.md is still {one.old}'s note. {refusal}")
            else:
                self.notices.append(InfoNotice(f"{one.old} is now {one.new}, as the note is."))
        return bool(renamed)

    def _has_changed(self, name: str) -> bool:
        if name in self._unreadable:
            return self._unreadable[name][0] != self.file_states.stamp(name)
        return self.file_states.has_changed(name)

    def _versions(self, name: str) -> Iterator[Version]:
        if name == ANNAL:
            return annal_versions(self.save)
        return journal_versions(self.save, *self._spans[name])

    def _text(self, name: str) -> str:
        return self._texts.annal() if name == ANNAL else self._texts.journal(*self._spans[name])

    def _follow_files(self, names: list[str]) -> list[str]:
        """Record any renaming of these journal files by the player, and return their new names."""
        gone = [name for name in names if name != ANNAL and not any(self.file_states.stamp(name))]
        texts = strays(self.folder, self._spans) if gone else {}
        for old in gone if texts else ():
            span = self._spans[old]
            if new := new_name(texts, span, partial(self._versions, old)):
                chapter_file = self._chapter_files.holding(span[0])
                chapter_file.renamed = new.removeprefix(f"{JOURNAL}/")
                if self._transact(f"the renaming of {old}", partial(_put, chapter_file)).ok:
                    self.file_states.files.pop(old, None)
                    self._list_files()
                    self.notices.append(InfoNotice(f"{old} is now {new}."))
                    names[names.index(old)] = new
        return names

    def _read(self, names: Iterable[str]) -> None:
        file_states, found = self.file_states, {}
        for name in self._follow_files(list(names)):
            stamp, data = file_states.stamp(name), file_states.read(name)
            self._unreadable.pop(name, None)
            if not data.strip():
                file_states.files.pop(name, None)
                file_states.outdated.add(name)
            elif file_states.knows(name, data):
                file_states.files[name] = FileState(*stamp, *file_states.files[name][2:])
            elif data == with_checksum(text := self._text(name), checksum := digest(text)):
                file_states.files[name] = FileState(*stamp, content_of(data), checksum)
            elif self._cut_short(name, data, text, checksum):
                file_states.files[name] = FileState(*stamp, content_of(data), "", self._front(name))
                file_states.outdated.add(name)
            elif (result := examine(self.folder / name, self._versions(name))).waiting:
                self._unreadable[name] = stamp, result
                span = self._spans.get(name)
                if span and result.foreign and has_diverged(self.save, span, result.foreign):
                    self._needed_by_play.add(name)
                    file_states.outdated.add(name)
                else:
                    self.notices.append(f"{name} is left as it is, unread: {result.waiting}.")
            else:
                found[name] = stamp, data, result
        if found:
            self._merge(found)

    def _front(self, name: str) -> str:
        return seen.front if (seen := self.file_states.files.get(name)) else ""

    def _cut_short(self, name: str, data: bytes, text: str, checksum: str) -> bool:
        """Whether the file was truncated, as by a power cut, which must not be read as an edit."""
        front, left = self._front(name), data.rstrip(b"\0")
        cut = with_checksum(text, checksum, front).startswith(left)
        if cut and len(left) < len(f"{front}{text}".rstrip().encode()):
            self.notices.append(f"{name} was cut short, and is written again from the save.")
        return cut

    def _merge(self, found: dict[str, tuple[Stamp, bytes, ReadBackResult]]) -> None:
        merged: dict[str, Merged] = {}

        def act(ctx: SoloContext) -> None:
            for name, (_, _, result) in found.items():
                merged[name] = merge(ctx, result.changes, result.checksum)

        if refusal := self._transact(READ_BACK, act).refusal:
            self._unreadable |= {name: (stamp, read) for name, (stamp, _, read) in found.items()}
            self.notices.append(f"{join_words(found)} could not be read in. {refusal}")
            return
        left = (name for name in found if merged[name].left)
        self.notices += merge_notices(
            merged, {n: self.file_states.set_aside(n, found[n][1]) for n in left}
        )
        if replaced := [text for one in merged.values() for text in one.replaced]:
            self.file_states.set_aside("replaced", "\n\n".join([*replaced, ""]).encode())
        for name, (stamp, data, result) in found.items():
            checksum, front = result.checksum if result.intact else "", result.front
            if mangled := result.changes.mangled:
                front = self._restored_front(name, mangled, data)
            self.file_states.files[name] = FileState(*stamp, content_of(data), checksum, front)
            self.file_states.outdated.add(name)

    def _restored_front(self, name: str, mangled: str, data: bytes) -> str:
        """The front matter as last seen, to replace one that a formatter has mangled.

        If their words differ, the mangled file is copied to `kept/`.
        """
        if words(front := self._front(name)) != words(mangled):
            kept = self.file_states.set_aside(name, data)
            self.notices.append(f"A formatter spoilt the front matter of {name}: see {kept}.")
        return front

    def _write(self) -> list[str]:
        """Write the outdated files. Returns those with changes that must be read in first."""
        self._mark_outdated()
        self._texts.drop_stale()
        file_states, changed = self.file_states, []
        file_states.outdated = {
            name for name in file_states.outdated if name in self._spans or name == ANNAL
        }
        for name in sorted(file_states.outdated):
            data, seen = file_states.read(name), file_states.files.get(name)
            front = seen.front if seen else ""
            if name in self._unreadable:
                if name not in self._needed_by_play:
                    continue
                kept = file_states.set_aside(name, data)
                self.notices.append(f"Writing goes on in {name}. What it held is now {kept}.")
                self._offer_back(self._unreadable[name][1].foreign)
                front, seen = self._unreadable.pop(name)[1].front, None
            elif not file_states.knows(name, data) or (seen and not data):
                # One that is gone may have been renamed.
                changed.append(name)
                continue
            checksum = digest(text := self._text(name))
            if not (seen and data.strip() and seen.checksum == checksum):
                (self.folder / name).parent.mkdir(exist_ok=True)
                data = with_checksum(text, checksum, front)
                like = itself_or(self.folder / name, self._latest_file())
                write_atomic(self.folder / name, data, durable=False, like=like)
                file_states.files[name] = FileState(
                    *file_states.stamp(name), content_of(data), checksum, front
                )
            file_states.outdated.remove(name)
            self._needed_by_play.discard(name)
        self.notices += self._notes.write(self.save.head.state["months"], self._latest_file())
        return changed

    def _latest_file(self) -> Path:
        """The newest journal file, or else the newest volume. New files copy its permissions."""
        paths = (self.folder / name for name in reversed(self._spans))
        return next((path for path in paths if path.exists()), self.save.newest.path)

    def _offer_back(self, text: str) -> None:
        """Keep the passages of another history's file for `/reclaim`, before it is overwritten."""
        if notice := self.save.other_passages.set_aside_missing(passages_in(self.save, text)):
            self.notices.append(notice)
            # A line that does nothing stores nothing, and gives a view with the new choice.
            self._transact("", lambda ctx: None)

    def _mark_outdated(self) -> None:
        """Mark the files affected by the steps since the last call."""
        save, file_states = self.save, self.file_states
        if not file_states.step:
            file_states.outdated |= {
                name for name in [*self._spans, ANNAL] if name not in file_states.files
            }
            file_states.step = self._opened_at
        while file_states.step < save.head.steps:
            step = save.step(file_states.step + 1)
            if ChapterFile.kind in step.records:
                self._list_files()
            ids, everything = affected_entries(save, step)
            names = set(self._spans if everything else map(self._chapter_files.path_holding, ids))
            names |= {ANNAL} if everything or Deed.kind in step.records or relinked(step) else set()
            file_states.outdated |= names
            self._needed_by_play |= names if step.number > self._opened_at else set()
            for key, (old, new) in step.records.get(Subject.kind, {}).items():
                self._notes.change(key, old, new)
            for key, (old, new) in step.records.get(ChapterFile.kind, {}).items():
                if old and new:
                    file_states.outdated.add(ChapterFile(id=key, **new).path)
                if old and (name := ChapterFile(id=key, **old).path) not in self._spans:
                    self._remove(name)
            if step.undoes and step.target and (line := save.step(step.target)).line == READ_BACK:
                self._keep_undone(line)
            file_states.step += 1

    def _remove(self, name: str) -> None:
        data, seen = self.file_states.read(name), self.file_states.files.get(name)
        # After a crash the file states are stale, so only the checksum shows that a file is ours.
        front, body, checksum = split_checksum(text := data.decode(errors="replace"))
        ours = self.file_states.knows(name, data) or (
            checksum == digest(body) and not passages_in(self.save, text)
        )
        if data and (not ours or front or (seen and seen.front)):
            kept = self.file_states.set_aside(name, data)
            self.notices.append(f"{name} is no longer in the journal. Your file is {kept}.")
        (self.folder / name).unlink(missing_ok=True)
        self.file_states.files.pop(name, None)

    def _keep_undone(self, step: Step) -> None:
        edits = [*(new for _, new in step.records.get(Edit.kind, {}).values()), *step.entries]
        if text := "\n\n".join(new["text"] for new in edits if new and new["text"]):
            kept = self.file_states.set_aside("undone", f"{text}\n".encode())
            self.notices.append(InfoNotice(f"Undid {READ_BACK}. What you typed is in {kept}."))
