"""Classes that cost nothing until they are used.

A game declares hundreds of models and dataclasses, and a line uses a few dozen. Working them all
out at import would take longer than the rest of a launch together.
"""

import dataclasses
from abc import ABCMeta
from collections.abc import Callable
from functools import partial
from threading import RLock
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel

__all__ = ["LazyModelClass", "dataclass"]

# A fight's danger is reckoned on another thread, which may be the first to use a class.
_finishing = RLock()


class _Unfinished:
    """A class with `work` still to be done on it, when one of its `attributes` is first read."""

    def __init__(self, cls: type, work: Callable[[], object], *attributes: str) -> None:
        self.cls, self._work, self._attributes = cls, work, attributes
        self._begun = self._done = False
        for name in attributes:
            setattr(cls, name, _Tripwire(self, name))

    def finish(self) -> None:
        if self._done:
            return
        with _finishing:
            if self._begun:
                return
            self._begun = True
            self._work()
            for name in self._attributes:
                if isinstance(vars(self.cls)[name], _Tripwire):
                    delattr(self.cls, name)
            self._done = True


class _Tripwire:
    def __init__(self, unfinished: _Unfinished, name: str) -> None:
        self._unfinished, self._name = unfinished, name

    def __get__(self, instance: object, owner: type) -> Any:
        self._unfinished.finish()
        cls = self._unfinished.cls
        # The work itself may read the attribute, and is then given the one that is inherited.
        working = vars(cls).get(self._name) is self
        return getattr(super(cls, owner) if working else owner, self._name)


def _dataclass(cls: Any = None, /, **options: Any) -> Any:
    """`dataclasses.dataclass`, applied when an instance is first made or its fields are read."""
    if cls is None:
        return partial(_dataclass, **options)
    work = partial(dataclasses.dataclass, cls, **options)
    finish = _Unfinished(cls, work, "__dataclass_fields__").finish

    def new(kind: type, /, *_: object, **__: object) -> object:
        finish()
        return object.__new__(kind)

    cls.__new__ = new
    return cls


class _Declared(ABCMeta):
    """Comes after pydantic's metaclass, and hands it the class already declared for a new one."""

    def __new__(mcs, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> Any:
        cls, written = namespace.pop("__declared__")
        for key, value in namespace.items():
            if key not in written or written[key] is not value:
                setattr(cls, key, value)
        return cls


_PydanticClass: Any = type(BaseModel)
# One of these is read before a model is made, checked, described or put inside another.
_FIRST_READ = (
    "__pydantic_validator__",
    "__get_pydantic_core_schema__",
    "model_construct",
    "model_fields",
    "model_rebuild",
)


class _LazyModelClass(_PydanticClass, _Declared):  # type: ignore[misc]
    """Pydantic's `defer_build` puts off the validator. This puts off reading the fields too."""

    def __new__(mcs, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> Any:
        cls = ABCMeta.__new__(mcs, name, bases, namespace)

        def work() -> None:
            for base in bases:
                getattr(base, "model_fields", None)
            again = {**namespace, "__declared__": (cls, namespace)}
            _PydanticClass.__new__(
                mcs, name, bases, again, __pydantic_reset_parent_namespace__=False
            )

        _Unfinished(cls, work, *_FIRST_READ)
        return cls


if TYPE_CHECKING:
    from dataclasses import dataclass

    from pydantic._internal._model_construction import ModelMetaclass as LazyModelClass
else:
    dataclass, LazyModelClass = _dataclass, _LazyModelClass
