import asyncio
import inspect
from contextlib import asynccontextmanager

import pytest
from textual import events

from tor_tui.ui.app import TorApp


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    """Run `async def` tests, which Textual's Pilot needs."""
    test = pyfuncitem.obj
    if not inspect.iscoroutinefunction(test):
        return None
    asyncio.run(
        test(**{name: pyfuncitem.funcargs[name] for name in inspect.signature(test).parameters})
    )
    return True


class Player:
    """Someone at the keys, who knows only what the screen shows."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def desk(self):
        return self.app.desk

    @property
    def typed(self):
        return self.desk.composer.text

    @property
    def rows(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def screen(self):
        return "\n".join(self.rows)

    async def settle(self):
        """Let messages run their course: until the screen is drawn, and stays as it is."""
        seen = []
        while len(seen) < 3 or seen[-1] != seen[-2] or not seen[-1].strip():
            assert len(seen) < 200, "the screen never settles"
            await self.pilot.pause(0 if len(seen) < 3 else 0.01)
            seen.append(self.screen if self.app.screen_stack else "gone")

    async def press(self, *keys):
        """Keys arrive together, as they do from a quick typist over a slow line."""
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await self.settle()

    async def say(self, *lines):
        for line in lines:
            await self.press(*line, "enter")

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    def find(self, text):
        found = [(row.index(text), y) for y, row in enumerate(self.rows) if text in row]
        assert found, f"{text!r} is not on the screen:\n{self.screen}"
        return found[-1]

    async def click(self, text):
        await self.pilot.click(offset=self.find(text))
        await self.settle()

    async def hover(self, text):
        await self.pilot.hover(offset=self.find(text))
        await self.settle()

    def sees(self, *texts):
        for text in texts:
            self.find(text)


@pytest.fixture
def play():
    """`async with play(table) as player` opens the app on a table's campaign, or at the start."""

    @asynccontextmanager
    async def playing(table=None, size=(80, 24)):
        app = TorApp(table.campaign if table else None)
        async with app.run_test(size=size) as pilot:
            player = Player(pilot)
            await player.settle()
            yield player
        app.put_away()

    return playing
