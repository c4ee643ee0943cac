"""Episodes at the moments of play."""

import pytest

from tests.adventures.world import install, silenced, story, travel, with_voice
from tor_tui.common import limits
from tor_tui.games import GAMES

DEBT = """
    ---
    when: arrival
    if: spared {robber}, in Bree-land, winter
    after: 60 days
    ---
    # A debt in the snow

    ## The yard
    {robber} is splitting logs. You let {robber.him} go {robber.where}, {robber.when}.

    > [!QUESTION]
    > What had you expected to become of {robber}?

    - [Greet {robber.first}](#paid)

    ## Paid
    ```do
    /regard {robber} as friend
    ```
"""


def episode(when, body="Something happens.\n\n- [Go on](#end)", title="The thing", **keys):
    front = "".join(f"{key.rstrip('_')}: {value}\n" for key, value in keys.items())
    end = "\n## End\nIt is over.\n" if "#end" in body else ""
    return f"---\nwhen: {when}\n{front}---\n# {title}\n\n## Start\n{body}\n{end}\n"


def spare(table):
    table.set(place="Combe")("/person Tom Ferny", "/about Tom Ferny: pronoun he")
    return table("/remember spared Tom Ferny").facts[-1]["id"]


def in_winter(table):
    return travel(table("/until safe 10 January"), "Bree")


@pytest.mark.parametrize("game", GAMES)
def test_a_robber_spared_in_spring_returns_in_winter_because_of_it(begin, pack, game):
    pack(DEBT)
    table = begin(game=game, date="6 April")
    deed = spare(table)
    assert "/episode" not in travel(table, "Archet").next
    assert in_winter(table).view.choices[0].label == "A debt in the snow"
    began = table("1").fact("episode")
    assert (began["name"], began["when"]) == ("A debt in the snow", "arrival")
    assert (began["cast"], began["because"]) == (["Tom Ferny"], deed)
    assert story(table) == ["Tom Ferny is splitting logs. You let him go at Combe, last spring."]
    assert table.view.doing == ["episode"]
    assert table.view.choices[0].label == "Greet Tom"
    assert "friend" in table("1", "/person Tom Ferny").text
    assert "/episode" not in travel(table, "Archet").next


def test_a_sequel_names_its_cause_without_the_authors_key(table, pack):
    pack(episode("arrival", "Fog.\n\n```do\n/remember lamp-moor Inga\n```", title="The moor"))
    pack(episode("arrival", title="The sequel", if_="lamp-moor {who}"), "sequel.md")
    journal = table("/episode The moor", "/episode The sequel").journal
    assert "2965: Ivorwen had dealings with Inga." in journal and "lamp moor" not in journal


@pytest.mark.parametrize("line", ["fate dead", "fate captive", "at Rivendell"])
def test_killed_or_kept_elsewhere_he_does_not(table, pack, line):
    pack(DEBT)
    spare(table)
    assert "/episode" not in in_winter(table(f"/about Tom Ferny: {line}")).next
    assert "“spared {robber}” does not hold" in table.refused("/episode A debt")


def test_a_refusal_gives_the_condition_that_does_not_hold(table, pack):
    pack(DEBT)
    spare(table)
    assert "“winter” does not hold" in table.refused("/episode a debt in the snow")


@pytest.mark.parametrize(("voice", "asks"), [("asks", True), ("tells", False)])
def test_only_a_writer_is_asked_the_question(table, pack, voice, asks):
    pack(DEBT)
    spare(with_voice(table, voice))
    assert ("What had you expected" in in_winter(table)("/episode").text) == asks


def test_a_silent_narrator_offers_nothing_but_answers_when_asked(table, pack):
    pack(DEBT)
    pack(episode("arrival", "The gate.", title="The gate"), "gate.md")
    spare(silenced(table))
    assert "/episode" not in in_winter(table).next
    assert not story(table)
    assert "splitting logs" in table("/episode").text


def test_an_offer_goes_by_with_prose_and_comes_back_with_undo(table, pack):
    pack(episode("arrival"))
    assert "/episode" in travel(table, "Combe")("/help").reopen().next
    assert "/episode" not in table("I go straight to bed.").next
    assert table("/undo").next[0] == "/episode"
    assert "/episode" not in travel(table, "Archet").next


def test_it_never_leads_inside_a_scene_that_the_player_opened(table, pack):
    pack(episode("arrival"))
    assert "/episode" in travel(table("/scene My own affair"), "Combe").next[1:]


