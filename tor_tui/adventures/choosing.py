"""Which episodes fit an occasion, and which of them comes first."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache
from itertools import chain
from random import Random
from typing import NamedTuple

from tor_tui.adventures import index
from tor_tui.adventures.casting import Caster, places_of_meeting
from tor_tui.adventures.situation import Situation, is_written_for_a_front
from tor_tui.adventures.syntax import conditions
from tor_tui.adventures.syntax.conditions import Condition, Test
from tor_tui.adventures.syntax.front_matter import days_in, games_of
from tor_tui.adventures.syntax.roles import parse_cast, role_from
from tor_tui.adventures.syntax.script import Header, Script, split_list
from tor_tui.common.errors import Refusal
from tor_tui.common.text import count
from tor_tui.content.packs import passed_over
from tor_tui.engine.records import Fields
from tor_tui.engine.shapes import Reply
from tor_tui.solo.memory.scheme_record import Scheme
from tor_tui.solo.moments import Casting, Occasion, Role
from tor_tui.solo.state import SoloContext

# A memory or a scheme makes an episode this much more specific than another condition does.
_SEARCH_WEIGHT = 3
# Episodes at these moments take ordinary life for granted, unless they say otherwise.
_PEACEFUL = (
    *("arrival", "road", "rest", "yule", "report", "rumour"),
    *("audience", "mission", "scheme", "sign"),
)
# Problems in the player's packs that this process has already named.
_named: set[str] = set()

_Checks = list[tuple[Condition, bool]]


class Fit(NamedTuple):
    script: Script
    casting: Casting


class _Terms(NamedTuple):
    """An episode's parsed `if` and `unless`. Each of `checks` has the answer that it must give."""

    searches: list[Condition]
    checks: _Checks
    # Those of them that name no role and leave nothing to chance.
    plain: _Checks
    # The roles whose person need not be alive or here.
    absent: set[str]
    weight: int


@lru_cache(maxsize=8192)
def _terms(needs: str, bars: str) -> _Terms:
    needed = [conditions.parse(text) for text in split_list(needs)]
    checks = [(one, True) for one in needed if not one.searches]
    checks += [(conditions.parse(text), False) for text in split_list(bars)]
    searches = [one for one in needed if one.searches]
    absent = conditions.absent_roles([test for one in needed for test in one.tests])
    plain = [
        (one, wanted)
        for one, wanted in checks
        if not one.roles and all(test.value != "by chance" for test in one.tests)
    ]
    # Being kept out of many places does not make an episode any more apt where it is allowed.
    weight = sum(_SEARCH_WEIGHT if one.searches else 1 for one in needed)
    return _Terms(searches, checks, plain, absent, weight)


def _terms_of(header: Header) -> _Terms:
    return _terms(header.keys.get("if", ""), header.keys.get("unless", ""))


@lru_cache(maxsize=16)
def _grouped(episodes: index.Index, when: str) -> list[tuple[_Checks, list[int]]]:
    """A moment's episodes by their plain conditions, each as its place in `by_moment`."""
    groups: dict[tuple[tuple[str, bool], ...], tuple[_Checks, list[int]]] = {}
    for at, header in enumerate(episodes.by_moment.get(when, ())):
        plain = _terms_of(header).plain
        key = tuple((condition.text, wanted) for condition, wanted in plain)
        groups.setdefault(key, (plain, []))[1].append(at)
    return list(groups.values())


