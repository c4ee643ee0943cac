import json
from zipfile import ZipFile

import pytest

from tests.adventures.world import install, silenced, story, travel
from tests.sites.steps import choice, first_choices, rouse, site_of, to_the_exits, visit
from tor_tui.cli import main
from tor_tui.solo.memory.subjects import subject_named


def world(table, capsys):
    table.campaign.close()
    capsys.readouterr()
    assert main(["show", table.campaign.folder.name, "--json"]) == 0
    table.reopen()
    return json.loads(capsys.readouterr().out)["world"]


def test_it_is_offered_in_the_wild_and_first_choices_lead_to_the_heart_and_out(wild):
    wild(choice(wild, "Explore"))
    assert wild.view.doing == ["site"]
    first_choices(wild, lambda: not visit(wild))
    site = site_of(wild)
    assert site.is_explored and site.asked and site.tenant.met
    assert subject_named(wild.campaign.snapshot(), site.tenant.name, "person").wants


def test_nothing_unseen_is_shown(orcs, capsys):
    site = site_of(orcs)
    assert world(orcs, capsys)["sites"] == [{"name": site.name, "seen": [site.areas[0].name]}]
    shown = orcs("/map").text + orcs.journal + str(orcs.view) + str(world(orcs, capsys))
    far = [area.name for at, area in enumerate(site.areas) if at not in site.known]
    assert [name for name in (*far, site.tenant.name) if name in shown] == []
    assert "no area" in orcs.refused(f"/go {site.areas[site.heart].name}")


def test_the_sidebar_draws_the_map_above_the_sheet(orcs):
    panel = orcs.view.panels[0]
    drawn = "".join(row.text for row in panel.rows[:-3])
    assert panel.title == site_of(orcs).name
    assert (drawn.count("@"), drawn.count("?")) == (1, len(site_of(orcs).areas[0].exits))


def test_a_return_has_other_words_and_undo_takes_a_move_back(orcs):
    before, first_told = orcs.next, orcs.journal
    to_the_exits(orcs(before[0]))("/go 1")
    assert story(orcs) and story(orcs)[0] not in first_told
    at = visit(orcs).came_from
    assert visit(orcs("/undo")).at == at


def test_time_and_darkness_bring_the_tenant(orcs):
    to_the_exits(orcs(orcs.next[0]))
    for number in range(12):
        if visit(orcs).playing:
            break
        orcs(f"/go {1 + number % 2}")
        first_choices(orcs, lambda: visit(orcs).playing or orcs.next[0].startswith("/go"))
    assert visit(orcs).playing == "meeting"


def test_a_parley_can_make_peace(orcs):
    rouse(orcs)
    orcs.set(dice="own")(choice(orcs, "someone sent you"))
    dice = orcs.view.awaiting
    orcs("=" + " rune" * dice.feat + " 6" * dice.success).set(dice="program")
    first_choices(orcs, lambda: not visit(orcs).playing)
    assert site_of(orcs).tenant.at_peace
    assert "Alarm" not in str(orcs.view.panels[0])


def test_a_site_left_in_mid_fight_is_as_it_should_be_a_year_later(orcs):
    to_the_exits(orcs(orcs.next[0]))
    rouse(orcs)(choice(orcs, "Go for the chief"))
    before = site_of(orcs)
    assert "middle of a fight" in orcs.reopen().refused("/go out")
    orcs("/abandon")
    assert not visit(orcs)
    orcs("/wait 365", f"/explore {before.name}")
    after = site_of(orcs)
    assert (orcs.view.doing, visit(orcs).at, visit(orcs).alarm) == (["site"], 0, 0)
    assert after.areas[1:] == before.areas[1:] and after.seen == before.seen
    assert after.tenant.name == before.tenant.name and after.tenant.is_threat
    first_choices(orcs, lambda: not visit(orcs))
    assert site_of(orcs).is_explored


def test_an_area_left_unfinished_waits_at_its_choices(wild):
    choices = [offer.label for offer in wild("/explore ruin").view.choices[:1]]
    assert wild.next[0].startswith("/choose")
    wild("/go out", "/explore")
    assert (story(wild), [offer.label for offer in wild.view.choices[:1]]) == ([], choices)


