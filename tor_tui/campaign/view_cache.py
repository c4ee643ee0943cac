"""The last view, cached beside the save so that it can be drawn before the game loads."""

import json
from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from typing import Any, NamedTuple

from tor_tui.campaign.view import View
from tor_tui.engine import shapes
from tor_tui.engine.dice import Dice, Die
from tor_tui.engine.shapes import Recap
from tor_tui.storage import index
from tor_tui.storage.save import Save

_NAME = "glimpse"


class CachedView(NamedTuple):
    view: View
    recap: Recap | None
    commands: Sequence[str]


# Only these are ever made from the file, which may have come from anywhere. Their names are
# no part of the save format: a file with a name that is not here is ignored, and made again.
_SHAPES: dict[str, Any] = {
    shape.__name__: shape
    for shape in (*vars(shapes).values(), Dice, Die, CachedView, View)
    if isinstance(shape, type) and shape.__module__.startswith("tor_tui.")
}


def write(save: Save, cached: CachedView) -> None:
    text = json.dumps(_to_json(cached._replace(view=replace(cached.view, deferred=None))))
    index.write(save.folder, _NAME, {"of": _fingerprint(save, text), "text": text})


def read(save: Save) -> CachedView | None:
    """The cached view, or None if it is damaged or was not made from the save as it is now."""
    kept = index.read(save.folder, _NAME)
    try:
        if kept["of"] == _fingerprint(save, kept["text"]):
            cached: CachedView = json.loads(kept["text"], object_hook=_from_json)
            return cached
    except (LookupError, TypeError, ValueError, AttributeError):
        pass
    return None


def _fingerprint(save: Save, text: str) -> str:
    return sha256(save.newest.data + text.encode()).hexdigest()


def _to_json(value: Any) -> Any:
    name = type(value).__name__
    if isinstance(value, shapes.Rank):
        return {"#": name, "value": value.value}
    if name in _SHAPES:
        fields = value._asdict() if hasattr(value, "_asdict") else vars(value)
        return {"#": name} | {key: _to_json(item) for key, item in fields.items()}
    if isinstance(value, list | tuple):
        return list(map(_to_json, value))
    return value


def _from_json(fields: dict[str, Any]) -> Any:
    return _SHAPES[fields.pop("#")](**fields) if "#" in fields else fields
