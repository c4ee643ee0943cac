"""Creating, opening, checking and repairing campaigns."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from tor_tui.adventures import library
from tor_tui.campaign.campaign import Campaign
from tor_tui.campaign.transaction import context_for, store
from tor_tui.campaign.view import InfoNotice
from tor_tui.common.errors import Refusal
from tor_tui.common.files import failure_reason, rename, typed_path
from tor_tui.common.text import clean, one_line
from tor_tui.engine import driver
from tor_tui.games import DEFAULT_GAME, game_key, game_named
from tor_tui.solo.memory.narrator import start_silent
from tor_tui.solo.writing.scenes import open_chapter
from tor_tui.storage import folders, vault
from tor_tui.storage.save import Save
from tor_tui.storage.volume import Damaged
from tor_tui.world.calendar import parse_date, year_of

if TYPE_CHECKING:
    from tor_tui.importers.plan import Plan, Vault

Progress = Callable[[float], None]


@dataclass(frozen=True)
class NewCampaign:
    """The options for a new campaign. The game chooses any that are left out."""

    name: str
    game: str = DEFAULT_GAME
    hero: str = ""
    seed: int | None = None
    date: str = ""
    place: str = ""
    adventure: str = ""
    # Files or folders to import, and a parent folder to use instead of the data folder.
    journal: str | Sequence[str] = ""
    folder: str = ""
    theme: str = "night"


def read_journal(options: NewCampaign, progress: Progress = lambda _: None) -> "Vault":
    from tor_tui.importers.plan import read_vault

    typed = [options.journal] if isinstance(options.journal, str) else options.journal
    if not all(map(str.strip, typed)):
        raise Refusal("Give the path of the journal's file or folder.")
    return read_vault([typed_path(path) for path in typed], progress)


def create(
    options: NewCampaign, progress: Progress = lambda _: None, plan: "Plan | None" = None
) -> Campaign:
    """Create a campaign's folder and return the campaign, open.

    `progress` is called with the share of the journal imported so far, from 0 to 1. `plan` is the
    journal as the player has previewed it. Without one, it is read here.
    """
    within = parent_folder(options.folder) if options.folder else None
    folder = folders.free_folder(options.name, within)
    try:
        with folders.staging_folder(folder.parent) as staging:
            folders.create_layout(staging)
            told = _begin(staging, options, progress, plan)
            folders.remember(folder)
            rename(staging, folder)
    except OSError as error:
        raise Refusal(f"Cannot make {folder}: {failure_reason(error)}.") from error
    campaign = Campaign(folder)
    campaign.notices += [InfoNotice(said) for said in (*told, vault.sync_advice(folder)) if said]
    return campaign


def _begin(
    folder: Path, options: NewCampaign, progress: Progress, plan: "Plan | None"
) -> list[str]:
    """Write a new campaign's first save: its hero, its date and any imported journal.

    Returns notices about the import.
    """
    save = Save(folder / folders.SAVE, holds_lock=True, new=True)
    key = game_key(options.game)
    game = game_named(key)
    seed = secrets.randbits(48) if options.seed is None else options.seed
    given = {"title": one_line(options.name), "game": key, "seed": seed, "theme": options.theme}
    ctx = context_for(given, save)
    state, told = ctx.state, list[str]()
    state.day, state.place = parse_date(game.opens_on), game.opens_at
    if options.date:
        state.day = parse_date(options.date, year=year_of(state.day))
    state.place = one_line(clean(options.place)) or state.place
    adventure = library.load(options.adventure) if options.adventure else None
    hero = options.hero or game.heroes()[0].key
    if options.journal:
        from tor_tui.campaign.import_journal import doubts, import_journal
        from tor_tui.importers.pictures import copy_pictures
        from tor_tui.importers.plan import make_plan

        # Refuse an invalid hero before a long journal is read.
        with ctx.scope():
            game.begin(context_for(state.model_dump(mode="json"), save), hero)
        chosen = state.day
        # Reading takes the first half of the bar, unless the preview has done it.
        read = 0.0 if plan else 0.5
        if plan is None:
            plan = make_plan(read_journal(options, lambda share: progress(share * read)))
            told = doubts(plan)
        ctx = import_journal(save, ctx, plan, lambda share: progress(read + share * (1 - read)))
        copy_pictures(plan.pictures, folder)
        told.insert(0, f"{plan.title} is now this campaign's past: {plan.summary}.")
        state.day = chosen if options.date else state.day
        start_silent(ctx)
    open_chapter(ctx, adventure.title if adventure else "")
    with ctx.scope():
        game.begin(ctx, hero)
    if plan and plan.hero and not options.hero and plan.hero != state.hero.name:
        told[0] += (
            f" No sheet is read from a journal, so {state.hero.name} stands in for {plan.hero}:"
            " begin again with --hero, or change the sheet with /set."
        )
    if adventure:
        with ctx.scope():
            library.begin(ctx, adventure)
    driver.settle(ctx)
    store(save, ctx, "new", final=True)
    return told


def parent_folder(typed: str) -> Path:
    """Validate the folder in which the player wants a campaign's folder to be put."""
    if not typed.strip():
        raise Refusal("Give the path of a folder.")
    try:
        folder = typed_path(typed).resolve()
        if not folder.is_dir():
            raise Refusal(f"There is no folder {folder}.")
    except (OSError, RuntimeError, ValueError) as error:
        raise Refusal("That path leads nowhere.") from error
    if any(map(folders.is_campaign, (folder, *folder.parents))):
        raise Refusal("A campaign cannot lie inside a campaign's folder.")
    return folder


def open_campaign(name: str, *, read_only: bool = False, defer_load: bool = False) -> Campaign:
    return Campaign(folders.find(name), read_only=read_only, defer_load=defer_load)


def check(name: str) -> list[Damaged]:
    from tor_tui.campaign.repair import damage_in

    return damage_in(folders.find(name))


def mend(name: str) -> list[str]:
    from tor_tui.campaign import repair

    return repair.mend(folders.find(name))
