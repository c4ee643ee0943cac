"""Falls, cold, fire and poison."""

import pytest


@pytest.mark.parametrize(("level", "left"), [("moderate", 22), ("grievous", 17)])
def test_a_fall(plain, level, left):
    plain(f"/injury fall {level} = 3 8").has(endurance=left)


def test_an_eye_on_an_injury_costs_all_endurance(plain):
    plain("/set dice own", "/injury fall grievous = 2 eye", "= 4").has(endurance=0, wounded=True)


def test_cold_goes_on_and_ends_in_dying(plain):
    assert "/injury cold severe" in plain("/injury cold = 5").next
    assert plain("/injury cold = eye").next[0] == "/rescue doubtful"


def test_a_deadly_accident(plain):
    assert "dies" in plain("/injury fire deadly = eye").text


def test_poison_bars_rest_until_the_rune(plain):
    assert "13 against 14, failure" in plain("/injury poison severe", "/cure = 9 4").text
    assert "tomorrow" in plain.refused("/cure")
    plain("/wait 1 = 6", "/rest short").has(endurance=19, poison="severe")
    plain("/wait 1 = rune").has(endurance=19, poison="none")


def test_the_nights_after_the_poison_are_rest(plain):
    plain("/injury poison", "/set dice own", "/wait 3", "= 6", "= rune").has(endurance=25)


def test_healing_ends_poison(plain):
    plain("/injury poison moderate", "/cure = 9 4 4").has(poison="none")


def test_orc_poison_comes_with_the_wound(armed):
    armed("/fight Goblin", "/hold = eye 1 1 1", "/roll protection = 1 1 1", "= 3")
    armed.has(poison="severe", wound_days=3)


@pytest.mark.parametrize(("had", "has"), [("moderate", "severe"), ("grievous", "grievous")])
def test_a_second_poison_leaves_the_worse_of_the_two(armed, had, has):
    armed.set(poison=had)("/fight Goblin", "/hold = eye 1 1 1", "/roll protection = 1 1 1", "= 3")
    armed.has(poison=has)


def test_a_second_poison_does_not_free_a_paralysed_hero(facing):
    table = facing("Hunter Spider").set(foes_spend="never")("/attack = 1 1 1", "= eye 1 1 1 1")
    table("/roll protection = 1 1 1", "= 3", "= 9", "/injury poison moderate")
    assert "cannot move" in table.has(poison="grievous").refused("/journey Fornost 4")


def test_a_paralysed_hero_must_wait(facing):
    table = facing("Hunter Spider").set(foes_spend="never")("/attack = 1 1 1", "= eye 1 1 1 1")
    table("/roll protection = 1 1 1", "= 3", "= 9")
    assert "cannot move" in table.refused("/journey Fornost 4")
    table("1", "= rune rune", "/journey Fornost 4")


def test_a_death_by_poison_cuts_an_attempt_of_many_days_short(plain):
    plain("/injury poison", "/endeavour 3 days 9", "/set dice own", "/roll craft = 9 6 6")
    plain("/roll = 1 1", "= 6", "/roll = 1 1", "= eye", "1", "= 1")
    assert "- [3 Astron]" in death(plain)
    plain.has(date="3 Astron 2965")
    assert "achieves" not in plain.annal


def death(table):
    return table.annal.splitlines()[-3]


def test_poison_on_a_march_kills_on_its_own_day_and_before_any_event(plain):
    plain("/injury poison", "/journey Fornost 12", "/set dice own", "/march = 9 6 6")
    plain("/roll = 1 1", "= 6").has(date="2 Astron 2965", endurance=19)
    plain("/roll = 1 1", "= eye", "1", "= 1").has(date="3 Astron 2965")
    assert "- [3 Astron]" in death(plain)
    assert "Fatigue" not in plain.journal


def test_a_march_takes_its_usual_days_when_the_poison_is_cured_on_the_way(plain):
    plain("/injury poison", "/journey Fornost 12", "/set dice own", "/march = 9 6 6")
    plain("/roll = 1 1", "= 6", "/roll = 10 5")
    assert "5 hexes on, 5 of 12: 6 Astron 2965" in plain.text
    plain.has(poison="none", endurance=25)


@pytest.mark.parametrize("line", ["/fellowship", "/fellowship yule"])
def test_poison_runs_its_course_before_a_rest_begins(plain, line):
    plain("/injury poison", "/set dice own", line, "/roll = 1 1", "= eye", "1", "= 1")
    plain.has(date="2 Astron 2965")
    assert "- [2 Astron]" in death(plain)
    assert "Yule" not in plain.annal


def test_the_days_of_a_poison_are_part_of_the_fellowship_phase(plain):
    plain("/injury poison", "/set dice own", "/fellowship", "/roll = 1 1", "= 6", "/roll = 10 5")
    plain.has(date="8 Astron 2965")("/onward", "/injury poison", "/onward", "/roll = 1 1", "= rune")
    plain.has(date="1 Thrimidge 2965", poison="none", endurance=25)
