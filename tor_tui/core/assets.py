"""The data that ships with the program."""

import tomllib
from functools import cache
from pathlib import Path
from typing import TypeVar, cast

from tor_tui.core.model import Model

M = TypeVar("M", bound=Model)

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the data inside the package; a checkout keeps it alongside.
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent
ASSETS = _ROOT / "assets"
CAMPAIGNS = _ROOT / "campaigns"


def asset(name: str, model: type[M]) -> M:
    """Read `assets/NAME.toml`, once, checked by `model`."""
    return cast(M, _read(name, model))


@cache
def _read(name: str, model: type[Model]) -> Model:
    with (ASSETS / f"{name}.toml").open("rb") as file:
        return model.model_validate(tomllib.load(file))
