import pytest


@pytest.fixture
def start(begin):
    return lambda hero="", **fields: begin(game="there-and-back-again", hero=hero, **fields)


@pytest.fixture
def forzo(start):
    """At Hobbiton, a Haven. Toughness 6, Fate 4; Foraging (scouting, shooting), Carousing."""
    return start()


@pytest.fixture
def fighter(start):
    """In the Wild with Toughness 5, Fighting, and no Fate to pause for."""
    return start("blank").set(fighting="yes", fate=0, max_fate=0, haven="no")
