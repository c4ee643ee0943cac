"""The player's own foes: TOML files in `foes/` in the data folder."""

import re
import tomllib
from collections.abc import Sequence
from pathlib import Path

from pydantic import ValidationError

from tor_tui.core.errors import Refusal
from tor_tui.core.files import data_folder, read_text
from tor_tui.core.text import clean, matches, one_line, pick, shorten, suggestion
from tor_tui.games.one_ring.combat.stats import Adversary, abilities, lore, named

_MOST = 1_000


def folder() -> Path:
    return data_folder() / "foes"


def own_foes() -> tuple[list[Adversary], list[str]]:
    """The foes of every file that can be read, and what is wrong with the others."""
    foes: list[Adversary] = []
    troubles: list[str] = []
    for path in sorted(folder().glob("[!.]*")):
        try:
            if ".toml" in path.name.lower() and not path.name.endswith("~"):
                foes += read_foes(path)
            elif path.suffix.lower() in (".txt", ".md", ".csv", ".json"):
                troubles.append(f"{path.name} is not read: a file of foes ends in .toml.")
        except Refusal as refusal:
            troubles.append(str(refusal))
    return foes, troubles


def read_foes(path: Path) -> list[Adversary]:
    """A file holds one foe, or several, each under `[[foes]]`."""
    text = read_text(path).replace("\N{NO-BREAK SPACE}", " ")
    try:
        data = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        hint = " Use straight quotation marks." * bool(re.search("[“”]", text))
        raise Refusal(f"{path.name}: {shorten(str(error), 120)}.{hint}") from error
    several = list(data) == ["foes"] and isinstance(data["foes"], list)
    tables = data["foes"] if several else [data]
    if len(tables) > _MOST:
        raise Refusal(f"{path.name} is over the limit of {_MOST:,} foes in a file.")
    lines = text.split("\n")
    heads = [n for n, line in enumerate(lines) if line.lstrip().startswith("[[")]
    starts = heads if several and len(heads) == len(tables) else [0] * len(tables)
    return [_foe(path, lines, start, table) for start, table in zip(starts, tables, strict=True)]


def _foe(path: Path, lines: Sequence[str], start: int, table: object) -> Adversary:
    def fault(key: str, message: str) -> Refusal:
        sought = re.compile(rf"\s*{re.escape(key)}\s*=", re.I)
        at = next((n for n in range(start, len(lines)) if key and sought.match(lines[n])), start)
        return Refusal(f"{path.name}, line {at + 1}: {message}")

    if isinstance(table, dict):
        table = {key.lower().replace("armor", "armour"): _tidy(v) for key, v in table.items()}
    try:
        foe = Adversary.model_validate(table)
    except ValidationError as error:
        # A misspelt key also leaves one missing, and is the better thing to name.
        first = min(error.errors(), key=lambda found: found["type"] != "extra_forbidden")
        key = str(first["loc"][0]) if first["loc"] else ""
        if first["type"] == "missing":
            raise fault("", f"this foe needs a line for {key}.") from error
        if first["type"] == "extra_forbidden":
            hint = suggestion(key, Adversary.model_fields)
            raise fault(key, f"a foe has no “{shorten(key)}”.{hint}") from error
        said = first["msg"].removeprefix("Value error, ")
        if first["type"] == "string_pattern_mismatch":
            said = "it cannot hold a comma or an equals sign"
        raise fault(key, f"{key or 'foe'}: {said[0].lower()}{said[1:]}.") from error
    kinds = matches(
        foe.kind.rstrip("."), {kind: kind for kind in lore().kinds} | {"Wolf": "Wolves"}
    )
    foe.kind = next(iter(kinds.values())) if len(kinds) == 1 else foe.kind
    try:
        foe.abilities = [_ability(written) for written in foe.abilities]
    except Refusal as refusal:
        raise fault("abilities", str(refusal)) from refusal
    return foe


def _tidy(value: object) -> object:
    return one_line(clean(value)) if isinstance(value, str) else value


def _ability(written: str) -> str:
    typed, choice = named(written)
    ability = pick(typed, abilities(), "Fell Ability")
    if not choice and any("choice" in effect.when for effect in ability.effects):
        raise Refusal(f"{ability.name} needs a folk, as in “{ability.name} (Dwarves)”.")
    if choice and ability.effects[0].shadow and not re.fullmatch("[1-9]", choice):
        raise Refusal(f"{ability.name} takes a number from 1 to 9, not “{shorten(choice)}”.")
    return f"{ability.name} ({choice})" if choice else ability.name
