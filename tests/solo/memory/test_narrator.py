def test_it_asks_by_default_and_is_a_house_rule(table):
    table.has(narrator="asks").set(narrator="tells").has(narrator="tells")
    assert "/narrator" not in table.next
    assert "Say nothing" in table("/narrator").text


def test_a_journal_opens_silent_and_is_asked_once(begin, tmp_path):
    (path := tmp_path / "old.md").write_text("We came to Bree.\n", encoding="utf-8")
    table = begin(journal=str(path)).has(narrator="silent")
    assert "/narrator" in table.next
    assert "/narrator" not in table("/narrator").next
    assert "/narrator" in table("/undo").next
    table("/help", "Rain.", *["? Is it so?"] * 6)
    assert "/narrator" in table("/fight Footpad", "/undo").next
    assert "/narrator" not in table("/roll 2d6").next


def test_the_question_lapses_while_it_is_folded_behind_an_adventure(begin, tmp_path):
    (path := tmp_path / "old.md").write_text("We came to Bree.\n", encoding="utf-8")
    table = begin(journal=str(path))("/adventure a-penny-a-name")
    assert "/narrator" in table(*["? Is it so?"] * 6).next
    assert "/narrator" not in table("Rain.").next
