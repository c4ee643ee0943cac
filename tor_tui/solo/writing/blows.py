"""The sentence that describes an attack, shown before the numbers of its roll."""

from tor_tui.common.text import fold
from tor_tui.engine.entry import BLOW, Entry
from tor_tui.solo.state import SoloContext
from tor_tui.solo.writing.sentences import as_common_noun, sentence

# How a weapon strikes, by a word in its name. The first that fits is taken.
_STROKES = {
    "shot": ("bow", "arrow", "sling"),
    "thrust": ("spear", "dagger", "knife", "lance", "pike", "sting"),
    "cut": ("sword", "axe", "scimitar", "blade", "mattock"),
    "bite": ("bite", "fang", "teeth", "jaw", "beak"),
    "claw": ("claw", "talon", "rend"),
    "crush": ("club", "cudgel", "hammer", "mace", "staff", "maul", "crush"),
}
_ORDINALS = {
    str(number): word
    for number, word in enumerate(
        ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"), 1
    )
}


def foe_in_sentence(label: str, *, proper: bool) -> str:
    """A foe's label for use in a sentence: “the footpad”, “the second Warg”, but “Smaug”."""
    if proper or label.startswith("The "):
        return label
    if not label[-1].isdigit():
        return f"the {as_common_noun(label)}"
    kind, _, number = label.rpartition(" ")
    return f"the {_ORDINALS[number]} {as_common_noun(kind)}" if number in _ORDINALS else label


def describe_blow(
    ctx: SoloContext,
    entry: Entry | None,
    attacker: str,
    target: str,
    weapon: str,
    *,
    hit: bool,
    heavy: bool = False,
) -> None:
    """Attach a sentence that describes the blow to an attack roll's entry, made by this line."""
    if entry is None:
        return
    name = fold(weapon)
    stroke = next((s for s, signs in _STROKES.items() if any(w in name for w in signs)), "blow")
    if hit:
        key = f"{stroke} {'heavy' if heavy else 'hit'}"
    else:
        key = f"{stroke} miss" if stroke in ("shot", "bite") else "blow miss"
    entry.data[BLOW] = sentence(ctx, key, attacker=attacker, target=target, weapon=weapon.lower())


def last_told(ctx: SoloContext, kind: str) -> Entry | None:
    """The latest entry of this kind among those of the present line."""
    return next((entry for entry in reversed(ctx.entries) if entry.kind == kind), None)
