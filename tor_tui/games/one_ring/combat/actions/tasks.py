"""Combat tasks: what a main action can do besides attack."""

from collections.abc import Callable
from itertools import permutations
from typing import Annotated, Literal, NamedTuple

from tor_tui.common.errors import Refusal
from tor_tui.common.text import join_words
from tor_tui.engine.params import Name
from tor_tui.engine.procedure import Call, Done, Procedure, Step, continuation
from tor_tui.games.one_ring.combat import fell_abilities
from tor_tui.games.one_ring.combat.actions.attacks import AttackArgs, ground_modifiers, take_stance
from tor_tui.games.one_ring.combat.field import Field, Ground, Stance, field_of
from tor_tui.games.one_ring.hero.effects import Bonus, bonuses
from tor_tui.games.one_ring.rolls.modifiers import Options
from tor_tui.games.one_ring.rolls.pool import Result
from tor_tui.games.one_ring.rolls.procedure import Roll
from tor_tui.games.one_ring.state import RingContext
from tor_tui.games.one_ring.support import focus_tags, has_focus

_WON = "Advantage won"


def _intimidate(ctx: RingContext, field: Field, result: Result) -> str:
    cowed = []
    for foe in field.standing:
        effects = [
            p.effect
            for p in fell_abilities.use(
                ctx, field, foe, "threatened", {"magical"} if result.magical else set()
            )
        ]
        might = foe.stat.might + sum(effect.might for effect in effects)
        if (might <= result.score or result.icons > 1) and not any(e.rule for e in effects):
            foe.cowed = True
            cowed.append(foe.name)
            fell_abilities.use(ctx, field, foe, "cowed")
    return f"Weary for the next attack: {join_words(cowed)}." if cowed else "No foe is moved."


def _rally(ctx: RingContext, field: Field, result: Result) -> str:
    stances: list[Stance] = ["forward", "open", "defensive"]
    for posture in field.postures:
        posture.rallied, posture.rallied_in = stances[: result.score], field.round
    names = join_words(map(str.title, field.posture.rallied), "or")
    return f"Next round, attacks gain a die in {names}."


def _protect(ctx: RingContext, field: Field, result: Result) -> str:
    if field.partner_in_fight and field.partner_in_fight.in_close:
        field.partner_in_fight.guarded = result.score
        name = ctx.state.heroes[field.partner_hero].name
        return f"The next attack on {name} loses {result.score}d."
    ally = min(field.comrades.values(), key=lambda ally: ally.endurance)
    ally.guarded = result.score
    return f"The next attack on {ally.name} loses {result.score}d."


def _aim(ctx: RingContext, field: Field, result: Result) -> str:
    field.posture.aim = max(field.posture.aim, result.score)
    return f"The next ranged attack gains {field.posture.aim}d."


def _battle(ctx: RingContext, field: Field, result: Result) -> str:
    span = "the rest of the fight" if result.icons else "the next attack"
    if worst := min((g for g in field.ground if g.dice < 0), key=lambda g: g.dice, default=None):
        worst.eased = True
        if result.icons:
            field.ground.remove(worst)
        return f"{worst.name} is overcome for {span}."
    lasting = result.icons or any(g.name == _WON and not g.once for g in field.ground)
    others = [g for g in field.ground if g.name != _WON]
    field.ground = [*others, Ground(name=_WON, dice=1, once=not lasting)]
    return f"An advantage: +1d for {span}."


def _riddle(ctx: RingContext, field: Field, result: Result) -> str:
    dull = [foe for foe in field.standing if any(fell_abilities.known(foe, "riddled"))]
    foe = min(dull, key=lambda foe: (not foe.points, foe.number != field.posture.target))
    foe.drain(result.icons)
    fell_abilities.use(ctx, field, foe, "riddled")
    return f"{foe.name} is bewildered."


def _tear(ctx: RingContext, field: Field, result: Result) -> str:
    field.posture.webbed = False
    return "The web is torn away."


class Task(NamedTuple):
    name: str
    stance: Stance | None
    skills: tuple[str, ...]
    text: str
    effect: Callable[[RingContext, Field, Result], str]


