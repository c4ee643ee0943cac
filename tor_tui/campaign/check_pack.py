"""`tor-tui check` on a pack: each file in its folder is checked, or reported as unused."""

import re
from collections import defaultdict
from pathlib import Path
from typing import Any

from tor_tui.adventures.check import checker
from tor_tui.adventures.syntax.front_matter import moments_of, read_headers
from tor_tui.campaign.rulebook import rulebook
from tor_tui.common.errors import Refusal
from tor_tui.common.files import read_text
from tor_tui.common.text import clean, join_words, slug
from tor_tui.content import packs
from tor_tui.content.catalogue import Catalogue
from tor_tui.content.check import check_entries
from tor_tui.content.kinds import Kind
from tor_tui.content.packs import TABLES
from tor_tui.content.statblocks import fenced_blocks
from tor_tui.games import GAMES, game_named
from tor_tui.solo.tables.check import check_tables
from tor_tui.solo.tables.library import SUFFIXES as TABLE_SUFFIXES

# Front matter that names a moment or a landmark, a link to a passage, or a statblock.
_PACK_MARKDOWN = re.compile(
    r"^(when|landmark) ?:|\] ?\(<?#|^ *(```|~~~) *(do|tor2e|tor2e-adversary)\s", re.M | re.I
)
_MOST_NAMED = 10


def all_kinds() -> list[Kind[Any]]:
    return list(dict.fromkeys(kind for game in GAMES for kind in rulebook(game).kinds))


def _games_by_folder() -> dict[str, str]:
    games = defaultdict(list)
    for game in GAMES:
        for folder in {kind.folder for kind in rulebook(game).kinds}:
            games[folder].append(game_named(game).title)
    return {
        folder: "every game" if len(titles) == len(GAMES) else join_words(titles)
        for folder, titles in games.items()
    }


def find_pack(path: Path) -> Path | None:
    """The pack folder that a name or path refers to, or None.

    That is an installed pack, or any folder of pack content other than a bare folder of tables.
    """
    installed = packs.installed_packs()
    for pack in installed:
        if str(path) == pack.name or (path.is_dir() and path.samefile(pack)):
            return pack
    if len(path.parts) == 1 and not path.is_dir() and (wanted := slug(path.name)):
        return next((pack for pack in installed if slug(pack.name) == wanted), None)
    if not path.is_dir() or TABLES in path.resolve().parts[-2:]:
        return None
    is_pack = (path / TABLES).is_dir() or any(map(_is_pack_file, packs.files_in(path.resolve())))
    return path if is_pack else None


def _is_pack_file(path: Path) -> bool:
    try:
        is_markdown = path.suffix.lower() == ".md"
        return packs.is_toml(path) or bool(is_markdown and _PACK_MARKDOWN.search(read_text(path)))
    except Refusal:
        return False


def check_pack(folder: Path, game: str | None) -> tuple[list[str], list[str]]:
    """Check every file in a pack.

    Returns a report of what the pack adds and which files are unused, and a list of errors.
    """
    pack, kinds = folder.resolve(), all_kinds()
    files = packs.files_in(pack)
    content = Catalogue(kinds, pack_folders=[pack])
    read, errors = check_entries(pack, content, kinds, _games_by_folder())
    unread = []
    with content.active():
        for file in files:
            suffix, label = file.suffix.lower(), clean(packs.label_of(file, pack))
            is_table = suffix in TABLE_SUFFIXES and file.is_relative_to(pack / TABLES)
            if is_table or packs.is_toml(file) or file.stem.lower() in ("readme", "license"):
                continue
            if suffix == ".md" and (checked := _check_markdown(file, pack, kinds, game)):
                read += checked[0]
                errors += checked[1]
            elif file.name.lower().endswith((".toml.txt", ".md.txt")):
                errors.append(f"{label} is not read: take .txt off its name.")
            elif suffix in (".csv", ".tsv"):
                errors.append(f"{label} is not read: move it into the pack's {TABLES}/.")
            else:
                unread.append(label)
        if (pack / TABLES).is_dir():
            tables, table_errors = check_tables(pack / TABLES)
            read += tables
            errors += table_errors
    read = read or [f"{pack.name} adds nothing."]
    if unread:
        more = [f"{len(unread) - _MOST_NAMED:,} more"] if len(unread) > _MOST_NAMED else []
        names = join_words([*unread[:_MOST_NAMED], *more])
        read.append(f"Not read, being no table, script or file of entries: {names}.")
    return read, list(dict.fromkeys(errors))


def _check_markdown(
    file: Path, pack: Path, kinds: list[Kind[Any]], game: str | None
) -> tuple[list[str], list[str]] | None:
    """Check one Markdown file of a pack, and return its report and its errors.

    Returns None if the file holds neither scripts nor statblocks.
    """
    try:
        text = read_text(file)
        for kind in kinds:
            if fenced_blocks(text, file, kind.fences):
                return [], packs.misplaced(pack, [file], [kind])
        if not any(map(moments_of, read_headers(text, file))):
            return None
        read, problems = checker.check_file(text, file, game, rulebook)
    except Refusal as refusal:
        return [], [packs.labelled(refusal, file, packs.label_of(file, pack))]
    return read, [str(problem) for problem in problems]
