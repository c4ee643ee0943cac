"""Overruling by hand: `/set`, the house rules, the full sheet, and `/abandon`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, get_args

from tor_tui.common.errors import Refusal
from tor_tui.common.text import pick
from tor_tui.engine import driver, settings
from tor_tui.engine.params import Args, Name, Text
from tor_tui.engine.rules import Rules
from tor_tui.engine.settings import Setting, Value, value_text
from tor_tui.engine.shapes import Item, Panel, Reply
from tor_tui.solo.eye.awareness import Eye, EyeStartQuery, reset_eye
from tor_tui.solo.state import LANDS, SoloContext
from tor_tui.solo.travel.position import move_to_place
from tor_tui.world.calendar import LAST_DAY, MonthNames, parse_date, weekday, year_of

rules = Rules()

_PLAYER_ONLY_KEYS = ("dice", "months", "theme")
_SPELT = {"mordor": "Mordor", "tn": "TN", "tns": "TNs"}


@dataclass(frozen=True)
class SheetChanged:
    """Announced when `/set` has changed a key, so that the game can update what depends on it."""

    key: str
    was: Value


def _title(key: str) -> str:
    return " ".join(_SPELT.get(word, word) for word in key.capitalize().split("_"))


def _value_label(setting: Setting) -> str:
    if setting.house and isinstance(setting.value, bool):
        return "on" if setting.value else "off"
    return value_text(setting.value)


def _house_rule(setting: Setting) -> str:
    return f"{_title(setting.key)}: {_value_label(setting)}"


def sheet(ctx: SoloContext) -> dict[str, Setting]:
    return {setting.key: setting for setting in ctx.rules.settings.gather(ctx)}


def _choices(ctx: SoloContext, given: Mapping[str, Any]) -> list[str]:
    return list(sheet(ctx)[given["key"]].choices) if "key" in given else []


def _change_in_story(before: Setting, after: Any) -> str:
    if type(after) is int and type(before.value) is int:
        return f"{_title(before.key)} {after - before.value:+}: {after}"
    return f"{_title(before.key)}: {value_text(after)}"


class SetArgs(Args):
    key: Annotated[str, Name("KEY", lambda ctx: list(sheet(ctx)))]
    value: Annotated[str, Text("VALUE", _choices)]


@rules.command("set", anytime=True)
def set_(ctx: SoloContext, args: SetArgs) -> None:
    """Overrule anything on the sheet, or a house rule. It runs no rule.

    A number with a sign, such as -3, is a change. For a number that follows from others, the
    difference is kept as your own modifier. A culture or a calling brings what belongs to it.
    """
    before = settings.setting_for(sheet(ctx), args.key, args.value)
    args.key = before.key
    if before.put is None:
        raise Refusal(f"The {args.key} follows from the rest of the sheet, and cannot be set.")
    if ctx.scripted and args.key in _PLAYER_ONLY_KEYS:
        raise Refusal(f"Only the player may set the {args.key}.")
    eye_start = ctx.announce(EyeStartQuery()).value
    before.put(args.value)
    after = sheet(ctx)[args.key].value
    text = f"{_title(args.key)} is set to {value_text(after)}"
    # What a story does to the hero must not read as if the player had edited the sheet.
    by_story = ctx.scripted and not before.house
    if by_story:
        text = _change_in_story(before, after)
    if ctx.scripted and after == before.value:
        return
    if args.key == "theme":
        # A change of theme is not written to the journal.
        ctx.reply(Reply(_house_rule(sheet(ctx)[args.key])))
        return
    if ctx.scripted and args.key == "place":
        ctx.tell(f"{ctx.state.hero.name} is now at {after}.", kind="moved", mark="➤")
        return
    if before.house:
        text = f"House rule · {_house_rule(sheet(ctx)[args.key])}"
    elif ctx.state.company:
        text = f"{ctx.state.hero.name} · {text}"
    was = f" (it was {_value_label(before)})" if after != before.value and not by_story else ""
    was += f": {ctx.state.date}" if args.key == "weekday" else ""
    mark = "·" if by_story else "✎"
    ctx.tell(text + was, kind="set", mark=mark, data={"key": args.key, "value": after})
    if after != before.value:
        ctx.announce(SheetChanged(args.key, before.value))
        # Culture and Valour decide where the Eye starts. One that has moved stays where it is.
        if ctx.state.part(Eye).awareness == eye_start:
            reset_eye(ctx, "its starting value")


@rules.command("settings", anytime=True, private=True)
def house_rules(ctx: SoloContext) -> None:
    """Show the house rules. Choosing one moves it on to its next value."""
    items = []
    for setting in (s for s in sheet(ctx).values() if s.house):
        choices = list(setting.choices)
        following = choices[(choices.index(_value_label(setting)) + 1) % len(choices)]
        items.append(Item(_house_rule(setting), setting.house, f"/set {setting.key} {following}"))
    ctx.reply(Reply("House rules", items=items, screen="settings"))


def sheet_pages(ctx: SoloContext) -> list[Panel]:
    return ctx.rules.pages.gather(ctx) or ctx.rules.sidebar.gather(ctx)


@rules.command("sheet", anytime=True, private=True)
def full_sheet(ctx: SoloContext) -> None:
    """Show the hero's whole sheet."""
    ctx.reply(Reply(ctx.state.hero.name, panels=sheet_pages(ctx), screen="sheet"))


def nothing_under_way(ctx: SoloContext) -> str | None:
    return ctx.innermost.blocking_reason or None if ctx.innermost else "Nothing is under way."


@rules.command("abandon", anytime=True, private=True, unless=nothing_under_way)
def abandon(ctx: SoloContext) -> None:
    """Leave the innermost journey, fight or other procedure unfinished."""
    name = next((frame.doing for frame in reversed(ctx.state.stack) if frame.doing), "")
    entry = ctx.tell("The throw is left unmade.", kind="abandoned", mark="✕")
    named = [frame for frame in ctx.state.stack if frame.doing]
    driver.abandon(ctx)
    if named and all(frame is not named[-1] for frame in ctx.state.stack):
        entry.text = f"The {named[-1].display_name or name} is abandoned."


@rules.settings
def _settings(ctx: SoloContext) -> Iterator[Setting]:
    state = ctx.state

    def set_date(typed: str) -> None:
        state.day = parse_date(typed, year=year_of(state.day))

    def set_weekday(typed: str) -> None:
        """Advance the date to the next day with this weekday, or stay if today has it."""
        coming = reversed(range(state.day, min(state.day + 9, LAST_DAY + 1)))
        kinds: list[MonthNames] = ["shire", "common", state.months]
        days = {name: day for day in coming for kind in kinds if (name := weekday(day, kind))}
        state.day = pick(typed, days, "weekday")

    yield settings.text_of(state.hero, "name")
    yield Setting("date", state.date, set_date)
    yield Setting("weekday", weekday(state.day, state.months), set_weekday)
    yield Setting("place", state.place, lambda name: move_to_place(ctx, name))
    yield settings.choice_of(state, "land", LANDS)
    yield settings.choice(
        "dice",
        "own" if state.own_dice else "program",
        lambda who: setattr(state, "own_dice", who == "own"),
        ("program", "own"),
        "Who throws: the program, or you with dice of your own",
    )
    yield settings.choice_of(state, "months", get_args(MonthNames), "The names of months and days")
    yield settings.choice_of(state, "theme", ("night", "parchment"), "The colours of the screen")
