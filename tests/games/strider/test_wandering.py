import pytest

TROUBLE = [
    "/journey Fornost 9 dark hard",
    "/journey Weathertop 5 border road forced",
    "/roll awe hope",
    "/shadow 3 dread",
    "/shadow 2 misdeed",
    "/wound",
    "/abandon",
    "/set dice own",
    "/set dice program",
    "/eye 5",
    "/undo",
    "? likely Is it so?",
    "The road went on.",
]


@pytest.mark.parametrize("seed", range(4))
def test_every_offer_is_accepted_and_undo_is_exact(begin, seed):
    table = begin(seed=seed)
    for stretch in range(12):
        table.wander(seed * 100 + stretch, 12, TROUBLE)("A line to take back.")
        before = table.view, table.journal, table.annal
        table("/undo", "/undo", "/redo", "/redo").reopen()
        assert (table.view, table.journal, table.annal) == before
