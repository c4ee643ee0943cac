"""Commands that edit a subject: notes, other names, renaming, merging, regard and forgetting."""

import re
from typing import Annotated, cast

from tor_tui.common import limits
from tor_tui.common.errors import Refusal
from tor_tui.common.text import fold, join_words
from tor_tui.engine.params import Args, Text
from tor_tui.engine.rules import Rules
from tor_tui.engine.shapes import Reply
from tor_tui.solo.memory.cards import ANYTHING, all_names
from tor_tui.solo.memory.subjects import (
    LONGEST_NOTE,
    MARKS,
    Forgotten,
    Merged,
    Renamed,
    Sort,
    Subject,
    as_name,
    key_of,
    make_subject,
    only_subject,
    refresh_memory,
    save_subject,
    subject_named,
    subjects,
    take_subject,
)
from tor_tui.solo.state import SoloContext
from tor_tui.solo.travel.position import atlas_of

rules = Rules()
_LONG = 2 * limits.TITLE + 10


class Noting(Args):
    afresh: bool = False
    text: Annotated[str, Text("NAME: NOTE", all_names, most=LONGEST_NOTE, lines=True)]


class Calling(Args):
    text: Annotated[str, Text("NAME: OTHER NAME", all_names, most=_LONG)]


class Renaming(Args):
    text: Annotated[str, Text("NAME to NEW NAME", all_names, most=_LONG)]


class Merging(Args):
    text: Annotated[str, Text("NAME into NAME", all_names, most=_LONG)]


class Marking(Args):
    text: Annotated[str, Text("NAME as KIND", all_names, most=_LONG)]


class Naming(Args):
    name: Annotated[str, Text("NAME", all_names)]


def _parted(ctx: SoloContext, typed: str, joiner: str, example: str) -> tuple[Subject, str]:
    subject, rest = take_subject(typed, subjects(ctx), ANYTHING, joiner)
    if not rest:
        raise Refusal(f"Something more is needed, as in: {example.replace('NAME', subject.name)}")
    return subject, rest


def _withdraw_offers(ctx: SoloContext, subject: Subject) -> None:
    """Withdraw the offers that name a subject by number, since it has gone or changed."""
    names_it = re.compile(rf"\s#{subject.id}\b").search
    ctx.state.standing = [offer for offer in ctx.state.standing if not names_it(offer.line)]


def drop(ctx: SoloContext, subject: Subject) -> None:
    ctx.records.remove(subject)
    _withdraw_offers(ctx, subject)
    refresh_memory(ctx)
    ctx.announce(Forgotten(subject))


def add_note(ctx: SoloContext, subject: Subject, note: str) -> None:
    subject.note = f"{subject.note}\n{note}".strip()
    limits.within(len(subject.note), LONGEST_NOTE - 100, "characters of notes on one name")
    save_subject(ctx, subject)


def change_sort(ctx: SoloContext, subject: Subject, sort: Sort) -> None:
    if sort != subject.sort:
        subject.sort, subject.mark, subject.closed = sort, "", False
        _withdraw_offers(ctx, subject)
        save_subject(ctx, subject)


def _free_name(ctx: SoloContext, subject: Subject, typed: str) -> str:
    name = as_name(typed)
    limits.within(len(name), limits.TITLE, "characters for a name")
    if (other := subject_named(ctx, name, subject.sort)) and other.id != subject.id:
        raise Refusal(
            f"That name belongs to {other.name}. "
            f"If they are one: /merge {subject.name} into {other.name}"
        )
    return name


def _without(names: list[str], name: str) -> list[str]:
    return [other for other in names if key_of(other) != key_of(name)]


def _keep_respelt(ctx: SoloContext, subject: Subject, before: list[str]) -> None:
    """Save a renamed subject, keeping any old spelling so that links to it still work."""
    subject.linked_as += [name for name in before if name not in subject.note_names]
    save_subject(ctx, subject)


