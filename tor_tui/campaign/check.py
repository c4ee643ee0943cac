"""`tor-tui check`, on a campaign, an adventure, a table or a pack."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tor_tui.adventures.check import checker
from tor_tui.adventures.shipped import shipped
from tor_tui.campaign.check_pack import all_kinds, check_pack, find_pack
from tor_tui.campaign.repair import damage_in
from tor_tui.campaign.rulebook import rulebook
from tor_tui.campaign.sync import other_histories
from tor_tui.common.errors import Refusal
from tor_tui.common.files import CAMPAIGNS, read_text, typed_path
from tor_tui.common.text import name_key, shorten, suggestion
from tor_tui.content.catalogue import Catalogue
from tor_tui.content.packs import installed_packs
from tor_tui.solo.tables.check import (
    check_tables,
    installed_table,
    is_table_file,
    looks_like_tables,
)
from tor_tui.solo.tables.library import Library
from tor_tui.storage import conflicts, folders
from tor_tui.storage.save import Save

_PASSAGE = re.compile(r"^ {0,3}##(?!#)", re.M)
_EPISODE = re.compile(r"\A\s*---\s*\n(.*\n){0,200}?(when|landmark) ?:", re.I)
_STATBLOCK = re.compile(r"^ *(```|~~~) *tor2e(-adversary)?\s", re.M | re.I)
_LINK_OR_DO = re.compile(r"\] ?\(<?#|\[\[#|^ *(```|~~~) *do\b", re.M | re.I)


class CheckResult(NamedTuple):
    read: Sequence[str]
    problems: Sequence[object]


def check(name: str, game: str | None = None) -> CheckResult:
    """Check the campaign, pack, adventure or table with this name or path.

    `game` is for an adventure that does not name its own, or narrows an episode's.
    """
    path = typed_path(name)
    if not path.is_file():
        try:
            folder = folders.find(name)
        except Refusal as refusal:
            if pack := find_pack(path):
                return CheckResult(*check_pack(pack, game))
            if (
                (known := _installed_file(name)) is None
                and not path.suffix
                and len(path.parts) == 1
            ):
                if isinstance(refusal, folders.NoSuchCampaign):
                    raise _nothing_called(name) from refusal
                raise
            path = known or path
        else:
            damage = [*damage_in(folder), *conflicts.problems(folder)]
            with suppress(Refusal):
                damage += other_histories.problems(Save(folder / folders.SAVE, holds_lock=False))
            return CheckResult([] if damage else [f"{name} is whole."], damage)
    is_toml = path.suffix.lower() == ".toml"
    text = "" if is_toml or is_table_file(path) else read_text(path)
    if is_toml or _STATBLOCK.search(text):
        raise Refusal(
            f"{path.name} is neither an adventure nor a table. Name its pack's folder. "
            "/bestiary checks the foes in the folder that it names."
        )
    if (
        _LINK_OR_DO.search(text)
        or _EPISODE.search(text)
        or (_PASSAGE.search(text) and not looks_like_tables(text))
    ):
        # A script may name the foes and places of any installed pack.
        with Catalogue(all_kinds() if installed_packs() else ()).active():
            return CheckResult(*checker.check_file(text, path, game, rulebook))
    return CheckResult(*check_tables(path))


def _nothing_called(name: str) -> Refusal:
    known = [
        *(folder.name for folder in (*folders.campaign_folders(), *installed_packs())),
        *(table.name for table in Library().tables()),
    ]
    hint = suggestion(name, [*known, *(one.key for one in shipped())], listing=known)
    return Refusal(f"There is no campaign, pack, table or file “{shorten(name)}”.{hint}")


def _installed_file(name: str) -> Path | None:
    files = {one.title: CAMPAIGNS / f"{one.key}.md" for one in shipped()}
    wanted = name_key(name)
    found = (p for key, p in files.items() if wanted in map(name_key, (key, p.stem, p.name)))
    return next(found, None) or installed_table(name)
