"""Files that carry a hash of their own text, so that a player's change to one is never lost.

The hash is written in the same step as the text, so a kill cannot make a file look changed.
"""

import re
from hashlib import sha256
from itertools import count
from pathlib import Path

from tor_tui.core.files import write_whole

_SEAL = re.compile(rb"\n<!-- tor-tui ([0-9a-f]{16}) -->\s*\Z")


def _hash(body: bytes) -> bytes:
    return sha256(body).hexdigest()[:16].encode()


def untouched(path: Path) -> bool:
    """Whether a file holds nothing of the player's own."""
    try:
        # Git may change line ends on another machine; that is no edit.
        data = path.read_bytes().replace(b"\r\n", b"\n")
    except FileNotFoundError:
        return True
    seal = _SEAL.search(data, max(len(data) - 200, 0))
    return not data.strip() or (seal is not None and seal[1] == _hash(data[: seal.start()]))


def write_sealed(path: Path, text: str) -> Path:
    """Write to `path`, or beside it if the player has changed that file. Returns where."""
    names = (path if n == 1 else path.with_stem(f"{path.stem}-{n}") for n in count(1))
    target = next(name for name in names if untouched(name))
    body = text.encode()
    target.parent.mkdir(exist_ok=True)
    write_whole(target, body + b"\n<!-- tor-tui " + _hash(body) + b" -->\n", durable=False)
    return target