def test_not_them_casts_an_offer_again_and_notes_why(table, pack):
    pack(
        episode(
            "arrival", "{guest} waves.\n\n- [Wave](#end)", cast="guest is a friend or a stranger"
        )
    )
    travel(table("/person Hador", "/regard Hador as friend"), "Combe")
    assert "Hador" in table.view.choices[0].detail
    table("/not-them He never leaves his mill")
    assert "/not-them" not in table.next
    assert "Hador" not in table("/episode").text
    assert "never leaves his mill" in table("/person Hador").text


def test_not_them_follows_the_episode_that_it_refers_to(table, pack):
    pack(episode("arrival", "{guest} waves.\n\n- [Wave](#end)", cast="guest is a friend"))
    travel(table("/person Hador", "/regard Hador as friend", "/scene My own affair"), "Combe")
    assert table.next.index("/not-them") == table.next.index("/episode") + 1 > 1


@pytest.mark.parametrize(
    ("word", "told", "cause"),
    [
        ("found", "Remembered · Ivorwen found Rafe and the", "found Rafe and the"),
        ("wick-lit", "This will be remembered · Rafe and the", "had dealings with Rafe at the"),
    ],
)
def test_a_memory_and_its_sequel_are_told_in_sentences(table, pack, word, told, cause):
    deed = f"It is done.\n\n```do\n/remember {word} Rafe, North Moors\n```"
    pack(episode("twist", deed) + episode("arrival", title="Sequel", if_=f"{word} {{who}}"))
    table("/person Rafe", "/place North Moors", "/episode The thing")
    assert table.fact("memory")["text"] == f"{told} North Moors"
    line = f"This follows from {table.sheet['date']}: Ivorwen {cause} North Moors."
    assert line in table("/episode Sequel").text


def test_a_written_fight_offers_nothing_about_its_survivors(table, pack):
    pack(episode("twist", "Two come.\n\n- [Fight](#end) `/fight Tom Ferny, Footpad`"))
    table("/about Tom Ferny: fights Footpad", "/episode The thing", "1")
    table("/foe 1 yields", "/foe 2 flees")
    assert "It is over." in table.text
    assert not [line for line in table.next if line.startswith(("/survivor", "/about"))]


def test_not_them_leaves_no_trace_of_an_episode_that_had_begun(table, pack):
    pack(episode("twist", "{guest} bursts in.", cast="guest is a friend or a stranger"))
    assert "Hador bursts in." in table("/person Hador", "/regard Hador as friend", "/twist").text
    assert "bursts in." in table("/not-them").text
    assert "Hador bursts" not in table.journal
    assert table.journal.count("bursts in.") == 1
    assert "None of your own" in table.refused("/not-them")


@pytest.mark.parametrize("game", GAMES)
def test_the_road_is_told_and_an_episode_on_it_holds_the_journey_back(begin, pack, game):
    pack(episode("road") + episode("road", "Rain, in {season}.", title="Weather", again="always"))
    table = begin(game=game).set(place="Bree")("/journey Rivendell")
    for _ in range(40):
        if table(table.next[0]).next[0] == "/episode":
            break
    assert "Rain, in " in table.journal
    assert table("/episode").reopen().view.doing == ["episode", "journey"]
    table.refused("/march")
    assert table("1").view.doing == ["journey"]
    assert table.next[0] == "/march"


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("line", "title"), [("/fellowship", "Rest"), ("/fellowship yule", "Yule")])
def test_a_rest_and_yule_bring_their_episodes(begin, pack, game, line, title):
    roll = "Try `/test song` [a](#end), [b](#end)"
    pack(episode("rest", f"- {roll}", "Rest") + episode("yule", f"- {roll}", "Yule"))
    table = begin(game=game)(line)
    assert table.view.choices[0].label == title
    doing = table.view.doing
    table("1", "1")
    while "episode" in table.view.doing:
        table("1")
    assert "It is over." in table.journal
    assert table.view.doing == doing


def test_a_patron_speaks_first_and_remembers_the_last_errand(table, pack):
    said = "`if first errand` Welcome.\n\n`if last errand failed` You again."
    pack(episode("audience", said, if_="asker is Gilraen", again="always"))
    assert table("/quest").text.startswith("Welcome.")
    assert not story(table("/quest"))
    assert story(table("/accept", "/forsake")("/quest")) == ["You again."]


