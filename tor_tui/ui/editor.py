"""Writing in the player's own editor."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from textual.app import App, SuspendNotSupported

from tor_tui.core.errors import Refusal
from tor_tui.core.files import cause, read_text


def _command() -> list[str]:
    named = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip()
    named = named or "notepad" * (sys.platform == "win32")
    if not named:
        raise Refusal("No editor is named. Set EDITOR (to nano, say) before you start tor-tui.")
    try:
        words = shlex.split(named, posix=sys.platform != "win32")
    except ValueError as error:
        raise Refusal(f"The editor's name cannot be read: {named}") from error
    # On Windows the quotation marks are left on, and `code` is found only as `code.cmd`.
    program, *options = (word.strip('"') for word in words)
    return [shutil.which(program) or program, *options]


def _run(command: list[str]) -> str:
    """Returns what went wrong, since an exception would leave the app suspended."""
    try:
        status = subprocess.run(command, check=False).returncode
    except OSError as error:
        return f"{command[0]} could not be run: {cause(error)}."
    except KeyboardInterrupt:
        return f"{command[0]} was interrupted."
    return f"{command[0]} closed with an error." if status else ""


def edited(app: App[Any], text: str) -> str | None:
    """The text as the editor leaves it, or None if that is as it was, or empty."""
    command = _command()
    try:
        with TemporaryDirectory(prefix="tor-tui-") as folder:
            path = Path(folder, "passage.md")
            path.write_text(f"{text}\n", encoding="utf-8")
            try:
                with app.suspend():
                    trouble = _run([*command, str(path)])
            except SuspendNotSupported:
                trouble = _run([*command, str(path)])
            if trouble:
                raise Refusal(f"{trouble} Nothing was changed.")
            after = read_text(path).strip()
    except OSError as error:
        raise Refusal(f"The passage could not be handed to the editor: {cause(error)}.") from error
    return after if after and after != text.strip() else None
