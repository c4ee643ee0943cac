"""A long rest that the year's end falls in, in every game."""

import pytest


def at(table, date):
    year = table.view.header[0].split()[-1]
    return table.set(date=f"{date} {year}"), int(year)


@pytest.mark.parametrize(
    ("game", "ending", "last_day"),
    [
        ("strider", ["/onward", "/onward"], "1 Rethe"),
        ("first-edition", ["/idle", "/finish"], "1 Rethe"),
        ("there-and-back-again", [], "2 Yule"),
        ("fast-play", [], "2 Yule"),
    ],
)
def test_a_rest_that_the_year_would_end_in_is_yule(begin, game, ending, last_day):
    table, year = at(begin(game=game), "25 Foreyule")
    # The reminder must not cut the rest short, as it would a wait.
    table("/remind 2 days: gifts", "/fellowship", *ending)
    assert table.view.header[0].endswith(f"{last_day} {year + 1}")
    assert len([deed for deed in table.all("deed") if str(year) in deed["text"]]) == 1


def test_a_rest_that_ends_with_the_year_is_not_yule(table):
    assert not at(table, "1 Foreyule")[0]("/fellowship").all("yule")


def test_a_rest_of_stated_length_leaves_yule_to_be_kept_but_cannot_skip_it(table):
    at(table, "28 Foreyule")[0]("/fellowship 7")
    assert not table.all("yule")
    assert "Yule" in table.refused("/stay 92")
    assert table("/onward", "/onward", "/fellowship yule").fact("yule")["year"] == 2965
    table("/undo", "/undo", "/undo", "/undo")
    assert table("/fellowship 92").fact("yule")["year"] == 2965
