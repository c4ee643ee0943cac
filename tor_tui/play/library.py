"""Campaigns as a whole: beginning, opening, checking and mending them."""

import secrets
import shutil
from dataclasses import dataclass

from tor_tui.adventures import shelf as adventures
from tor_tui.core import driver
from tor_tui.core.errors import Refusal
from tor_tui.core.files import UNFINISHED, cause
from tor_tui.core.text import clean, one_line
from tor_tui.games import DEFAULT_GAME, game_key, game_named
from tor_tui.play.campaign import Campaign, playing, store
from tor_tui.storage import mend as mending
from tor_tui.storage import shelf
from tor_tui.storage.save import Save
from tor_tui.storage.volume import Damaged
from tor_tui.story.scenes import open_chapter
from tor_tui.world.calendar import parse_date, year_of


@dataclass(frozen=True)
class Beginning:
    """What a new campaign starts from. Anything left out is the game's to choose."""

    name: str
    game: str = DEFAULT_GAME
    hero: str = ""
    seed: int | None = None
    date: str = ""
    place: str = ""
    adventure: str = ""


def create(beginning: Beginning) -> Campaign:
    folder = shelf.folder_for(beginning.name)
    if folder.exists():
        raise Refusal(f"There is already a campaign or folder called {folder.name}.")
    key = game_key(beginning.game)
    game = game_named(key)
    # Built aside and renamed, so that a campaign is either whole or not there.
    building = folder.with_name(f".{folder.name}-{secrets.token_hex(4)}{UNFINISHED}")
    save = Save(building / shelf.SAVE, held=True, new=True)
    seed = secrets.randbits(48) if beginning.seed is None else beginning.seed
    play = playing({"title": one_line(beginning.name), "game": key, "seed": seed}, save)
    state = play.state
    state.day, state.place = parse_date(game.opens_on), game.opens_at
    if beginning.date:
        state.day = parse_date(beginning.date, year=year_of(state.day))
    state.place = one_line(clean(beginning.place)) or state.place
    adventure = adventures.load(beginning.adventure) if beginning.adventure else None
    open_chapter(play, adventure.title if adventure else "")
    game.begin(play, beginning.hero or game.heroes()[0].key)
    if adventure:
        adventures.begin(play, adventure)
    driver.settle(play)
    try:
        save.folder.mkdir(parents=True)
        store(save, play, "new")
        building.rename(folder)
    except OSError as error:
        raise Refusal(f"Cannot make {folder}: {cause(error)}.") from error
    finally:
        shutil.rmtree(building, ignore_errors=True)
    return Campaign(folder)


def open_campaign(name: str, *, reading: bool = False) -> Campaign:
    return Campaign(shelf.find(name), reading=reading)


def check(name: str) -> list[Damaged]:
    """Read the whole of a campaign, changing nothing."""
    folder = shelf.find(name)
    if found := mending.damage(folder / shelf.SAVE):
        return found
    try:
        for _ in Campaign(folder, reading=True).past.after():
            pass
    except Damaged as damaged:
        return [damaged]
    return []


def mend(name: str) -> list[str]:
    """Put the last good copies in place of what is damaged. Returns what was done."""
    folder = shelf.find(name)
    lock = shelf.hold(folder)
    try:
        return mending.mend(folder / shelf.SAVE, check(name))
    except OSError as error:
        raise Refusal(f"The campaign could not be mended: {cause(error)}.") from error
    finally:
        lock.release()
