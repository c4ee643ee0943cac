"""Players of whole adventures. They skip the save and the view, which would be most of the time."""

import random

from tor_tui.adventures.bookmark import adventure, copy_in
from tor_tui.adventures.check.paths import Paths, backwards
from tor_tui.adventures.dry_run import new_campaign
from tor_tui.adventures.guards import open_choices
from tor_tui.campaign.rulebook import rulebook
from tor_tui.engine import driver
from tor_tui.engine.offers import offers
from tor_tui.engine.shapes import Rank


class Bot:
    def __init__(self, adventure, seed):
        self.ctx = new_campaign(adventure.game, rulebook(adventure.game))
        self.ctx.state.seed, self.chance = seed, random.Random(seed)
        copy_in(self.ctx, adventure)
        driver.settle(self.ctx)

    @property
    def mark(self):
        return adventure(self.ctx)

    @property
    def hero_is_gone(self):
        hero = self.ctx.state.hero
        return any(getattr(hero, field, False) for field in ("end", "ended", "dead"))

    def said(self, kind):
        return [entry for entry in self.ctx.entries if entry.kind == kind]

    def finish(self):
        """Play to the adventure's end or the hero's, and give the last passage's title."""
        for _ in range(3000):
            if not self.mark or self.hero_is_gone:
                return self.said("author")[-1].data["passage"]
            offered = offers(self.ctx)
            paths = [offer for offer in offered if offer.rank is Rank.PATH]
            driver.run(self.ctx, self.choose(paths) if offered[0] in paths else self.go(offered))
        raise AssertionError(f"stuck at {self.mark.passage}")

    def go(self, offered):
        return offered[0].line

    def choose(self, paths):
        return self.chance.choice(paths).line


class Steered(Bot):
    """Makes for one ending, with dice of its own that fall as it needs them to."""

    def __init__(self, adventure, seed, paths, onward, ending):
        super().__init__(adventure, seed)
        self.ctx.state.own_dice = self.winning = True
        self.paths, turned = paths, backwards(onward)
        self.distance = {standing: 0 for standing in onward if standing[0] == ending}
        waiting = list(self.distance)
        for standing in waiting:
            for before in turned.get(standing, ()):
                if before not in self.distance:
                    self.distance[before] = self.distance[standing] + 1
                    waiting.append(before)

    def choose(self, paths):
        flags = self.mark.flags
        choices = open_choices(self.ctx, self.mark)
        ways = [
            (self.distance[standing], self.chance.random(), offer.line, number == 0)
            for offer, choice in zip(paths, choices, strict=True)
            for number, link in enumerate(choice.links)
            if (standing := self.paths.arrive(link, flags)) in self.distance
        ]
        if not ways:
            # The way on is a choice that opens only on a later date.
            return "/wait 1"
        *_, line, self.winning = min(ways)
        self.leaving = self.mark.passage
        return line

    def go(self, offered):
        doing = [frame.doing for frame in self.ctx.state.stack if frame.doing]
        losing = not self.winning and self.mark.passage == self.leaving
        if losing and doing:
            return "/abandon"
        if not (dice := self.ctx.innermost and self.ctx.innermost.wait.dice):
            # No throw wins a hard council for a hero with no ranks in speech.
            line = next(offer.line for offer in offered if offer.line != "/concede")
            return f"{line} +2d" if "council" in doing and line.startswith("/roll") else line
        if dice.d6:
            # Sixes would go on adding dice for ever, and fives pass whatever is asked.
            return " ".join(["=", *["1" if losing else "5"] * dice.d6])
        # The Rune is the hero's best face and a foe's worst.
        six = "1" if losing or "fight" in doing else "6"
        return " ".join(["=", *["1" if losing else "rune"] * dice.feat, *[six] * dice.success])


def steered(adventure):
    """A bot for each ending, by the ending's title."""
    paths = Paths(adventure)
    onward = paths.explore()
    endings = [passage for passage in adventure.passages.values() if not passage.choices]
    return {p.title: Steered(adventure, n, paths, onward, p.id) for n, p in enumerate(endings)}
