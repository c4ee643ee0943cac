"""The program as a process of its own, which can take liberties that a caller of `main` cannot."""

import gc
import sys
from types import ModuleType


def _without_plugins() -> None:
    """Pydantic would search every installed package for plugins, and show them all that is played.

    Its own switch for this comes only after an import that is a tenth of a launch.
    """
    loader = ModuleType("pydantic.plugin._loader")
    vars(loader)["get_plugins"] = tuple
    sys.modules[loader.__name__] = loader


def run() -> int:
    # Nearly all that a launch makes is kept, so collecting would only delay it.
    gc.set_threshold(200_000)
    _without_plugins()
    from tor_tui.cli import main

    try:
        return main()
    finally:
        # Python need not take apart what the system is about to take back.
        gc.freeze()


if __name__ == "__main__":
    sys.exit(run())
