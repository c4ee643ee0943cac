"""The summary of the year at Yule, made from its lines in the Tale of Years."""

from tor_tui.engine.rules import Rules
from tor_tui.engine.state import Part
from tor_tui.solo.moments import MissionEnded, Moment, narrator
from tor_tui.solo.state import SoloContext
from tor_tui.solo.writing.annal import Deed
from tor_tui.solo.writing.sentences import sentence
from tor_tui.world.calendar import season

rules = Rules()

# A busy year has seven or eight missions, and its greatest may be the first.
_MOST_TOLD = 8
_YEAR = 365


class YearSoFar(Part):
    saved_as = "year so far"

    # The ids of the deeds with which the latest missions ended.
    endings: list[str] = []


@rules.on(MissionEnded)
def _note_ending(ctx: SoloContext, _: MissionEnded) -> None:
    if deeds := [entry for entry in ctx.entries if entry.kind == "deed"]:
        year = ctx.state.part(YearSoFar)
        year.endings = [*year.endings, str(deeds[-1].id)][-_MOST_TOLD:]


def _deeds_of_the_year(ctx: SoloContext) -> list[Deed]:
    """The deeds that ended this year's missions, or else its latest deeds of any kind."""
    year, since = ctx.state.part(YearSoFar), ctx.state.day - _YEAR + 2
    keys, year.endings = year.endings, []
    endings = [deed for key in keys if (deed := ctx.records.get(Deed, key)) and deed.day > since]
    if endings:
        return endings
    raw = ctx.records.raw(Deed)
    # A rest until Yule may begin months early, so a year's span can reach back past the last one.
    since = max([since, *(fields["day"] for fields in raw.values() if fields.get("yule"))])
    keys = [key for key, f in raw.items() if since < f["day"] and not f.get("world")]
    deeds = [Deed(id=key, **raw[key]) for key in keys]
    return sorted(deeds, key=lambda deed: (deed.day, len(deed.id), deed.id))[-3:]


@rules.on(Moment)
def _tell_the_year(ctx: SoloContext, moment: Moment) -> None:
    if moment.when != "yule" or narrator(ctx) == "silent":
        return
    by_season: dict[str, list[str]] = {}
    for deed in _deeds_of_the_year(ctx):
        by_season.setdefault(season(deed.day), []).append(deed.text)
    told = [sentence(ctx, "year told" if by_season else "quiet year")]
    told += (f"*{name.title()}:* {' '.join(lines)}" for name, lines in by_season.items())
    ctx.tell("\n\n".join(told), kind="author", mark="", data={"passage": "Yule", "asides": []})
