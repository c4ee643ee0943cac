"""Playing one campaign, and counting what its story was like."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from tests.story.sentences import Unfilled, story_text
from tor_tui.adventures.index import episode_index
from tor_tui.common.errors import Refusal
from tor_tui.games.first_edition.patrons import patrons as first_edition_patrons
from tor_tui.games.one_ring.tables.folk import patrons as strider_patrons
from tor_tui.solo.memory.subjects import Subject
from tor_tui.solo.missions.state import MissionState
from tor_tui.world.calendar import year_of

SENTENCES_UNTIL, SEQUELS_AFTER, OFTEN = 20, 5, 3
_MOST_LINES_A_MISSION = 1500
# Memories of what the hero is, or has only heard. A mission that follows one follows no deed.
_NOT_A_DEED = re.compile(r" (loves|calls .* home|made a vow|heard of|heard a rumour of)\b")


@dataclass
class Mission:
    """Its entries run from its offer to its end. `before` are those since the last one ended."""

    before: list = field(default_factory=list)
    entries: list = field(default_factory=list)

    @property
    def opening(self):
        return next((e for e in self.entries if e.data.get("when") == "mission"), None)

    @property
    def plot(self):
        return self.opening.data["name"] if self.opening else ""

    @property
    def follows_a_deed(self):
        """The journal names the memory that it follows from."""
        cause = self.opening.detail.partition(": ")[2] if self.opening else ""
        return bool(cause) and not _NOT_A_DEED.search(cause)


@dataclass
class Result:
    seed: int
    missions: list
    stopped: str
    lived: bool
    years: int
    # By kind of entry.
    sentences: Counter
    repeats: Counter
    commonest: list
    faces: list
    finales: list
    kinds: Counter

    @property
    def repeated(self):
        return self.repeats.total() / max(self.sentences.total(), 1)

    @property
    def sequels(self):
        later = self.missions[SEQUELS_AFTER:]
        return sum(mission.follows_a_deed for mission in later) / max(len(later), 1)


def _play(bot, wanted):
    """Returns each ended mission's first and last entry, and why play stopped short, if it did."""
    spans, began, lines = [], None, 0
    while len(spans) < wanted:
        first = bot.past.next_entry
        try:
            line = bot.step()
        except (Refusal, RuntimeError) as error:
            return spans, f"the first choice was refused: {error}"
        state = bot.ctx.state.part(MissionState)
        if began is None and (state.proposed or state.taken):
            began = first
        if state.ended > len(spans):
            spans.append((began or first, bot.past.next_entry - 1))
            began, lines = None, 0
        if (lines := lines + 1) > _MOST_LINES_A_MISSION:
            return spans, f"no mission ended in {_MOST_LINES_A_MISSION} lines, the last {line}"
    return spans, ""


def _missions(entries, spans):
    missions, last = [], 0
    for first, end in spans:
        before = [entry for entry in entries if last < entry.id < first]
        missions.append(Mission(before, [entry for entry in entries if first <= entry.id <= end]))
        last = end
    return missions


def _pattern(names):
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})\b")


def _faces(missions, people):
    """Those named in the story of three missions or more. The time between does not count."""
    seen = defaultdict(int)
    for mission in missions:
        text = " ".join(map(story_text, mission.entries)).casefold()
        for name in people:
            seen[name] += bool(re.search(rf"\b{re.escape(name.casefold())}\b", text))
    return sorted(name for name, number in seen.items() if number >= OFTEN)


def _finales():
    """The titles of the missions in the last file of each saga's folder."""
    in_sagas = [
        (Path(header.file), header)
        for header in episode_index().by_id.values()
        if Path(header.file).parent.parent.name == "sagas"
    ]
    last = {path.parent: path for path in sorted(path for path, _ in in_sagas)}
    return {
        h.title for path, h in in_sagas if path in last.values() and "mission" in h.names("when")
    }


def measure(bot, wanted):
    unfilled, start = Unfilled(), bot.ctx.state.day
    with unfilled.watching():
        spans, stopped = _play(bot, wanted)
    ctx, entries = bot.ctx, list(bot.past.after())
    missions, heroes = _missions(entries, spans), {hero.name for hero in ctx.state.heroes}
    subjects = [one for one in ctx.records.all(Subject) if one.sort in ("person", "place")]
    names = _pattern(heroes | {one.name for one in subjects})
    seen, sentences, repeats = Counter(), Counter(), Counter()
    for mission in missions[:SENTENCES_UNTIL]:
        for entry in (*mission.before, *mission.entries):
            for sentence in unfilled.sentences(entry, names):
                sentences[entry.kind] += 1
                repeats[entry.kind] += sentence in seen
                seen[sentence] += 1
    aside = {*heroes, *strider_patrons(), *first_edition_patrons()}
    people = {one.name for one in subjects if one.sort == "person"} - aside
    finales = _finales()
    return Result(
        seed=ctx.state.seed,
        missions=missions,
        stopped=stopped,
        lived=len(ctx.state.heroes) == 1 and not any(f.blocking_reason for f in ctx.state.stack),
        years=year_of(ctx.state.day) - year_of(start) + 1,
        sentences=sentences,
        repeats=repeats,
        commonest=seen.most_common(12),
        faces=_faces(missions, people),
        finales=[mission.plot for mission in missions if mission.plot in finales],
        kinds=Counter(entry.kind for entry in entries),
    )


def verdicts(results):
    """Each target, with whether it is met."""
    n = len(results)
    return {
        "Every campaign is played to its end": not any(r.stopped for r in results),
        "At most 10% of story sentences were seen before": all(r.repeated <= 0.1 for r in results),
        "At least 40% of later missions follow from a deed": all(r.sequels >= 0.4 for r in results),
        "At least 6 people are in three missions or more": all(len(r.faces) >= 6 for r in results),
        "A saga reaches its finale on three seeds in five": (
            5 * sum(bool(r.finales) for r in results) >= 3 * n
        ),
        "Four first heroes in five live": 5 * sum(r.lived for r in results) >= 4 * n,
    }
