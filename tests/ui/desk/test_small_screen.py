async def test_an_adventure_has_the_whole_width_and_the_hero_one_line(begin, play):
    table = begin(adventure="A Penny a Name")("1")
    async with play(table) as player:
        player.sees("A woman comes out", "Then take a choice.", "Endurance 26/26")
        assert "STRENGTH" not in player.screen
        await player.say("/abandon", "/journey Far Off 9")
        player.sees("Hexes 0/9", "Endurance 26/26")
        assert "STRENGTH" not in player.screen


async def test_the_sheet_opens_on_the_skills(table, play):
    async with play(table) as player:
        await player.press("f2")
        player.sees("Endurance", "STRENGTH", "HEART", "WITS", "Riddle")
        assert "No mount" not in player.screen


async def test_the_climax_is_on_the_page_before_its_bookkeeping(begin, play):
    table = begin(adventure="A Penny a Name")
    while table.view.choices[0].label != "Take Col home":
        table("1")
    async with play(table, (100, 30)) as player:
        await player.say("1")
        player.sees("Nan says nothing at all", "the house.")


async def test_a_choice_turns_the_page_until_the_story_is_read(begin, play, tmp_path):
    file, long = tmp_path / "long.md", "\n\n".join(f"Paragraph {n}." for n in range(12))
    file.write_text(
        f"# Long\n\n## One\n\nGo.\n\n- [On](#two)\n\n## Two\n\n{long}\n\n- [Out](#end)\n\n"
        "## End\n\nThe last words.\n"
    )
    async with play(begin(adventure=str(file))) as player:
        await player.say("1", "1")
        player.sees("Paragraph 11.", "There was more to read", "1 Out")
        await player.say("1")
        player.sees("The last words.")


async def test_a_wide_screen_keeps_the_sheet_beside_an_adventure(begin, play):
    async with play(begin(adventure="A Penny a Name"), (120, 40)) as player:
        player.sees("STRENGTH")
        assert "Endurance 26/26" not in player.screen


async def test_a_round_shows_every_choice_and_three_foes(table, play):
    table("/fight 3 orc soldier", "/hold")
    async with play(table) as player:
        player.sees(
            *(offer.label for offer in table.view.choices if not offer.folded),
            "3. Orc Soldier ",
            "Hope ",
        )
        where = player.find("2 Forward")
        await player.hover("2 Forward")
        player.sees("+1d Forward")
        assert player.find("2 Forward") == where


async def test_the_guide_shows_every_price_whole_and_cuts_no_word(table, play):
    table.set(skill_points=40, adventure_points=30)("/fellowship", "/onward")
    async with play(table) as player:
        player.sees("8 Adventure points…", "12 Skill points: 42% → 69%", "The phase ends, and a…")


async def test_the_guide_passes_over_the_headings_of_its_groups(table, play):
    table.set(skill_points=12)
    table("/fellowship", "/onward")
    async with play(table) as player:
        player.sees("NEW RANKS")
        rank = table.view.choices[2].line.split()[1]
        before = table.sheet[rank]
        await player.press("down", "down", "enter")
        assert table.sheet[rank] == before + 1


async def test_the_guide_makes_room_for_news_and_says_when_they_are_cut(table, play):
    def tell(lines):
        story = "\n\n".join(f"Rumour {n}." for n in range(lines))
        table.campaign.transact("news", lambda ctx: ctx.tell(story, kind="author"))
        player.desk.panes.show(table.view, [next(iter(table.campaign.past.before()))])

    async with play(table("/fellowship")) as player:
        tell(4)
        await player.settle()
        player.sees("Rumour 0.", "Rumour 3.")
        assert "PgUp" not in player.screen
        tell(8)
        await player.settle()
        player.sees("Rumour 0.", "more lines: PgUp reads it all", table.view.choices[0].label)
        await player.press("pageup")
        player.sees("Rumour 0.", "Rumour 7.", "Esc returns")
        await player.press("escape")
        player.sees(table.view.choices[0].label)


async def test_space_on_an_empty_line_reads_on(begin, play):
    async with play(begin(adventure="A Penny a Name")) as player:
        player.sees("The pony at the gate", "Space reads on")
        await player.press("pageup")
        player.sees("more: Space")
        await player.press("space")
        player.sees("Space reads on")
        assert player.typed == ""


async def test_a_round_against_three_is_seen_whole(table, play):
    table("/fight close 3 orc soldier", "1")
    async with play(table) as player:
        await player.say("/attack open = 1 1 1 1")
        player.sees("at Orc Soldier 1)", "third Orc soldier", "3. Orc Soldier 12/12", "Load")
        assert "more: Space" not in player.screen
        await player.say("/abandon")
        assert "3. Orc Soldier 12/12" not in player.screen


async def test_spare_icons_are_one_choice_until_they_are_expanded(table, play):
    table("/scene", "/roll athletics = 10 6 6")
    async with play(table) as player:
        assert "Go quietly" not in player.screen
        await player.click("Spend 2 Success icons")
        await player.click("Go quietly")
        player.sees("without drawing eye", "Spend 1 Success icon")


async def test_coming_back_to_the_path_shows_the_passage_and_takes_a_number(begin, play):
    table = begin(adventure="A Penny a Name")("1", "/path leave", *["I walked about."] * 12)
    async with play(table) as player:
        await player.say("/path return")
        player.sees("A woman comes out")
        await player.say("1")
        player.sees("She is Nan Burdock")


async def test_a_wrong_number_gives_way_to_the_next(begin, play):
    async with play(begin(adventure="A Penny a Name")) as player:
        await player.say("18")
        assert player.typed == "18"
        await player.say("1")
        player.sees("A woman comes out")


async def test_a_crowded_fight_keeps_its_width_while_dice_wait_for_hope(begin, play):
    table = begin(game="first-edition", hero="beran")("/fight 3 orc soldier close", "/engage")
    async with play(table) as player:
        await player.say("/attack = 4 1 2 3")
        player.sees("⟨4⟩ [1] [2] [3]  Great axe", "Endurance 28/28")


async def test_lore_offers_are_not_grouped_with_undertakings(table, play):
    async with play(table("/fellowship", "/lore = 8 3"), (120, 50)) as player:
        assert player.find("OTHER WORDS")[1] < player.find("Instead: ")[1]
        assert player.find("Nothing more")[1] < player.find("OTHER WORDS")[1]


async def test_dice_that_wait_for_hope_leave_the_story_its_width(begin, play):
    async with play(begin(game="first-edition")) as player:
        await player.say("/roll search = 7 4")
        player.sees("⟨7⟩ [4]", "11 against 14", "Spend 1 Hope")
        assert "BODY" not in player.screen
        assert player.screen.count("⟨7⟩") == 1


async def test_foes_of_a_long_name_keep_their_numbers(begin, play):
    async with play(begin(game="first-edition")("/fight 2 Sheep-stealers")) as player:
        player.sees("… 1 ━", "… 2 ━")
