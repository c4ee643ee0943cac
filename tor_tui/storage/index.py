"""The checksummed caches in `save/index/`, such as the records at the end of the full volumes.

Any of them can be rebuilt from the volumes.
"""

import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic_core import from_json, to_json

from tor_tui.common.files import write_atomic
from tor_tui.engine.records import Fields
from tor_tui.storage.migrations import FORMAT
from tor_tui.storage.volume import Step, volume_path

INDEX = "index"


def replay(records: dict[str, Fields], kind: str, steps: Iterable[Step]) -> None:
    for step in steps:
        for key, (_, fields) in step.records.get(kind, {}).items():
            if fields is None:
                records.pop(key, None)
            else:
                records[key] = fields


def read(folder: Path, name: str) -> dict[str, Any]:
    """The content last cached under a name, or {} if it is missing or fails its checksum."""
    try:
        data = (folder / INDEX / f"{name}.json").read_bytes()
    except OSError:
        return {}
    encoded = data[len(_checked(b"")) - 1 : -1]
    kept: dict[str, Any] = from_json(encoded) if encoded and data == _checked(encoded) else {}
    return kept


def write(folder: Path, name: str, content: dict[str, Any]) -> None:
    with suppress(OSError):
        (folder / INDEX).mkdir(exist_ok=True)
        path, data = folder / INDEX / f"{name}.json", _checked(to_json(content))
        write_atomic(path, data, durable=False, like=volume_path(folder, 1))


def read_records(folder: Path, kind: str, through: str) -> dict[str, Fields] | None:
    """The cached records of a kind, or None unless they were cached at the identity `through`."""
    kept = read(folder, kind)
    if (kept.get("format"), kept.get("through")) != (FORMAT, through):
        return None
    records: dict[str, Fields] = kept["records"]
    return records


def write_records(folder: Path, kind: str, through: str, records: Mapping[str, Fields]) -> None:
    write(folder, kind, {"format": FORMAT, "through": through, "records": records})


def _checked(encoded: bytes) -> bytes:
    return b'["%08x",%s]' % (zlib.crc32(encoded), encoded)