def give_name(ctx: SoloContext, subject: Subject, typed: str) -> None:
    before = subject.note_names
    old, subject.name = subject.name, _free_name(ctx, subject, typed)
    subject.also = _without([*subject.also, old], subject.name)
    subject.former[old] = ctx.past.next_entry + len(ctx.entries)
    if subject.sort != "thread":
        # The offers' labels have the old name.
        _withdraw_offers(ctx, subject)
    _keep_respelt(ctx, subject, before)
    _rename_in_facts(ctx, old, subject)
    ctx.announce(Renamed(subject))


def _rename_in_facts(ctx: SoloContext, old: str, subject: Subject) -> None:
    """After a rename, update every `home`, `at` and `holder` that has the old name."""
    if subject.sort == "thread":
        return
    for key, fields in ctx.records.raw(Subject).items():
        if stale := [fact for fact in ("home", "at", "holder") if fields.get(fact) == old]:
            ctx.records.put(
                Subject(id=key, **fields).model_copy(update=dict.fromkeys(stale, subject.name))
            )


def give_other_name(ctx: SoloContext, subject: Subject, typed: str) -> str:
    before, name = subject.note_names, _free_name(ctx, subject, typed)
    subject.also = _without([*_without(subject.also, name), name], subject.name)
    _keep_respelt(ctx, subject, before)
    return name


@rules.command("jot", anytime=True)
def jot(ctx: SoloContext, args: Noting) -> None:
    """Add to your notes on a person, a place or a thread. `afresh` replaces them."""
    if args.afresh:
        subject, note = take_subject(args.text, subjects(ctx), ANYTHING)
        subject.note = ""
    else:
        subject, note = _parted(ctx, args.text, "", "/jot NAME: owes me a horse")
    add_note(ctx, subject, note)
    ctx.reply(Reply(f"{subject.name}: {'noted' if note else 'the notes are cleared'}"))


@rules.command("alias", anytime=True)
def alias(ctx: SoloContext, args: Calling) -> None:
    """Give another name to a person, a place or a thread. It counts as a mention too."""
    subject, typed = _parted(ctx, args.text, "", "/alias NAME: Longshanks")
    name = give_other_name(ctx, subject, typed)
    ctx.reply(Reply(f"{subject.name} is also called {name}"))


@rules.command("unalias", anytime=True)
def unalias(ctx: SoloContext, args: Naming) -> None:
    """Let go of another name. If it was once the chief name, its old mentions are kept."""
    subject, name = take_subject(args.name, subjects(ctx), ANYTHING)
    name = name or args.name
    if (fewer := _without(subject.also, name)) == subject.also:
        others = join_words(subject.also) or "by no other name"
        raise Refusal(f"Give the other name in full. {subject.name} is called {others}.")
    for old in subject.former:
        if key_of(old) == key_of(name):
            subject.former[old] = ctx.past.next_entry
    subject.also = fewer
    save_subject(ctx, subject)
    ctx.reply(Reply(f"{subject.name} is no longer called {name}"))


@rules.command("rename", anytime=True)
def rename(ctx: SoloContext, args: Renaming) -> None:
    """Rename a person, a place or a thread. The old name stays as another, with its mentions."""
    subject, typed = _parted(ctx, args.text, "to", "/rename NAME to Hador")
    old = subject.name
    give_name(ctx, subject, typed)
    ctx.reply(Reply(f"{old} is now {subject.name}"))


