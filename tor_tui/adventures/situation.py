"""Evaluating a script's conditions against the campaign as it now stands."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from random import Random

from tor_tui.adventures.syntax import conditions
from tor_tui.adventures.syntax.conditions import FRONT_WORDS, WEATHER, Condition, Test, bare
from tor_tui.adventures.syntax.roles import role_from, subject_of
from tor_tui.adventures.syntax.script import Header
from tor_tui.common.text import name_key, slug
from tor_tui.engine.records import Fields, Record
from tor_tui.solo.memory.memories import INHERITED, memories_by_word
from tor_tui.solo.memory.people.presence import can_be_at, is_free
from tor_tui.solo.memory.scheme_record import Scheme
from tor_tui.solo.memory.subjects import Subject
from tor_tui.solo.missions.foes import is_too_strong
from tor_tui.solo.missions.state import CompanionsQuery, MissionState
from tor_tui.solo.moments import HeroQuery, Role
from tor_tui.solo.state import SoloContext, status
from tor_tui.solo.travel.fronts import front_here
from tor_tui.solo.travel.position import Position, atlas_of, surroundings
from tor_tui.world.calendar import moon, season, year_of
from tor_tui.world.history import Front
from tor_tui.world.map.geometry import hexes_apart
from tor_tui.world.places import DWELLINGS, place_in_sentence

Cast = Mapping[str, Role]

_NEAR = 3
# By season, the weight of each of `WEATHER`.
_CLIMATE = {
    "spring": (8, 5, 3, 2, 1, 0, 1, 0),
    "summer": (10, 3, 1, 1, 2, 3, 0, 0),
    "autumn": (5, 5, 3, 4, 2, 0, 1, 0),
    "winter": (3, 3, 2, 2, 1, 0, 5, 4),
}


class Played(Record):
    """The record of when and how an episode has been played or offered. Its id is the episode's."""

    kind = "played"

    # The day on which it last began, and the journal's length then.
    day: int | None = None
    entry: int = 0
    # The day on which it was last offered and let go by.
    passed: int | None = None
    # The memories that it has followed from, and the people who are not to be cast in it.
    memories: list[str] = []
    refused: list[str] = []
    # For each paragraph that has several tellings, those that were told, the latest last.
    tellings: dict[str, list[int]] = {}


def played(ctx: SoloContext, episode: str) -> Played:
    return ctx.records.get(Played, episode) or Played(id=episode)


def weather(ctx: SoloContext) -> str:
    state = ctx.state
    return Random(f"{state.seed}:weather:{state.day}").choices(
        WEATHER, _CLIMATE[season(state.day)]
    )[0]


def is_written_for_a_front(header: Header) -> bool:
    """Whether an episode asks for a place that is held or besieged."""
    tests = (test for text in header.items("if") for test in conditions.parse(text).tests)
    return any(test.value in FRONT_WORDS.values() and not test.negated for test in tests)


