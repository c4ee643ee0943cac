import dataclasses
import pkgutil
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from threading import Barrier
from typing import ClassVar

import pytest
from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

import tor_tui
from tor_tui.core.lazy import dataclass
from tor_tui.core.model import Model


def family():
    class Pony(Model):
        name: str

    class Rider(Model):
        kind: ClassVar[str] = "rider"

        hope: int = 3
        ponies: list[Pony] = []

        @model_validator(mode="after")
        def _hopeful(self):
            assert self.hope > 0
            return self

        def greet(self):
            return "Well met"

    class Ranger(Rider):
        model_config = ConfigDict(frozen=True)

        star: bool = True

        def greet(self):
            return f"{super().greet()}, friend"

    return Pony, Rider, Ranger


@pytest.mark.parametrize(
    "use",
    [
        lambda model: model(),
        lambda model: model.model_validate({}),
        lambda model: model.model_validate_json("{}"),
        lambda model: model.model_construct(),
        lambda model: model(**{name: f.default for name, f in model.model_fields.items()}),
    ],
)
def test_a_model_is_whole_however_it_is_first_used(use):
    pony, rider, ranger = family()
    assert "__pydantic_fields__" not in vars(ranger)
    made = use(ranger)
    assert made.model_dump() == {"hope": 3, "ponies": [], "star": True}
    assert (type(made), made.kind, made.greet()) == (ranger, "rider", "Well met, friend")
    assert rider(ponies=[{"name": "Bill"}]).ponies == [pony(name="Bill")]
    for wrong in ({"hope": 0}, {"hope": "much"}, {"ponies": [{}]}, {"sword": 1}):
        with pytest.raises(ValidationError):
            ranger(**wrong)
    with pytest.raises(ValidationError):
        made.hope = 1


def test_a_dataclass_is_whole_however_it_is_first_used():
    @dataclass(frozen=True)
    class Blow:
        damage: int
        notes: list[str] = dataclasses.field(default_factory=list)

    @dataclass(frozen=True)
    class Piercing(Blow):
        injury: int = 14

    class Round(Model):
        blow: Piercing

    assert "__init__" not in vars(Piercing)
    assert Round(blow={"damage": "4"}).blow == Piercing(4, [], 14)
    assert dataclasses.replace(Blow(3), damage=5) == Blow(5)
    with pytest.raises(dataclasses.FrozenInstanceError):
        Blow(3).damage = 4


def test_two_threads_may_both_be_the_first():
    def make(ready, model, value):
        ready.wait()
        return model().model_dump(), dataclasses.astuple(value(1))

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(2) as threads:
            for _ in range(30):
                value = dataclass(type("Value", (), {"__annotations__": {"n": int}}))
                given = Barrier(2), family()[2], value
                for made in [threads.submit(make, *given) for _ in range(2)]:
                    assert made.result() == ({"hope": 3, "ponies": [], "star": True}, (1,))
    finally:
        sys.setswitchinterval(interval)


def test_every_class_that_is_declared_can_be_finished():
    """A slip in one would otherwise wait for the line that first needs it."""
    for found in pkgutil.walk_packages(tor_tui.__path__, "tor_tui."):
        if not found.name.endswith("__main__"):
            for item in list(vars(import_module(found.name)).values()):
                if isinstance(item, type) and item.__module__ == found.name:
                    if issubclass(item, BaseModel):
                        assert item.model_rebuild() is not False
                    elif dataclasses.is_dataclass(item):
                        assert "__dataclass_params__" in dir(item)