class Chooser:
    """Finds and casts the episodes that fit one occasion. It throws none of the campaign's dice."""

    def __init__(self, ctx: SoloContext, occasion: Occasion, words: Collection[str] = ()) -> None:
        self.ctx, self.occasion = ctx, occasion
        self.index = index.episode_index()
        self.situation = Situation(ctx, occasion.facts, words)
        self._salt = f"{ctx.state.seed}:{ctx.state.day}:{ctx.state.throws}:{occasion.when}"
        self._given = dict(occasion.cast)
        self._answers: dict[str, bool] = {}
        if scheme := ctx.records.get(Scheme, occasion.scheme) if occasion.scheme else None:
            self._given |= self._scheme_roles(scheme, "fixed")

    def first(self, wanted: Callable[[Header], bool] = bool, *moments: str) -> Fit | None:
        return next(self.fitting(wanted, *moments), None)

    def fitting(self, wanted: Callable[[Header], bool] = bool, *moments: str) -> Iterator[Fit]:
        """The episodes that fit, the best first. `moments` stand in for the occasion's own."""
        self._name_problems(self.index.problems)
        for header in self._ranked(self._candidates(wanted, moments)):
            casting = self.cast(header)
            if isinstance(casting, str) or not (now := index.current(header)):
                continue
            # Its conditions and roles may have been edited since the index was made.
            casting = casting if now == header else self.cast(now)
            if not isinstance(casting, str) and (script := self.load(now)):
                yield Fit(script, casting)

    def any_fits(self, wanted: Callable[[Header], bool], *moments: str) -> bool:
        """Whether any wanted episode fits.

        It reads only front matter, so is cheap enough for an offer.
        """
        return any(not isinstance(self.cast(h), str) for h in self._candidates(wanted, moments))

    def _candidates(
        self, wanted: Callable[[Header], bool], moments: Collection[str]
    ) -> Iterator[Header]:
        for when in moments or [self.occasion.when]:
            headers = self.index.by_moment.get(when, [])
            groups = _grouped(self.index, when)
            passed = (places for plain, places in groups if self._could_fit(plain))
            yield from filter(wanted, (headers[at] for at in sorted(chain(*passed))))

    def _could_fit(self, plain: _Checks) -> bool:
        """Whether an episode passes its conditions that involve no role and no chance.

        This is a quick first filter, since their answers are shared between episodes.
        """
        answers = self._answers
        for condition, wanted in plain:
            if condition.text not in answers:
                answers[condition.text] = self.situation.holds(condition, self._given)
            if answers[condition.text] != wanted:
                return False
        return True

    def _ranked(self, headers: Iterable[Header]) -> list[Header]:
        rng, played, own = Random(self._salt), self.situation.played, self.index.own
        likes_light = self.situation.hero.tone == "light"

        def rank(header: Header) -> tuple[int, bool, int, float]:
            suits_tone = likes_light and header.keys.get("tone") == "light"
            last_played = played[header.id].get("entry", 0) if header.id in played else 0
            weight = _terms_of(header).weight + suits_tone
            return last_played, header.id not in own, -weight, rng.random()

        return sorted(headers, key=rank)

    def load(self, header: Header) -> Script | None:
        """Parse an episode. If it is faulty, tell the player and return None."""
        self._name_problems(self.index.problems)
        try:
            script = index.load(header)
        except Refusal as refusal:
            self._name_problems([str(refusal)])
            return None
        self._name_problems([str(problem) for problem in script.problems])
        return None if script.problems else script

    def _name_problems(self, problems: list[str]) -> None:
        if new := [problem for problem in problems if problem not in _named]:
            _named.update(new)
            self.ctx.reply(Reply("A faulty episode", passed_over(new)))

    def cast(self, header: Header) -> Casting | str:
        """Fill the roles of an episode. Returns the casting, or the reason why it does not fit."""
        if reason := self._out_of_place(header):
            return reason
        terms, situation = _terms_of(header), self.situation
        situation.salt = f"{self._salt}:{header.id}"
        wanted = parse_cast(header.keys.get("cast", ""))
        recast = {one.role for one in wanted}
        unfilled = recast.union(*(search.binds - self._given.keys() for search in terms.searches))
        later = []
        for check in terms.checks:
            if not check[0].roles.isdisjoint(unfilled):
                later.append(check)
            elif reason := self._failed([check], self._given):
                return reason
        before_cast = [check for check in later if check[0].roles.isdisjoint(recast)]
        refused = situation.played.get(header.id, {}).get("refused", ())
        reason = ""
        for found in self._search(header, terms, 0, Casting(episode=header.id, cast=self._given)):
            if isinstance(found, str):
                reason = reason or found
                continue
            if reason := self._failed(before_cast, found.cast):
                continue
            cast = {name: role.model_copy(deep=True) for name, role in found.cast.items()}
            caster = Caster(situation, cast, Random(situation.salt), refused, terms.absent)
            if empty := caster.fill(wanted):
                return f"there is nobody and nothing to be “{empty}”"
            if missing := set(header.uses) - cast.keys() - recast:
                return f"nothing here gives it the role “{min(missing)}”"
            if not (reason := self._failed(later, cast)):
                return found.model_copy(update={"cast": cast})
        return reason

    def _out_of_place(self, header: Header) -> str:
        keys, state = header.keys, self.ctx.state
        if "game" in keys and state.game not in games_of(header):
            return "it is for another game"
        if keys.get("tone") == "grave" and self.situation.hero.tone == "light":
            return "it is too grave for this game"
        front = self.situation.front if self.occasion.when in _PEACEFUL else None
        if front and not is_written_for_a_front(header):
            return f"{front.name} {front.predicate(state.day)}"
        day = self.situation.played.get(header.id, {}).get("day")
        if day is None:
            return ""
        if "again" in keys:
            left = days_in(keys["again"]) - abs(state.day - day)
            return f"it cannot come again for {count(left, 'day')}" if left > 0 else ""
        follows = any(one.tests[0].kind == "memory" for one in _terms_of(header).searches)
        return "" if follows else "it has been played"

    def _failed(self, checks: _Checks, cast: dict[str, Role]) -> str:
        for condition, wanted in checks:
            if self.situation.holds(condition, cast) != wanted:
                return f"“{condition.text}” {'does not hold' if wanted else 'bars it'}"
        return ""

    def _search(
        self, header: Header, terms: _Terms, at: int, so_far: Casting
    ) -> Iterator[Casting | str]:
        """Yield each casting that meets the memory and scheme conditions from index `at` on.

        A condition that cannot be met yields the reason instead.
        """
        if at == len(terms.searches):
            yield so_far
            return
        condition, is_met = terms.searches[at], False
        refused = self.situation.played.get(header.id, {}).get("refused", ())
        for test in condition.tests:
            if test.kind == "scheme":
                ways: Iterator[Casting] = (
                    so_far.model_copy(update={"cast": self._scheme_roles(scheme) | so_far.cast})
                    for scheme in self.situation.schemes_for(test, so_far.cast)
                    if scheme.villain not in refused
                )
            else:
                ways = self._remembered(header, terms, test, so_far)
            for way in ways:
                is_met = True
                yield from self._search(header, terms, at + 1, way)
        if not is_met:
            after = header.keys.get("after")
            yield f"“{condition.text}” does not hold" + (f" (after {after})" if after else "")

    def _scheme_roles(self, scheme: Scheme, *tags: str) -> dict[str, Role]:
        subjects, keys = self.situation.subjects, {"scheme": scheme.id, "villain": scheme.villain}
        return {
            name: role_from(key, subjects[key], "elsewhere", *tags)
            for name, key in keys.items()
            if key in subjects
        }

    def _remembered(
        self, header: Header, terms: _Terms, test: Test, so_far: Casting
    ) -> Iterator[Casting]:
        situation, today = self.situation, self.ctx.state.day
        record = situation.played.get(header.id, {})
        is_cause = not so_far.memory
        used = record.get("memories", ()) if is_cause and "again" not in header.keys else ()
        latest = today - days_in(header.keys.get("after", "always")) if is_cause else today
        earliest = (
            today - days_in(header.keys["within"]) if is_cause and "within" in header.keys else 0
        )
        places = places_of_meeting(self.ctx, so_far.cast)

        def is_usable(key: str, memory: Fields) -> bool:
            return earliest <= memory["day"] <= latest and key not in used

        recalled = situation.recall(test, so_far.cast, terms.absent, places, is_usable)
        for key, memory, cast in recalled:
            if all(role.id not in record.get("refused", ()) for role in cast.values()):
                cause = {"memory": key, "because": memory["entry"]} if is_cause else {}
                yield so_far.model_copy(update={"cast": so_far.cast | cast, **cause})
