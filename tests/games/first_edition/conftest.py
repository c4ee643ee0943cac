import pytest


@pytest.fixture
def hero(begin):
    """Begins a first-edition campaign with this hero."""
    return lambda key="lifstan", **fields: begin(game="first-edition", hero=key, **fields)


@pytest.fixture
def duel(hero):
    """A fight at its first round, in which the player throws every die."""

    def begin_duel(key, foes, *before):
        table = hero(key)(*before, f"/fight {foes} close", "/set dice own")
        return table("/engage")

    return begin_duel