class Situation:
    """Evaluates conditions against the campaign. Each kind of record is read once, on first use.

    Make a new one after anything has changed. `words` are conditions that the caller knows to
    hold, and `salt` is what “by chance” is decided from.
    """

    def __init__(
        self,
        ctx: SoloContext,
        facts: Mapping[str, Sequence[str]],
        words: Collection[str] = (),
        flags: Collection[str] = (),
    ) -> None:
        self.ctx, self.flags, self.salt = ctx, flags, ""
        self._facts = {key: conditions.spellings(values) for key, values in facts.items()}
        self._given = {*words, *facts.get("words", ())}

    @cached_property
    def subjects(self) -> dict[str, Fields]:
        return self.ctx.records.raw(Subject)

    @cached_property
    def people(self) -> dict[str, Fields]:
        return {key: fields for key, fields in self.subjects.items() if fields["sort"] == "person"}

    @cached_property
    def memories(self) -> dict[str, dict[str, Fields]]:
        return memories_by_word(self.ctx)

    @cached_property
    def schemes(self) -> list[Scheme]:
        """Every scheme, open or ended, with the fewest steps left first."""
        return sorted(self.ctx.records.all(Scheme), key=lambda one: len(one.steps) - one.step)

    @cached_property
    def played(self) -> dict[str, Fields]:
        return self.ctx.records.raw(Played)

    @cached_property
    def hero(self) -> HeroQuery:
        hero = self.ctx.announce(HeroQuery())
        if not (self.ctx.state.company or self.ctx.announce(CompanionsQuery()).present):
            hero.tags.add("alone")
        return hero

    @cached_property
    def front(self) -> Front | None:
        return front_here(self.ctx)

    @cached_property
    def _ids(self) -> dict[str, str]:
        found: dict[str, str] = {}
        for key, fields in self.subjects.items():
            if fields["sort"] != "thread":
                for name in (*fields.get("also", ()), fields["name"]):
                    found[_quick_key(name)] = key
        return found

    def id_of(self, name: str) -> str:
        """The id of the person, place or thing with this name, or an empty string."""
        return self._ids.get(_quick_key(name), "")

    @cached_property
    def _where(self) -> set[str]:
        ctx = self.ctx
        names = surroundings(ctx)
        if not status(ctx):
            names.append(ctx.state.place)
        return {*map(bare, names)}

    @cached_property
    def _words(self) -> set[str]:
        state = self.ctx.state
        words = {season(state.day), f"{moon(state.day)} moon", f"{state.land} land"}
        return {*words, *state.terrain, weather(self.ctx), *self._given}

    def holds(self, condition: Condition | str, cast: Cast) -> bool:
        if isinstance(condition, str):
            condition = conditions.parse(condition)
        return any(self._passes(test, cast) != test.negated for test in condition.tests)

    def _passes(self, test: Test, cast: Cast) -> bool:
        if self.flags and name_key(test.text.removeprefix("not ")) in self.flags:
            return True
        value, state = test.value, self.ctx.state
        if test.roles and test.kind != "memory":
            if test.roles[0] not in cast:
                return False
            value = bare(cast[test.roles[0]].name)
        match test.kind:
            case "word":
                return self._word(value, cast)
            case "at":
                return value in self._where
            case "near":
                return self._near(value)
            case "is":
                return self._is(test.key, value, cast)
            case "year":
                return _compare(year_of(state.day), test)
            case "date":
                day = conditions.day_of(test)
                return day is not None and (state.day >= day) == (test.key == "from")
            case "step":
                thread = cast["scheme"].id if "scheme" in cast else ""
                return any(one.id == thread and _compare(one.step, test) for one in self.schemes)
            case "missions":
                return state.part(MissionState).ended >= int(value)
            case "scheme":
                return any(self.schemes_for(test, cast))
            case "ended":
                ending = "doom" if test.key == "doomed" else "foiled"
                return any(
                    one.ending == ending and value in ("", bare(one.aim)) for one in self.schemes
                )
            case "has":
                return value in self._open["thing"]
            case "pursuing":
                return value in self._open["thread"]
            case "played":
                titles = (slug(test.text.partition("played ")[2], 80), slug(value, 80))
                return any("day" in self.played.get(title, ()) for title in titles)
            case "memory":
                return any(self.memories_for(test, cast))
        return False

    @cached_property
    def _open(self) -> dict[str, set[str]]:
        found: dict[str, set[str]] = {"thing": set(), "thread": set()}
        for fields in self.subjects.values():
            if fields["sort"] in found and not fields.get("closed"):
                found[fields["sort"]].add(bare(fields["name"]))
        return found

    @cached_property
    def _leads_here(self) -> set[str]:
        """The open rumours that point to where the hero is."""
        return {
            bare(fields["name"])
            for fields in self.subjects.values()
            if fields["sort"] == "thread"
            and fields.get("at") == self.ctx.state.place
            and not fields.get("closed")
        }

    def _word(self, word: str, cast: Cast) -> bool:
        if word == "by chance":
            return Random(f"{self.ctx.state.seed}:{self.salt}").random() < 0.5
        if word in FRONT_WORDS.values():
            return self.front is not None and FRONT_WORDS[self.front.state] == word
        if word == "among folk":
            return not self._where.isdisjoint(DWELLINGS)
        if "errand" in word:
            asker = bare(cast["asker"].name) if "asker" in cast else ""
            last = self.ctx.state.part(MissionState).last_errands.get(asker)
            said = {None: "first errand", True: "last errand done", False: "last errand failed"}
            return word == said[last]
        return word in self._words

    def _near(self, name: str) -> bool:
        at = self.ctx.state.part(Position).at
        place = atlas_of(self.ctx).called(name) if at else None
        return name in self._where or bool(at and place and hexes_apart(at, place.hex) <= _NEAR)

    def _is(self, key: str, value: str, cast: Cast) -> bool:
        if value in self._facts.get(key, ()):
            return True
        if role := cast.get(key):
            if value == "too strong":
                return "band" in role.parts and is_too_strong(self.ctx, role.parts["band"])
            return value in self._tags(role)
        if key == "rumour":
            return value in self._leads_here
        if key == "hero":
            return value in self.hero.tags
        return value == bare(
            self.hero.patron if key == "patron" else self.ctx.state.game if key == "game" else ""
        )

    def _tags(self, role: Role) -> set[str]:
        subject, state = subject_of(self.ctx, role), self.ctx.state
        fields = subject.model_dump() if subject else {"name": role.name, **role.parts}
        tags = {role.name, role.sort, "cast", *role.tags}
        tags |= {fields.get(key, "") for key in ("name", "mark", "folk")}
        if role.sort == "person":
            tags.add(fields.get("fate", "alive"))
            tags.add({"he": "man", "she": "woman"}.get(fields.get("pronoun", ""), ""))
            if fields.get("home") == state.place:
                tags.add("at home")
            # Only the living and free are merely elsewhere.
            tags = tags | {"elsewhere"} if is_free(fields) else tags - {"elsewhere"}
            if can_be_at(fields, [state.place], state.day):
                tags.add("here")
        return {*map(bare, tags)}

    def schemes_for(self, test: Test, cast: Cast) -> Iterator[Scheme]:
        """The schemes that match a test's aim, among the open ones or only the one already cast."""
        for scheme in self.schemes:
            meant = scheme.id == cast["scheme"].id if "scheme" in cast else scheme.ending is None
            if meant and test.value in ("", bare(scheme.aim)):
                yield scheme

    def memories_for(self, test: Test, cast: Cast) -> Iterator[tuple[str, Fields]]:
        """The memories that a test could mean, the latest first."""
        if not (found := self.memories.get(test.key)):
            return
        if test.roles:
            ids = [
                (cast[role].id or self.id_of(cast[role].name)) if role in cast else None
                for role in test.roles
            ]
        else:
            ids = [None if test.value in ("anyone", "anywhere") else self.id_of(test.value)]
        # A question about a named person or place asks what has happened in the world. One that
        # looks for somebody leads to a passage that says “you”.
        is_personal = None in ids and test.key not in INHERITED
        heroes = self.ctx.state.present
        for item in reversed(found.items()):
            about = item[1]["about"]
            if is_personal and item[1].get("hero", 0) not in heroes:
                continue
            if len(about) >= len(ids) and all(key is None or key in about for key in ids):
                yield item

    def recall(
        self,
        test: Test,
        cast: Cast,
        absent: Collection[str],
        places: Collection[str] | None = None,
        is_usable: Callable[[str, Fields], bool] = lambda key, memory: True,
    ) -> Iterator[tuple[str, Fields, dict[str, Role]]]:
        """Each memory that can fill a test's empty roles, with those roles.

        Unless their role is among the `absent`, people must be alive, and able to be at one of
        `places`. With no places they are only spoken of.
        """
        today, subjects = self.ctx.state.day, self.subjects
        taken = {role.id for role in cast.values()}
        empty = [name for name in test.roles if name not in cast]

        def can_fill(name: str, key: str) -> bool:
            if (fields := subjects.get(key)) is None:
                return False
            if test.key == "vowed":
                return not fields.get("closed")
            if name in absent or fields["sort"] != "person":
                return True
            return is_free(fields) if places is None else can_be_at(fields, places, today)

        for key, memory in self.memories_for(test, cast):
            if not is_usable(key, memory):
                continue
            found = dict(zip(empty, (k for k in memory["about"] if k not in taken), strict=False))
            if len(found) == len(empty) and all(map(can_fill, found, found.values())):
                roles = {}
                for name, about in found.items():
                    tags = ["elsewhere"] if name in absent or places is None else []
                    roles[name] = role_from(about, subjects[about], *tags)
                    roles[name].parts = _when_and_where(memory, today)
                yield key, memory, roles


