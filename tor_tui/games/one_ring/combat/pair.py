"""A second hero in a fight. The field is always seen as the acting hero sees it."""

from abc import ABC

from tor_tui.games.one_ring.combat.field import FELLOW, HERO, Field, Posture
from tor_tui.games.one_ring.company import acting_as, hand_back, hand_to, other, upon
from tor_tui.games.one_ring.state import Ring
from tor_tui.games.one_ring.wounds import Dying


def is_down(play: Ring, field: Field) -> bool:
    hero = play.state.hero
    return bool(field.down or hero.end) or not hero.endurance


def withdraw_the_fallen(play: Ring, field: Field) -> None:
    """While one hero stands, the fight goes on without the other."""
    for _ in range(2 * bool(field.fellow)):
        if field.beside and not field.out and is_down(play, field):
            field.out, field.seized_by = "fallen", None
            if not play.state.hero.end:
                text = f"{play.state.hero.name} is down, and out of the fight."
                play.tell(text, kind="fallen", mark="†", tone="dire")
        hand_to(play, field.fellow_hero)
    if field.out and field.beside:
        hand_to(play, field.fellow_hero)


class Pair(Field, ABC):
    either_at = ("eve", "volley", "round")

    # Who had the keyboard as the fight began, and who acts first in each round.
    opener: int = 0
    lead: int = 0

    def muster(self, play: Ring) -> None:
        self.opener = self.lead = self.hero = play.state.acting
        if (second := other(play)) is not None:
            self.fellow, self.fellow_hero = Posture(), second
            withdraw_the_fallen(play, self)

    def turned(self, play: Ring) -> None:
        if self.fellow is None or play.state.acting != self.fellow_hero:
            return
        self.hero, self.fellow_hero = self.fellow_hero, self.hero
        for name in Posture.model_fields:
            mine = getattr(self, name)
            setattr(self, name, getattr(self.fellow, name))
            setattr(self.fellow, name, mine)
        for foe in self.foes:
            foe.on = (
                {HERO: FELLOW, FELLOW: HERO}.get(foe.on, foe.on) if foe.on is not None else None
            )

    def keeps_turn(self, play: Ring) -> str | None:
        name = play.state.heroes[self.fellow_hero].name
        if not self.beside:
            return f"{name} is out of the fight."
        return f"{name} has acted already." if self.beside.had_turn else None

    def handed_over(self, play: Ring) -> None:
        self.lead = play.state.acting

    def pass_turn(self, play: Ring) -> bool:
        """Hand over to a hero who has yet to act. If there is none, begin the turns afresh."""
        self.had_turn = True
        if self.beside and not self.beside.had_turn:
            hand_to(play, self.fellow_hero)
            return True
        self.fresh_turns(play)
        return False

    def fresh_turns(self, play: Ring) -> None:
        for posture in self.postures:
            posture.had_turn = False
        if self.beside and (self.out or self.fellow_hero == self.lead):
            hand_to(play, self.fellow_hero)

    def share_lone_foe(self) -> None:
        """A foe that both heroes fight turns on each of them, round and round about."""
        if self.beside and self.beside.in_close and self.in_close and self.round > 1:
            theirs = [foe for foe in self.standing if foe.on in (HERO, FELLOW)]
            if len(theirs) == 1 and not any(posture.seized_by for posture in self.postures):
                theirs[0].on = FELLOW if theirs[0].on == HERO else HERO

    def disband(self, play: Ring) -> None:
        """See to whoever lay Dying while the other fought on."""
        if self.fellow is None:
            return
        for hero in play.state.present:
            with acting_as(play, hero):
                if self.down == "dying":
                    # Where the foes keep the field, the other hero cannot reach them.
                    play.queue(
                        upon(
                            play,
                            Dying(
                                told=True,
                                of_a_wound=True,
                                tried=["healing", "song"] * (bool(self.standing)),
                            ),
                            hero,
                        )
                    )
        hand_back(play, self.opener)