def test_a_patron_does_not_greet_the_hero_before_the_errand_of_another(table, pack):
    keys = {"errand": "Search Combe", "at": "Combe", "from": "{host}", "cast": "host is Ned Hay"}
    plot = episode("mission", "```do\n/complete Done.\n```", "Search", **keys)
    pack(episode("audience", "Welcome.", again="always") + plot)
    assert not story(table("/quest"))
    table("/accept")
    assert "Ned Hay" in table.annal
    assert "to search Combe" in table.annal
    assert table.annal.count("Combe") == 1


def test_a_name_that_begins_with_an_article_has_a_capital_only_to_begin_a_sentence(table, pack):
    pack(episode("twist", "{man} waits. You pass {man}.", cast="man is The man in grey"))
    assert story(table("/twist")) == ["The man in grey waits. You pass the man in grey."]


def test_an_epilogue_is_made_of_the_heros_memories_and_the_heir_is_met(table, pack):
    ending = "`if loves {dear}` {dear} mourns.\n\n`if owes {lender}` {lender} is unpaid."
    pack(
        episode("epilogue", ending, "Last", if_="hero is dead")
        + episode("heir", "After {forebear}.")
    )
    table("/person Hador", "/remember loves Hador", "/wound = eye", "/rescue doubtful = 1")
    assert story(table) == ["Hador mourns."]
    assert story(table("1")) == ["After Ivorwen."]


def test_the_players_own_comes_first_and_then_the_most_specific(table, pack, shipped):
    twist = lambda name, **keys: episode("twist", name, name, **keys)  # noqa: E731
    (shipped / "a.md").write_text(twist("Shipped", if_="spring, in Bree, at a town"))
    pack(twist("Plain") + twist("Apt", if_="spring, in Bree-land") + twist("Not", unless="spring"))
    assert [story(table("/twist"))[0] for _ in range(3)] == ["Apt", "Plain", "Shipped"]
    assert "No twist fits" in table.refused("/twist")


def test_again_and_within_are_counted_in_days(table, pack):
    pack(episode("twist", "{x} again.", if_="owes {x}", again="2 weeks", within="30 days"))
    table("/person Hador", "/remember owes Hador", "/twist", "/wait 13")
    assert "for 1 day" in table.refused("/episode The thing")
    table("/wait 1", "/twist", "/wait 17").refused("/twist")


def test_no_telling_comes_again_until_all_have_come(table, pack):
    pack(episode("twist", "First.\n\nA\n\n`or` B\n\n`or` C\n\n`or` `if winter` D", again="always"))
    told = [story(table("/twist"))[0].removeprefix("First.\n\n") for _ in range(6)]
    assert sorted(told[:3]) == ["A", "B", "C"]
    assert told[3:] == told[:3]


def test_a_call_sees_the_cast_and_comes_back_well_or_ill(table, pack):
    caller = (
        "- `then` `/call trial` [a](#won), [b](#lost)\n## Won\nWon.\n## Lost\n`if behind` Lost."
    )
    trial = (
        "{guest} looks on.\n\n- [Give in](#end)\n- [Win](#win)\n## Win\n```do\n/outcome well\n```"
    )
    pack(
        episode("twist", caller, "Caller", cast="guest is Hador", again="always")
        + episode("call", trial, "Trial", kind="trial", again="always").replace(
            "It is over.", "```do\n/outcome ill\n```"
        )
    )
    assert story(table("/twist")) == ["Hador looks on."]
    assert story(table.reopen()("/choose 2")) == ["Won."]
    assert story(table("/twist")("/choose 1")) == ["Lost."]


def test_an_episode_that_calls_itself_stops_at_the_limit(table, pack):
    pack(episode("twist, call", "Again.\n```do\n/call The thing\n```", again="always"))
    assert len(story(table("/twist"))) == limits.CALL_DEPTH
    assert f"The limit is {limits.CALL_DEPTH} episodes" in table.text
    assert not table.view.doing


def test_a_loop_with_no_choice_in_it_is_ended(table, pack):
    pack(
        episode("twist", "```do\n/advantage\n/regard Bree as haven\n```\n- `then` [Round](#start)")
    )
    assert "passages with no choice between" in table("/place Bree", "/twist").text
    assert not table.view.doing