def unmet_condition(ctx: SoloContext, needs: Iterable[str]) -> str:
    """The first of an adventure's conditions that does not hold, or an empty string."""
    situation = Situation(ctx, {})
    return next((text for text in needs if not situation.holds(text, {})), "")


def _when_and_where(memory: Fields, today: int) -> dict[str, str]:
    day = memory["day"]
    days, years = today - day, year_of(today) - year_of(day)
    if days < 14:
        when = "only days ago"
    elif days < 90:
        when = "some weeks ago"
    elif days < 330:
        when = f"last {season(day)}"
    elif days < 550 or years < 2:
        when = "a year ago"
    else:
        spelt = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
        when = f"{spelt[years - 2] if years - 2 < len(spelt) else 'many'} years ago"
    where = memory.get("on_road") or f"at {place_in_sentence(memory['place'])}"
    return {"when": when, "where": where}


def _compare(number: int, test: Test) -> bool:
    wanted = int(test.value)
    return {"from": number >= wanted, "before": number < wanted}.get(test.key, number == wanted)


def _quick_key(name: str) -> str:
    """A faster `bare`, which avoids regular expressions for ASCII names. There may be thousands."""
    if name.isascii():
        key = name.lower().replace("-", " ").rstrip(".")
        return key.removeprefix("the ").removeprefix("a ").removeprefix("an ")
    return bare(name)
