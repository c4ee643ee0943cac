"""Changing the useful items, which is done in a Fellowship phase."""

from typing import Annotated

from tor_tui.core.errors import Refusal
from tor_tui.core.params import Args, Name, Text
from tor_tui.core.rules import Rules
from tor_tui.core.shapes import Item, Reply
from tor_tui.core.text import count
from tor_tui.games.one_ring import scores
from tor_tui.games.one_ring.abilities import SKILLS
from tor_tui.games.one_ring.hero import UsefulItem
from tor_tui.games.one_ring.origins import traits
from tor_tui.games.one_ring.state import Ring

rules = Rules()


class Packed(Args):
    skill: Annotated[str | None, Name("SKILL", lambda play: SKILLS)] = None
    name: Annotated[str, Text("ITEM", most=40)] = ""


class Unpacked(Args):
    name: Annotated[str, Name("ITEM", lambda play: [i.name for i in play.state.hero.useful])]


def _on_the_road(play: Ring) -> str | None:
    resting = "fellowship" in play.circumstances()
    return None if resting else "Useful items are changed in a Fellowship phase."


def _list(play: Ring) -> None:
    hero = play.state.hero
    most, packed = scores.most_useful_items(hero), [item.skill for item in hero.useful]
    items = [Item(f"Leave the {i.name}", i.skill.title(), f"/unpack {i.name}") for i in hero.useful]
    if len(packed) < most:
        suggested = ((s, name) for s, name in traits().useful.items() if s not in packed)
        items += [Item(f"Take {name}", f"+1d {s.title()}", f"/pack {s}") for s, name in suggested]
    play.reply(Reply(f"Useful items: {len(packed)} of {most}", items=items))


@rules.command("pack", unless=_on_the_road)
def pack(play: Ring, args: Packed) -> None:
    """Take a useful item for a Skill, in place of any that you had for it. Alone, it lists them."""
    hero = play.state.hero
    if args.skill is None:
        if args.name:
            Name("Skill", lambda play: SKILLS).read(play, args.name.split()[0])
        _list(play)
        return
    kept, most = [i for i in hero.useful if i.skill != args.skill], scores.most_useful_items(hero)
    if len(kept) >= most:
        raise Refusal(f"You may have {count(most, 'useful item')}. /unpack one first.")
    item = UsefulItem(name=args.name or traits().useful[args.skill], skill=args.skill)
    hero.useful = [*kept, item]
    play.tell(f"Useful item: {item.name}, for {item.skill.title()}", kind="useful")


@rules.command("unpack", unless=_on_the_road)
def unpack(play: Ring, args: Unpacked) -> None:
    """Leave a useful item behind, to make room for another."""
    hero = play.state.hero
    hero.useful.remove(next(item for item in hero.useful if item.name == args.name))
    play.tell(f"Left behind: {args.name}", kind="useful")
    _list(play)