def test_a_faulty_episode_is_named_once_and_passed_over(table, pack):
    pack(
        episode("arival", title="Slip")
        + episode("twist", "- [Go](#nowhere)", "Broken", if_="spring")
    )
    pack(episode("twist", "Sound.", again="always"), "sound.md")
    (pack("x", "binary.md")).write_bytes(b"\0\xff\0" * 50)
    text = table("/twist").text
    assert "mine.md:2: There is no moment “arival”" in text
    assert "Broken link" in text
    assert story(table) == ["Sound."]
    assert "mine.md" not in table("/twist").text


def test_an_episode_plays_on_when_its_file_has_gone(table, pack):
    path = pack(episode("twist"))
    table("/twist")
    path.unlink()
    assert story(table.reopen()("1")) == ["It is over."]


def test_an_episode_may_send_the_hero_down_the_road(table, pack):
    pack(episode("twist", "Go.\n```do\n/travel Combe\n```\nThere, at {here}."))
    assert story(table("/twist")) == ["Go."]
    assert table.next[0] == "/journey Combe"
    assert story(travel(table, "Combe")) == ["There, at Combe."]


def test_a_lead_is_followed_up_at_its_place(table, pack):
    lead = episode("twist", "```do\n/lead Combe: Lights in the mill\n```", "Lead")
    there = "At {spot}.\n```do\n/close Lights in the mill\n```"
    pack(lead + episode("arrival", there, if_="heard-of {spot}, at {spot}"))
    assert "/journey Combe" in table("/twist").next
    assert not story(travel(table, "Archet"))
    assert story(travel(table, "Combe")) == ["At Combe."]
    assert table.fact("thread")["open"] is False


def test_a_secret_is_unread_until_it_is_revealed(table, pack):
    pack(episode("twist", "A well.\n\n> [!SECRET]\n> A key lies in it.\n\n- [Go](#end)"))
    assert "key" not in table("/twist").text + table.journal
    assert story(table("/reveal")) == ["A key lies in it."]
    table.refused("/reveal")


def test_a_name_stays_a_name_in_text_and_in_commands(table, pack):
    body = "{x} nods.\n```do\n/remember owes {x}\n/regard {x} as foe\n```"
    pack(episode("twist", body, cast="x is a friend"))
    table("/person Hob", "/person Hob, *the* Elder as friend", "/regard #2 as friend", "/twist")
    assert story(table) == [r"Hob, \*the\* Elder as friend nods."]
    assert not table.all("passed_over")
    assert [m["about"] for m in table.campaign.save.records("memory").values()] == [["2"]]


def test_no_episode_comes_while_a_written_adventure_leads(table, pack, hearth):
    pack(episode("arrival") + episode("arrival", "The gate.", "Gate"))
    assert "/episode" not in travel(table(f"/adventure {hearth}"), "Combe").next
    assert not story(table)


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("in Eriador, in Bree-land or The Shire, at a town, among folk, at a haven", True),
        ("in Wilderland", False),
        ("near Archet, border land, not winter, spring or autumn", True),
        ("near Rivendell", False),
        ("hero is a Ranger, hero is a Man, hero is alone, patron is Gilraen", True),
        ("hero is a Hobbit or wounded", False),
        ("hero is not weary, game is strider, from 2965, before 2966", True),
        ("missions 1", False),
        ("has the bell-clapper, pursuing Find the cow, owes Hador, owes anyone", True),
        ("has the crown", False),
        ("slew Hador or spared Hador", False),
        ("owes {x}, x is a person, x is a Dwarf, x is a man, x is Hador", True),
        ("owes {x}, x is a foe", False),
        ("any scheme, scheme Buy the road, step 0, before step 1, villain is Crake", True),
        ("scheme Buy the road, from step 1", False),
        ("scheme Buy the road foiled", False),
        ("rain or wind or mist or storm or heat or frost or snowfall or fair weather", True),
    ],
)
def test_a_condition(table, pack, condition, holds):
    pack(episode("twist", if_=condition))
    table("/keep the bell-clapper", "/thread Find the cow", "/remember owes Hador")
    table("/about Hador: folk Dwarf", "/about Hador: pronoun he", "/scheme Crake: Buy the road")
    assert table.campaign.submit("/episode The thing").ok == holds


