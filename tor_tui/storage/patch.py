"""The difference between two states, which can be applied in either direction."""

import copy
from typing import Any

# Each change has a `path`, and an `old` and a `new` value unless the key was absent on that side.
Patch = list[dict[str, Any]]


def difference(old: Any, new: Any, path: tuple[str | int, ...] = ()) -> Patch:
    if old == new:
        return []
    if isinstance(old, dict) and isinstance(new, dict):
        patch: Patch = []
        for key in {**old, **new}:
            if key in old and key in new:
                patch += difference(old[key], new[key], (*path, key))
            else:
                side = {"old": old[key]} if key in old else {"new": new[key]}
                patch.append({"path": [*path, key], **side})
        return patch
    if isinstance(old, list) and isinstance(new, list):
        patch = []
        for index, (a, b) in enumerate(zip(old, new, strict=False)):
            patch += difference(a, b, (*path, index))
        if len(old) != len(new):
            # Only the tail is kept, so that a roll on top of a journey does not copy the journey.
            shared = min(len(old), len(new))
            patch.append(
                {"path": [*path], "from": shared, "old": old[shared:], "new": new[shared:]}
            )
        return patch
    return [{"path": [*path], "old": old, "new": new}]


def patched(state: dict[str, Any], patch: Patch, side: str) -> dict[str, Any]:
    """A copy of `state` with every change at its "old" or its "new" side."""
    state = copy.deepcopy(state)
    for change in patch:
        *parents, key = change["path"]
        holder: Any = state
        for parent in parents:
            holder = holder[parent]
        if "from" in change:
            holder[key][change["from"] :] = change[side]
        elif side in change:
            holder[key] = change[side]
        else:
            del holder[key]
    return state
