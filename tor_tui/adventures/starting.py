"""Beginning an episode that has been chosen."""

from collections.abc import Sequence

from tor_tui.adventures.bookmark import VISITOR, Bookmark, copy_in, root_of
from tor_tui.adventures.casting import introduce_cast, places_of_meeting
from tor_tui.adventures.recasting import allow_recast
from tor_tui.adventures.situation import played
from tor_tui.adventures.syntax.roles import fill, subject_of
from tor_tui.adventures.syntax.script import Script
from tor_tui.solo.memory.memories import Remembered, sentence_of
from tor_tui.solo.memory.people.unmet import hide_until_named
from tor_tui.solo.memory.people.visitors import is_visitor
from tor_tui.solo.memory.subjects import Memory
from tor_tui.solo.missions.state import CompanionsQuery
from tor_tui.solo.moments import Casting, Occasion, Role
from tor_tui.solo.state import SoloContext
from tor_tui.solo.writing.scenes import open_scene
from tor_tui.world.calendar import format_date

# At these moments a scene is already open, or the script opens its own.
_WITHOUT_SCENE = ("twist", "call", "mission", "rest", "yule", "area")


def begin_episode(
    ctx: SoloContext,
    script: Script,
    casting: Casting,
    occasion: Occasion,
    caller: Bookmark | None = None,
    *,
    recastable: bool = True,
    told: Sequence[str] = (),
) -> Bookmark:
    """Begin an episode: copy it into the save, introduce its cast, and return its bookmark.

    The runner plays it as the line ends.

    `told` is what the player has read of a mission's plot. New people it does not name are hidden.
    """
    made_before = ctx.state.part(Memory).made
    mark = copy_in(ctx, script, as_episode=True)
    mark.when, mark.facts = occasion.when, occasion.facts
    mark.cast = {name: role.model_copy(deep=True) for name, role in casting.cast.items()}
    if recastable:
        allow_recast(ctx, casting, given=occasion.cast)
    own = {name: role for name, role in mark.cast.items() if not caller or name not in caller.cast}
    _tag_visitors(ctx, script, own, places_of_meeting(ctx, mark.cast))
    introduce_cast(ctx, own)
    if told:
        _hide_new_people(ctx, mark, made_before, told)
    if caller:
        mark.caller = caller.serial
    else:
        mark.hero = ctx.state.band
        mark.inside = bool(ctx.state.stack) and occasion.when != "mission"
        if not mark.inside and occasion.when != "mission":
            mark.place = ctx.state.place
    record = played(ctx, script.id)
    record.day, record.entry = ctx.state.day, ctx.past.next_entry + len(ctx.entries)
    if casting.memory and "again" not in script.header.keys:
        record.memories.append(casting.memory)
    ctx.records.put(record)
    is_told = not script.header.has_choices and occasion.when != "mission"
    if not is_told:
        _open_scene(ctx, script, mark)
    if casting.memory or not (is_told or mark.when == "call"):
        _record_beginning(ctx, mark, casting)
    return mark


def _tag_visitors(
    ctx: SoloContext, script: Script, cast: dict[str, Role], places: Sequence[str]
) -> None:
    """Tag the friends who are far from home, so that a reason is told when they are first named.

    An episode that speaks of a role's home gives its own reason.
    """
    for name, role in cast.items():
        person = subject_of(ctx, role) if role.sort == "person" else None
        if not person or "elsewhere" in role.tags or not is_visitor(ctx, person, places):
            continue
        texts = (beat.text for passage in script.passages.values() for beat in passage.beats)
        is_explained = any(f"{{{name}.home}}" in text.lower() for text in texts)
        if not (is_explained or role.id in ctx.announce(CompanionsQuery()).present):
            role.tags.append(VISITOR)


def _hide_new_people(
    ctx: SoloContext, mark: Bookmark, made_before: int, told: Sequence[str]
) -> None:
    first_names = {
        role.id: fill(ctx, f"{{{name}.first}}", mark.cast, capitals=False)
        for name, role in mark.cast.items()
        if role.sort == "person" and role.id and int(role.id) > made_before
    }
    hide_until_named(ctx, first_names, told)


def _is_known_person(ctx: SoloContext, role: Role) -> bool:
    return role.sort == "person" and not ((person := subject_of(ctx, role)) and person.unmet)


def _open_scene(ctx: SoloContext, script: Script, mark: Bookmark) -> None:
    scene = ctx.state.scene
    just_opened = scene is not None and scene.id >= ctx.past.next_entry
    has_own = any(beat.line.startswith("/scene") for beat in script.passages[script.start].beats)
    if not (mark.when in _WITHOUT_SCENE or has_own or (just_opened and mark.caller is not None)):
        mark.scene = open_scene(ctx, script.title, of_the_place=True).id


def _record_beginning(ctx: SoloContext, mark: Bookmark, casting: Casting) -> None:
    """Record that an episode began. People whom a plot has yet to name are left out."""
    text = f"Episode · {mark.title}"
    if mark.when == "stage":
        root = root_of(ctx, mark)
        root.stages += 1
        text = f"Stage {root.stages}"
    elif mark.when == "mission":
        text = "The mission begins"
    data = {
        "name": mark.title,
        "when": mark.when,
        "cast": [role.name for role in mark.cast.values() if _is_known_person(ctx, role)],
        "because": casting.because,
    }
    ctx.tell(text, detail=cause_of(ctx, casting), kind="episode", mark="❧", data=data)


def cause_of(ctx: SoloContext, casting: Casting) -> str:
    """A sentence naming the memory that led to an episode, or "" if none did."""
    if not (memory := ctx.records.get(Remembered, casting.memory) if casting.memory else None):
        return ""
    what = sentence_of(ctx, memory, as_label=False).rstrip(".")
    return f"This follows from {format_date(memory.day, ctx.state.months)}: {what}."
