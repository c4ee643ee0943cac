"""What comes with a key that is set by hand, and what a hero's means allow."""


def test_a_culture_brings_its_figures_and_takes_away_the_last_ones(hero):
    table = hero("blank").set(culture="hobbit")
    table.has(endurance=21, max_endurance=21, hope=17, living="prosperous", home="Hobbiton")
    table.has(fellowship=4).set(culture="dwarf")
    table.has(max_endurance=33, max_hope=11, living="rich", home="Erebor", fellowship=3)


def test_a_figure_of_the_players_own_outlasts_a_culture(hero):
    table = hero("blank").set(max_hope=20, home="Bree", living="poor", culture="dwarf")
    table.has(max_hope=20, home="Bree", living="poor")


def test_a_calling_and_a_virtue_bring_their_traits(hero):
    table = hero("blank").set(calling="warden", virtues="Small Folk")
    table.has(specialities="Shadow-lore, Small").set(calling="wanderer", virtues="none")
    table.has(specialities="Folk-lore")


def test_a_mount_is_had_only_by_those_with_the_means(hero):
    table = hero("bride")
    assert "Frugal" in table.refused("/journey Dale pony")
    assert "Frugal" in table("/journey Afar 8").refused("/mount pony")
    assert "/mount pony" not in table.next
    table = hero("beran")
    assert "Beorn's House" in table.refused("/journey Afar 8 boat")
    assert "/mount pony" in table("/set place Beorn's House", "/journey Afar 8").next


def test_a_mount_is_had_at_a_settlement_and_stays_with_its_rider(hero):
    table = hero()("/set place Dol Guldur")
    assert "settlement" in table.refused("/journey Afar 8 pony")
    table("/set place Dale", "/journey Afar 8 pony", "/march", "/abandon", "/set place Dol Guldur")
    assert "/mount pony" in table("/journey Afar 8").next


def test_each_rank_of_standing_is_paid_for_in_one_phase(hero):
    table = hero().set(hoard=40)("/fellowship home", "/standing")
    assert "/standing" in table.next
    assert "36 Treasure" in table("/standing").has(standing=2, hoard=4).refused("/standing")
    table("/finish", "/set hoard 99", "/fellowship", "/idle")
    assert "another undertaking" in table.refused("/standing")


def test_years_end_takes_up_the_cold_months(hero):
    table = hero().set(date="1 Blotmath 2946")("/fellowship yule", "/finish")
    table.has(date="1 Rethe 2947", age=24).set(date="10 Afteryule 2948")
    table("/fellowship yule", "/finish").has(date="1 Rethe 2948", age=24)


def test_heart_and_virtues_keep_a_full_score_full_and_a_hurt_one_hurt(hero):
    table = hero("blank").set(heart=7).has(endurance=29, hope=15)
    table.set(hope=3, virtues="Resilience, Confidence").has(endurance=31, hope=3, max_hope=17)


def test_a_virtue_brings_its_first_lesson_unless_one_is_known(hero):
    table = hero("blank").set(virtues="Broken Spells").has(lessons="Spell of Doors")
    table.set(lessons="Spell of Warding", virtues="Broken Spells, Gifted")
    table.has(lessons="Spell of Warding")
