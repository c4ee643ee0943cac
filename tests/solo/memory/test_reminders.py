import pytest

from tests.solo.memory.scripted import as_author
from tor_tui.world.calendar import moon


def test_a_reminder_speaks_once_and_is_dated_to_its_day(table):
    table("/remind 10 days: the ferry leaves", "/remind 2 weeks: rent", "/remind 3 days: never")
    assert not table("/unremind 3", "/wait 9").all("reminder")
    assert table("/wait 1").fact("reminder")["reminder"] == "the ferry leaves"
    assert "On 15 Astron 2965." in as_author(table, "/wait 10").text
    assert not table("/wait 10").all("reminder")


@pytest.mark.parametrize(
    ("game", "lines"),
    [("fast-play", ["/fellowship"]), ("strider", ["/journey Far Off 20", "/march = 10 6 6 6"])],
)
def test_a_reminder_on_a_march_or_in_a_rest_comes_before_the_later_days(begin, game, lines):
    table = begin(game=game)("/remind 2 days: rent", "/remind tomorrow: ferry")
    today = table.campaign.snapshot().state.day
    entries = [entry for line in lines for entry in table.campaign.submit(line).entries]
    timed = [(e.kind, e.day - today) for e in entries if e.kind in ("reminder", "time")]
    assert timed[:2] == [("reminder", 1), ("reminder", 2)] and timed[2][1] > 2


def test_a_reminder_that_the_calendar_is_set_past_speaks_at_once(table):
    assert "9 days ago" in table("/remind tomorrow: rent", "/set date 11 Astron 2965").text


def test_the_rest_of_a_wait_is_not_offered_once_its_day_has_gone(table):
    assert "/until 3 Astron 2965" in table("/remind tomorrow: rent", "/wait 2").next
    assert "/until 3 Astron 2965" not in table("/rest prolonged").next


def test_a_wait_stops_on_the_day_of_a_reminder_and_offers_the_rest(table):
    table("/remind 10 days: the ferry leaves", "/wait 30 safe")
    assert table.fact("time")["days"] == 10
    assert "ago" not in table.text
    (rest,) = (offer.line for offer in table.view.choices if offer.label.startswith("Wait on"))
    assert "20 days pass in safety" in table(rest).text
    assert not any(offer.label.startswith("Wait on") for offer in table.view.choices)


@pytest.mark.parametrize("phase", ["new", "full"])
def test_the_moons(table, phase):
    assert table(f"/remind {phase} moon: howl", f"/until the {phase} moon").fact("reminder")
    first = table.campaign.snapshot().state.day
    second = table(f"/until {phase} moon").campaign.snapshot().state.day
    assert moon(first) == moon(second) == phase
    assert second - first in (29, 30)


@pytest.mark.parametrize("rest", ["soon: x", "0 days: x", "10 days", "1 May 2000: x"])
def test_bad_lines_are_refused(table, rest):
    table.refused(f"/remind {rest}")
