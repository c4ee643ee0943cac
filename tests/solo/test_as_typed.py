"""The fixed lines, as people really type them."""

import pytest


def test_the_eye_is_switched_off_and_on_by_its_own_name(plain):
    plain("/set eye 5", "/set eye off", "/roll awe = eye 1 1").has(eye_of_mordor=False, eye=5)
    plain("/set eye On", "/roll awe = eye 1 1").has(eye_of_mordor=True, eye=6)
    plain("/set eye 0").has(eye_of_mordor=True, eye=0)


def test_setting_the_weekday_goes_to_the_next_such_day(plain):
    plain("/set weekday Sterday").has(date="1 Astron 2965")
    plain("/set weekday friday").has(date="7 Astron 2965", weekday="Highday")
    plain("/set date 1 Lithe 2968", "/set weekday Mersday").has(date="5 Afterlithe 2968")


def test_a_number_may_be_followed_by_its_unit(plain):
    plain("/wait 3 days", "/wait 1 day safe").has(date="5 Astron 2965")
    assert plain("/journey Far Hill 5 hexes dark").has(land="dark").fact("journey")["hexes"] == 5


@pytest.mark.parametrize("asked", ["Likely, is he in?", "(likely) Is he in?", "likely: is he in?"])
def test_a_chance_may_be_set_off_by_punctuation(plain, asked):
    assert plain(f"? {asked} = 4").fact("telling")["answer"] == "yes"


def test_other_spellings(plain):
    assert "Resistance 9" in plain("/endeavor 9", "/abandon").text
    assert "3 Orc Soldiers" in plain("/fight 3x orc soldier").text


def test_an_annal_line_is_kept_though_no_scene_was_open(plain):
    assert "No scene is open" in plain.refused("/end")
    assert "Came to the ford." in plain("/end Came to the ford.").annal


def test_an_abandoned_phase_is_called_by_its_name(plain):
    assert "The Fellowship phase is abandoned." in plain("/fellowship", "/abandon").text


@pytest.mark.parametrize("typed", ["Find the ring", "Find the cwo"])
def test_a_similar_name_does_not_close_another_thread(plain, typed):
    assert "Did you mean Find the cow?" in plain("/thread Find the cow").refused(f"/close {typed}")
    assert plain("/close cow She was in the byre").fact("thread")["open"] is False


def test_a_safe_rest_is_a_night(plain):
    plain.set(fatigue=2)("/rest safe").has(date="2 Astron 2965", fatigue=1)


def test_a_phase_is_not_offered_again_until_a_week_has_gone(plain):
    assert "/fellowship" in plain.set(skill_points=9).next
    plain("/fellowship", "/undertake maps", "/onward")
    assert "/fellowship" not in plain.next + plain("/wait 6").next
    assert "/fellowship" in plain("/wait 1").next


def test_a_region_resolves_to_its_only_place_or_lists_its_places(plain):
    assert "Hobbiton" in plain.refused("/journey the Shire")
    assert "Dol Guldur" in plain.refused("/journey mirkwood")
    assert plain("/journey Old Forest").fact("journey")["via"][-1] == "Bombadil's House"


def test_a_search_for_a_new_name_finds_the_old_scenes_once_each(plain):
    plain("The stranger watched.", "/person The stranger", "/rename the stranger to Hador")
    found = plain("Hador, the stranger no more, spoke.")("/find hador").text
    assert found.count("no more, spoke.") == found.count("The stranger watched.") == 1
    assert found.index("spoke.") < found.index("watched.")


def test_faces_need_no_sign_while_dice_are_awaited(plain):
    assert plain("7 4 6").fact("prose")
    plain("/set dice own", "/roll awe")
    assert "needs 3 faces" in plain.refused("7")
    assert "3" in plain.refused("7 4")
    assert plain("7, 4, 5").fact("roll")["total"] == 16
    assert plain("/ask Is it so?", "Rune").fact("telling")["extreme"]


def test_own_dice_need_no_sign_for_a_throw_that_is_on_offer(plain):
    plain.set(travel=2)("/journey Camp 4")
    assert "needs 3 faces" in plain.refused("7 4")
    assert plain("/write 7 4 6").fact("prose")
    assert plain("7 4 6").fact("roll")["total"] == 17


def test_a_wide_space_that_indents_a_passage_is_kept(table):
    number = table("\u3000雨が降る。").facts[-1]["id"]
    assert "\n\u3000雨が降る。\n" in table.journal
    assert "\n\u3000雪が降る。\n" in table(f"/edit {number} \u3000雪が降る。").reopen().journal
    assert table("\u3000/note Mine.").facts[-1]["kind"] == "note"
