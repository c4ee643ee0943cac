import pytest


@pytest.fixture
def start(begin):
    """A hero at Osgiliath whose every throw waits for stated dice."""
    return lambda hero="", **fields: begin(game="fast-play", hero=hero, **fields).set(dice="own")


@pytest.fixture
def hador(start):
    """Defence 11, Health 10, Courage 4; Armed Combat 7; longsword, shortbow, mail and shield."""
    return start()
