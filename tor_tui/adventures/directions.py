"""Lines that steer a script itself, such as `/call` and `/travel`. The runner obeys them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tor_tui.adventures.actions import climax_edge, verb_of
from tor_tui.adventures.bookmark import Bookmark, chain, root_of, set_flag
from tor_tui.adventures.guards import progress_words
from tor_tui.adventures.syntax.roles import fill
from tor_tui.adventures.syntax.script import Header
from tor_tui.common import limits
from tor_tui.common.errors import Refusal
from tor_tui.common.text import join_words, name_key, slug
from tor_tui.engine.parser import as_command
from tor_tui.solo.memory.memories import remember
from tor_tui.solo.memory.subjects import as_name, make_subject, subject_named
from tor_tui.solo.memory.threads import open_thread
from tor_tui.solo.missions.places import place_called
from tor_tui.solo.moments import Occasion, Rewarded
from tor_tui.solo.state import SoloContext
from tor_tui.world.places import place_in_sentence

if TYPE_CHECKING:
    from tor_tui.adventures.choosing import Chooser, Fit

_WORDS = {"outcome": ("well", "ill"), "earn": ("discovery", "obstacle", "goal")}
_EDGES = {
    1: "What went well before now tells in your favour.",
    -1: "What went ill before now tells against you.",
}


@dataclass(frozen=True)
class SiteDirection:
    """Announced for a direction that `sites` carries out, such as `/explore`.

    A listener may refuse it.
    """

    mark: Bookmark
    verb: str
    words: str


def is_direction(line: str) -> bool:
    return verb_of(line) in DIRECTIONS


def check_direction(line: str) -> None:
    """Refuse a direction that is malformed."""
    verb, rest = verb_of(line), as_command(line)[1].strip()
    if verb in _WORDS:
        if rest.lower() not in _WORDS[verb]:
            raise Refusal(f"/{verb} takes {join_words(_WORDS[verb], 'or')}.")
    elif verb in ("advantage", "setback", "climax"):
        if rest:
            raise Refusal(f"/{verb} takes nothing more.")
    elif verb in ("noise", "hush"):
        if rest not in ("", "1", "2", "3"):
            raise Refusal(f"/{verb} takes 1, 2 or 3, or nothing.")
    elif verb == "lead" and not rest.partition(":")[2].strip():
        raise Refusal("Give a place and the rumour, as in: /lead Weathertop: Lights on the hill")
    elif not rest:
        raise Refusal(f"Something must follow /{verb}.")


def obey(ctx: SoloContext, mark: Bookmark, line: str) -> None:
    """Carry out a direction. If it is refused, nothing has changed."""
    check_direction(line)
    DIRECTIONS[verb_of(line)](ctx, mark, as_command(line)[1].strip())


def answers_to(header: Header, words: str) -> bool:
    return header.id == slug(words, 80) or name_key(words) in header.names("kind")


def _chooser(ctx: SoloContext, mark: Bookmark) -> "Chooser":
    from tor_tui.adventures.choosing import Chooser

    facts = {key: values for key, values in mark.facts.items() if key != "words"}
    words = [word for word in progress_words(ctx, mark) if word != "returning"]
    return Chooser(ctx, Occasion(when="stage", cast=mark.cast, facts=facts), words)


def _best(chooser: "Chooser", words: str, other_than: str = "") -> "Fit | None":
    return chooser.first(lambda h: h.id != other_than and answers_to(h, words), "stage", "call")


def can_call_another(ctx: SoloContext, caller: Bookmark, called: Bookmark) -> bool:
    """Whether another episode fits the `/call` that began `called`, and so could replace it."""
    return _chooser(ctx, caller).any_fits(
        lambda h: h.id != called.episode and answers_to(h, called.called_as), "stage", "call"
    )


def call(ctx: SoloContext, mark: Bookmark, words: str, other_than: str = "") -> None:
    """Begin the best-fitting episode whose title or kind is `words`, if there is one."""
    from tor_tui.adventures.starting import begin_episode

    if len(list(chain(ctx, mark))) >= limits.CALL_DEPTH:
        raise Refusal(f"The limit is {limits.CALL_DEPTH} episodes, each called by the last.")
    chooser = _chooser(ctx, mark)
    picked = root_of(ctx, mark).foreshadowed.pop(name_key(words), "")
    if fit := (picked and _best(chooser, picked)) or _best(chooser, words, other_than):
        when = "stage" if "stage" in fit.script.header.names("when") else "call"
        occasion = chooser.occasion.model_copy(update={"when": when})
        begin_episode(ctx, fit.script, fit.casting, occasion, mark).called_as = words


def _foreshadow(ctx: SoloContext, mark: Bookmark, words: str) -> None:
    chooser, picked = _chooser(ctx, mark), root_of(ctx, mark).foreshadowed
    if fit := _best(chooser, picked.get(name_key(words), "")) or _best(chooser, words):
        picked[name_key(words)] = fit.script.id
        if sign := fit.script.header.keys.get("sign"):
            text = fill(ctx, sign, fit.casting.cast, markdown=True)
            ctx.tell(text, kind="author", mark="", data={"passage": mark.title, "asides": []})


def _place_named(ctx: SoloContext, mark: Bookmark, words: str) -> str:
    role = mark.cast.get(words.strip("{} ").lower()) if words.startswith("{") else None
    return role.name if role else place_called(ctx, words)


def _travel(ctx: SoloContext, mark: Bookmark, words: str) -> None:
    root = root_of(ctx, mark)
    if root.inside:
        raise Refusal("An episode cannot take the road while a journey or a rest is under way.")
    root.place, root.travelling = _place_named(ctx, mark, words), True


def _depart(ctx: SoloContext, mark: Bookmark, words: str) -> None:
    root, goal = root_of(ctx, mark), _place_named(ctx, mark, words)
    if goal != ctx.state.place:
        root.departed_from, root.bound_for = ctx.state.place, goal


def _lead(ctx: SoloContext, mark: Bookmark, words: str) -> None:
    where, _, text = words.partition(":")
    place, name = _place_named(ctx, mark, where), as_name(fill(ctx, text.strip(), mark.cast))
    note = f"It points to {place_in_sentence(place)}."
    thread = open_thread(ctx, name, "rumour", note=note)
    thread.authored, thread.at = True, place
    ctx.records.put(thread)
    subject = subject_named(ctx, place, "place") or make_subject(ctx, place, "place")
    remember(ctx, "heard-of", [subject.id])
    if place != ctx.state.place:
        ctx.offer(f"Follow the rumour to {place_in_sentence(place)}", f"/journey {place}", "scene")


def _climax(ctx: SoloContext, mark: Bookmark, _: str) -> None:
    root = root_of(ctx, mark)
    root.climax = True
    if edge := climax_edge(root):
        ctx.tell(_EDGES[edge], kind="prompt", tone="good" if edge > 0 else "bad")


def _outcome(ctx: SoloContext, mark: Bookmark, words: str) -> None:
    mark.outcome = words.lower() == "well"


def _shift_footing(by: int) -> Callable[[SoloContext, Bookmark, str], None]:
    def shift(ctx: SoloContext, mark: Bookmark, _: str) -> None:
        root_of(ctx, mark).footing += by

    return shift


def _for_sites(verb: str) -> Callable[[SoloContext, Bookmark, str], object]:
    return lambda ctx, mark, words: ctx.announce(SiteDirection(mark, verb, words))


DIRECTIONS: dict[str, Callable[[SoloContext, Bookmark, str], object]] = {
    **{verb: _for_sites(verb) for verb in ("explore", "enter", "noise", "hush")},
    "call": call,
    "foreshadow": _foreshadow,
    "travel": _travel,
    "depart": _depart,
    "lead": _lead,
    "climax": _climax,
    "outcome": _outcome,
    "advantage": _shift_footing(1),
    "setback": _shift_footing(-1),
    "earn": lambda ctx, mark, words: ctx.announce(Rewarded(words.lower())),
    "flag": lambda ctx, mark, words: set_flag(mark, words, on=True),
    "unflag": lambda ctx, mark, words: set_flag(mark, words, on=False),
}