@pytest.fixture
def dens(home):
    den = "---\nwhen: area\nkind: den\nif: tenant is {0}\nagain: always\n---\n# {0}\n## A\nB.\n"
    install(home, "\n".join(map(den.format, ("Orcs", "Wolves"))))


def test_years_after_its_tenant_has_died_it_has_another(dens, orcs):
    old = site_of(rouse(orcs))
    orcs("/go out", f"/about {old.tenant.name}: fate dead", "/explore", "/go out")
    assert not site_of(orcs("/wait 300", "/explore", "/go out")).tenant.is_threat
    new = site_of(orcs("/wait 500", f"/explore {old.name}"))
    assert (new.tenant.kind, new.tenant.is_threat) == ("Wolves", True)
    changed = {a.part for a, b in zip(old.areas, new.areas, strict=True) if a.source != b.source}
    assert "den" in changed and not changed & {"entrance", "heart", "trace"}


def test_it_lies_on_the_map_and_a_journey_leaves_it(orcs):
    name = site_of(orcs).name
    assert not visit(travel(orcs, "Bree"))
    assert "lies at Fornost" in orcs.refused(f"/explore {name}")
    assert f"/explore {name}" in travel(orcs, name).next


@pytest.mark.parametrize("is_right", [True, False])
def test_the_fall_can_be_worked_out(orcs, is_right):
    first_choices(orcs, lambda: visit(orcs).playing == "reckoning")
    site = site_of(orcs)
    assert all(site.areas[at].clue in orcs.journal for at in site.seen)
    falls = ["war", "plague", "treachery", "hunger", "greed"]
    orcs(f"/choose {2 + (falls.index(site.fall) + (not is_right)) % len(falls)}")
    assert site_of(orcs).solved == is_right


def test_a_place_of_the_players_own(wild):
    wild("/explore The Old Mill blank", "/rename-area Yard", "/area Cellar", "/area Stair to loft")
    wild("/go cellar", "/link Stair to loft", "/area Race", "/go stair")
    assert "already an area" in wild.refused("/area cellar")
    assert "not yet joined" in wild.refused("/link Yard to Cellar")
    assert wild.next[:3] == ["/go Race", "/go Yard", "/go Cellar"]
    assert all(name in wild("/map").text for name in ("Yard", "Cellar", "Stair to loft"))


@pytest.mark.parametrize("suffix", ["html", "md", "epub"])
def test_the_book_draws_what_was_seen(wild, tmp_path, suffix):
    wild("/explore Mill blank", "/rename-area <Yard>", "/area Undercroft")
    wild.campaign.close()
    book = tmp_path / f"a.{suffix}"
    assert main(["export", wild.campaign.folder.name, str(book)]) == 0
    wild.reopen()
    text = (
        ZipFile(book).read("EPUB/site-1.svg") if suffix == "epub" else book.read_bytes()
    ).decode()
    drawn = text.rpartition("The Places Explored")[2]
    assert ("<Yard>" if suffix == "md" else "&lt;Yard&gt;") in drawn and "Undercroft" not in drawn


@pytest.fixture
def mission(begin):
    table = silenced(begin())("/quest", "/rewrite site a long barrow", "/accept")
    first_choices(table, lambda: "Go in" in table.view.choices[0].label)
    return table(table.next[0])


def test_a_mission_leads_into_its_site_and_goes_on_after_it(mission):
    assert (site_of(mission).name, site_of(mission).sort) == ("The Long Barrow", "barrow")
    first_choices(mission, lambda: not visit(mission))
    assert site_of(mission).is_explored and mission.next[0].startswith("/attempt")
    first_choices(mission, lambda: "/mission" not in str(mission.view.panels))


def test_proceed_passes_through_a_site(mission):
    for _ in range(6):
        if visit(mission):
            mission("/proceed")
    assert not visit(mission) and mission.next[0].startswith("/attempt")


def test_a_mission_waits_for_a_hero_who_rides_off_from_its_site(mission):
    place = mission.campaign.snapshot().state.place
    assert not visit(travel(mission, "Bree"))
    assert any(line.startswith("/attempt") for line in travel(mission, place).next)


def test_a_fight_inside_is_summed_up_as_in_the_site(orcs):
    orcs("/fight Footpad", "/foe 1 slain")
    assert f" in {site_of(orcs).in_sentence}" in orcs.fact("deed")["text"]
    assert "at Fornost" not in orcs.fact("deed")["text"]
