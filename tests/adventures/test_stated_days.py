"""Days that a shipped episode says are spent pass on the calendar."""

import re
from pathlib import Path

EPISODES = Path(__file__).parents[2] / "assets" / "episodes"
SPENT = re.compile(
    r"\b(?:It takes|It costs|You spend|You lose|You walk)(?: you)? "
    r"(?:a|the|two|three|four|five|six|nine|some) (?:more |whole )?(?:days?|weeks?|months?)\b"
)


def test_a_passage_that_spends_days_lets_them_pass():
    passages = [
        passage
        for file in EPISODES.rglob("*.md")
        for passage in re.split(r"(?m)^## ", file.read_text(encoding="utf-8"))
        if SPENT.search(passage)
    ]
    assert len(passages) > 20
    assert [passage.splitlines()[0] for passage in passages if "/wait" not in passage] == []


def test_the_week_of_warnings_passes_whether_or_not_it_is_in_time():
    text = (EPISODES / "sagas" / "grey-gloves" / "1-the-scheme.md").read_text(encoding="utf-8")
    choice = next(line for line in text.splitlines() if line.startswith("- Go round to them"))
    passages = {part.splitlines()[0].lower(): part for part in text.split("\n## ")}
    links = re.findall(r"\(#(.+?)\)", choice)
    assert ["/wait 7" in passages[link.replace("-", " ")] for link in links] == [True, True]
