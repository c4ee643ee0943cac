"""Woven missions in this game: who asks, what opposes, and which Trait each stage calls on."""

from tor_tui.core.rules import Rules
from tor_tui.core.text import count
from tor_tui.games.there_and_back_again.foes import read_foes
from tor_tui.games.there_and_back_again.state import Tale
from tor_tui.story.missions import seeking
from tor_tui.story.missions.rulebook import MISSIONS
from tor_tui.story.missions.state import Mustering, Opposition, Trying, Weighing

rules = Rules(MISSIONS, seeking.rules)

_ROLLED_FOR = {
    "carousing": ("courtesy", "persuade"),
    "crafting": ("craft",),
    "fighting": ("athletics", "awe", "battle"),
    "foraging": ("awareness", "explore", "healing", "hunting", "scan", "travel"),
    "rhyming": ("enhearten", "song"),
    "riddling": ("insight", "lore", "riddle"),
    "sneaking": ("stealth",),
}
# The most Toughness, all told, that a lone hero should stand against.
_A_MATCH = 3
_ROBBER = "robber toughness 2 harm 1"


@rules.on(Mustering)
def _muster(play: Tale, mustering: Mustering) -> None:
    if mustering.typed:
        foes = read_foes(mustering.typed)
        name = foes[0].name if len(foes) == 1 else count(len(foes), "foe")
        mustering.found = [Opposition(name=name, band=mustering.typed)]
        return
    wild, tags = mustering.land != "border", mustering.tags
    at_home = (
        ("a robber", _ROBBER, "Evil Men", mustering.land != "dark"),
        ("a Warg", "warg", "Wolves", True),
        ("2 goblins", "2 goblins", "Orcs", wild or "cave" in tags),
        ("a goblin chief", "goblin chief", "Orcs", wild and tags & {"cave", "lair", "ruin"}),
        ("a giant spider", "giant spider", "Spiders", wild and tags & {"forest", "wood"}),
        ("a Troll", "troll", "Trolls", wild and tags & {"hills", "forest", "heath"}),
    )
    mustering.found = [
        Opposition(name=name, band=band, kind=kind, speaks=kind not in ("Wolves", "Spiders"))
        for name, band, kind, here in at_home
        if here
    ]


@rules.on(Weighing)
def _weigh(play: Tale, weighing: Weighing) -> None:
    weighing.beyond = sum(foe.toughness for foe in read_foes(weighing.foe.band)) > _A_MATCH


@rules.on(Trying)
def _line_for(play: Tale, trying: Trying) -> None:
    trait = next(trait for trait, skills in _ROLLED_FOR.items() if trying.way.skill in skills)
    trying.line = f"/roll {trait} {('disadvantage', '', 'advantage')[trying.edge + 1]}".strip()
