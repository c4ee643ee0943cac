"""The full-screen app."""

from textual.app import App


def run(name: str | None) -> int:
    App[None]().run()
    return 0