TASKS = {
    "intimidate": Task(
        "Intimidate Foe", "forward", ("awe",), "Foes are Weary for their next attack", _intimidate
    ),
    "rally": Task("Rally Comrades", "open", ("enhearten",), "+1d next round, in Forward", _rally),
    "protect": Task(
        "Protect Companion",
        "defensive",
        ("athletics",),
        "The next attack on an ally loses dice",
        _protect,
    ),
    "prepare": Task("Prepare Shot", "rearward", ("scan",), "Dice for the next shot", _aim),
    "gain-ground": Task(
        "Gain Ground", "skirmish", ("athletics", "scan"), "Dice for the next shot or escape", _aim
    ),
    "battle": Task("Seek advantage", None, ("battle",), "Lift a complication, or win +1d", _battle),
    "riddle": Task("Riddle it", "forward", ("riddle",), "Drain a dull-witted foe's Hate", _riddle),
    "tear-free": Task("Tear free", None, ("athletics",), "Be rid of the web", _tear),
}


def task_unavailable(field: Field, key: str) -> str | None:
    if key == "protect" and not (
        field.comrades or (field.partner_in_fight and field.partner_in_fight.in_close)
    ):
        return "There is no ally to protect. /ally brings one in."
    if key == "riddle" and not any(
        any(fell_abilities.known(foe, "riddled")) for foe in field.standing
    ):
        return "No foe here is dull-witted enough to be riddled."
    return "No web holds the hero." if key == "tear-free" and not field.posture.webbed else None


def _names(ctx: RingContext) -> dict[str, str]:
    return {key: key for key in TASKS} | {task.name: key for key, task in TASKS.items()}


class TaskArgs(Options):
    task: Annotated[str, Name("TASK", _names)]
    skill: Literal["athletics", "scan"] | None = None
    stance: Stance | None = None


def task_roll(ctx: RingContext, field: Field, chore: TaskArgs) -> Roll:
    """Apply the task's stance to `field`, and return its roll."""
    task = TASKS[chore.task]
    if reason := task_unavailable(field, chore.task):
        raise Refusal(reason)
    if task.stance and chore.stance not in (None, task.stance):
        raise Refusal(f"{task.name} is done from {task.stance.title()}.")
    if chore.skill not in (None, *task.skills):
        raise Refusal(f"{task.name} is a roll of {task.skills[0].title()}.")
    arm = take_stance(ctx, field, AttackArgs(stance=task.stance or chore.stance))
    rolls = [
        Roll(
            ability=skill,
            purpose=task.name,
            kinds=["task", chore.task, f"holding {arm.name.lower()}", *field.kinds()],
            modifiers=ground_modifiers(field, attack=False),
        ).using(chore)
        for skill in ([chore.skill] if chore.skill else task.skills)
    ]
    return max(rolls, key=lambda roll: roll.odds(ctx))


def secondary_action_gift(ctx: RingContext, field: Field, roll: Roll) -> Bonus | None:
    """The gift that makes this task a secondary action, or None. A round allows one such action."""
    always = bonuses(ctx.state.hero, "secondary", roll.active_tags(ctx))
    if "protect" in roll.kinds and field.partner_in_fight and field.partner_in_fight.in_close:
        for one, focus in permutations((field.hero, field.partner_hero)):
            if has_focus(ctx, one, focus):
                heroes = ctx.state.heroes
                always += bonuses(heroes[one], "guards_focus", focus_tags(heroes[focus]))
    called = [gift for gift in roll.called(ctx) if gift.effect.stat == "secondary"]
    if called and field.posture.held:
        raise Refusal("This round has had its secondary action.")
    return None if field.posture.held else next(iter(called + always), None)


class TaskAttempt(Procedure):
    saved_as = "combat task"

    task: str
    roll: Roll

    def start(self, ctx: RingContext) -> Step:
        return Call(self.roll.model_copy(), self.rolled)

    @continuation("rolled")
    def rolled(self, ctx: RingContext, result: Result) -> Step:
        if result.success:
            text = TASKS[self.task].effect(ctx, field_of(ctx), result)
            ctx.tell(text, kind="task", mark="†", tone="good", data={"task": self.task})
        return Done(result)