PLOT = """
    ---
    when: mission
    errand: Bring back {widow}'s bell
    from: {widow}
    aim: fetch
    at: Weathertop
    site: a hut
    if: owes {widow}
    cast: foe is fair ruffians, thing is "a bell" or "a bell"
    ---
    # The bell
    Somebody has stolen it from {widow}.

    ## The landing
    She asks.
    ```do
    /travel {place}
    ```
    {site.the} holds {thing.the}, and {foe} {foe: keeps/keep} it.

    - Creep in `/test stealth` [done](#done), [failed](#lost)

    ## Done
    ```do
    /complete {hero} brings back {thing.the}.
    ```
    And home.

    ## Lost
    ```do
    /forsake
    ```
"""


def test_a_written_plot_brings_its_errand_and_ends_its_mission(table, pack):
    pack(PLOT)
    deed = table("/person Annis", "/remember owes Annis").facts[-1]["id"]
    assert "Annis · Bring back Annis's bell\n  Somebody has stolen it" in table("/quest").text
    assert table("/accept").fact("episode")["because"] == deed
    assert story(table) == ["She asks."]
    assert story(table.set(place="Weathertop"))[0].startswith("The hut holds the bell, and ")
    assert story(table("/proceed")) == ["And home."]
    assert "Ivorwen brings back the bell." in table.annal
    assert "bell" not in table("/quest").text


@pytest.mark.parametrize("line", ["/quest", "/rewrite site a barn", "/rethrow foe"])
def test_a_plot_gives_way_when_it_is_turned_down_or_changed(table, pack, line):
    pack(PLOT)
    table("/person Annis", "/remember owes Annis", "/quest", line, "/accept")
    assert table.fact("episode")["name"] == "A woven mission"


SAGA = (
    episode(
        "scheme",
        "```do\n/scheme {boss}: Buy the road; farms go; a toll; shut; every 30 days\n```",
        "It begins",
        cast="boss is Crake (he, elsewhere)",
    )
    + episode("sign", "A toll, for {villain}.", "Toll", if_="scheme Buy the road, step 2")
    + episode("doom", "It is {villain}'s road.", "Shut", if_="scheme Buy the road")
    + episode(
        "fall",
        "```do\n/scheme {heir}: Buy the road\n```",
        "The widow",
        if_="scheme Buy the road",
        cast="heir is Dorcas (she, elsewhere)",
    )
    + episode(
        "mission",
        "- [Face him](#won)\n## Won\n```do\n/close {scheme}\n/complete\n```",
        "The reckoning",
        errand="Stop {villain}",
        if_="scheme Buy the road, from step 1",
    )
)


def begin_saga(table, pack):
    pack(SAGA)
    return table("/accept Gilraen: An errand", "/complete")


def schemes(table):
    return list(table.campaign.save.records("scheme").values())


def test_a_written_scheme_left_alone_runs_to_its_doom_with_a_warning_at_each_step(table, pack):
    told = [
        begin_saga(table, pack)("/wait 31").text,
        table("/wait 31").text,
        table("/wait 31").text,
    ]
    assert "farms go" in told[0]
    assert "A toll, for Crake." in told[1]
    assert "It is Crake's road." in told[2]
    assert [scheme["ending"] for scheme in schemes(table)] == ["doom"]


def test_a_sign_that_was_kept_waiting_is_not_told_once_its_scheme_is_foiled(table, pack):
    begin_saga(table, pack)("/wait 31", "/quest", "/accept")
    assert "A toll" not in table("/wait 31").text
    assert [scheme["step"] for scheme in schemes(table)] == [2]
    assert "A toll" not in table("/attempt 1").text
    assert [scheme["ending"] for scheme in schemes(table)] == ["foiled"]


def test_one_that_is_fought_is_foiled_though_its_villain_has_a_successor(table, pack):
    begin_saga(table, pack)("/wait 31", "/about Crake: fate dead")
    assert "Stop Dorcas" in table("/quest").text
    table("/accept", "/attempt 1")
    assert [scheme["ending"] for scheme in schemes(table)] == ["foiled"]


@pytest.mark.parametrize("place", ["Thistle End", "Weathert"])
def test_the_road_to_a_place_off_the_map_asks_for_its_distance(table, home, place):
    install(
        home,
        "---\nwhen: twist\nif: burnt {farm}\n---\n# The far farm\n\n## Word\n"
        "```do\n/travel {farm}\n```\n\nIt is ashes.\n",
    )
    table(f"/place {place}", f"/remember burnt {place}", "/episode The far farm")
    assert f"/journey {place}" not in table.next
    assert f"/journey {place} " in [offer.line for offer in table.view.drafts]
    assert "give its hexes" in table.refused(f"/journey {place}")
