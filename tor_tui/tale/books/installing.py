"""How to add the `pdf` extra. The program is not on PyPI, so its bare name would fetch another."""

import json
import shlex
import sys
from importlib import metadata
from pathlib import Path


def how_to_install() -> str:
    wanted = shlex.quote(_requirement())
    home = Path(sys.prefix)
    if (home / "pipx_metadata.json").exists():
        command = f"pipx install --force {wanted}"
    elif (home / "uv-receipt.toml").exists():
        command = f"uv tool install --force {wanted}"
    else:
        command = (
            f"{shlex.quote(sys.executable)} -m pip install {'-e ' * bool(_checkout())}{wanted}"
        )
    return f"A PDF needs typst, which comes with the `pdf` extra. Install it with: {command}"


def _checkout() -> Path | None:
    root = Path(__file__).resolve().parents[3]
    return root if (root / "pyproject.toml").is_file() else None


def _requirement() -> str:
    """The extra from where this copy came from, or else from a checkout in the working folder."""
    if root := _checkout():
        return f"{root}[pdf]"
    try:
        origin = json.loads(metadata.distribution("tor-tui").read_text("direct_url.json") or "")
    except (metadata.PackageNotFoundError, ValueError):
        return ".[pdf]"
    if vcs := origin.get("vcs_info"):
        return f"tor-tui[pdf] @ {vcs['vcs']}+{origin['url']}@{vcs['commit_id']}"
    return f"tor-tui[pdf] @ {origin['url']}"