@rules.command("merge", anytime=True, private=True)
def merge(ctx: SoloContext, args: Merging) -> None:
    """Make two into one: the second takes the names, notes and mentions of the first."""
    gone, typed = _parted(ctx, args.text, "into", "/merge NAME into Hador")
    kept = only_subject(typed, subjects(ctx), ANYTHING)
    if gone.id == kept.id:
        raise Refusal(f"{kept.name} is one already.")
    if (gone.sort == "thread") != (kept.sort == "thread"):
        raise Refusal("A thread can be merged only with another thread.")
    kept.also += gone.names
    kept.linked_as += gone.linked_as
    kept.former = gone.former | {gone.name: ctx.past.next_entry} | kept.former
    kept.day, kept.heeded = min(kept.day, gone.day), max(kept.heeded, gone.heeded)
    if gone.sort == kept.sort and (not kept.mark or gone.patron):
        kept.mark = gone.mark
    kept.patron, kept.closed = kept.patron or gone.patron, kept.closed and gone.closed
    kept.rewarded = kept.rewarded or gone.rewarded
    # Someone whom the player invented stays theirs.
    either_or_both = any if kept.sort == "thread" else all
    kept.authored = either_or_both((kept.authored, gone.authored))
    _merge_facts(gone, kept)
    ctx.records.remove(gone)
    _withdraw_offers(ctx, gone)
    add_note(ctx, kept, gone.note)
    _rename_in_facts(ctx, gone.name, kept)
    ctx.announce(Merged(gone, kept))
    ctx.reply(Reply(f"{gone.name} and {kept.name} are one"))


def _merge_facts(gone: Subject, kept: Subject) -> None:
    stated = kept.facts
    for key, value in gone.facts.items():
        if key not in stated:
            setattr(kept, key, value)
        elif key in ("wants", "tie", "secret") and value != stated[key]:
            setattr(kept, key, f"{stated[key]}; {value}")
    kept.hidden_secret = kept.hidden_secret or gone.hidden_secret
    kept.clues += [clue for clue in gone.clues if clue not in kept.clues]
    kept.theories += gone.theories
    if (gone.seen or 0) > (kept.seen or 0):
        kept.seen, kept.seen_at = gone.seen, gone.seen_at


@rules.command("regard", anytime=True)
def regard(ctx: SoloContext, args: Marking) -> None:
    """Mark a person as friend or foe, a place as haven or foe, or a thread by its kind.

    A thread may be a mission, a rumour, a promise or a revelation. `none` takes a mark away, and
    `person` or `place` mends a wrong guess. The tables draw on friends and havens.
    """
    name, _, word = args.text.rpartition(" ")
    if not name:
        raise Refusal(f"Give a name and what it is, as in: /regard {word} as friend")
    word = fold(word).replace("rumor", "rumour")
    bare_name = re.sub(r"\s+as(\s+a)?\s*$", "", name, flags=re.IGNORECASE)
    on_map = atlas_of(ctx).called(bare_name) if word in MARKS["place"] else None
    if on_map and not any(subject_named(ctx, one, "place") for one in (bare_name, on_map.name)):
        # A place can be held by foes, or be a haven, before the hero has ever been there.
        name = on_map.name
        make_subject(ctx, name, "place")
    subject, rest = take_subject(name, subjects(ctx), ANYTHING)
    if fold(rest) not in ("", "as", "as a", "a"):
        subject = only_subject(name, subjects(ctx), ANYTHING)
    sorts = () if subject.sort == "thread" else ("person", "place", "thing")
    if subject.mark == "scheme":
        raise Refusal(f"{subject.name} is a scheme. /weave makes a mission against it.")
    if word in sorts:
        change_sort(ctx, subject, cast(Sort, word))
    elif word in (*MARKS[subject.sort], "none"):
        subject.mark = next((known for known in MARKS[subject.sort] if known == word), "")
        save_subject(ctx, subject)
    else:
        marks = join_words((*MARKS[subject.sort], *sorts, "none"), "or")
        raise Refusal(f"{subject.name} can be regarded as {marks}.")
    ctx.reply(Reply(f"{subject.name} · {subject.standing}"))


@rules.command("forget", anytime=True, private=True)
def forget(ctx: SoloContext, args: Naming) -> None:
    """Forget a person, a place or a thread, with its notes. The journal is left as written."""
    subject = only_subject(args.name, subjects(ctx), ANYTHING)
    drop(ctx, subject)
    ctx.reply(Reply(f"Forgotten: {subject.name} (/undo brings it back)"))
