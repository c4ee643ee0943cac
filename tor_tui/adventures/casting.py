"""Filling an episode's roles from the campaign's people, places and foes.

Only `introduce_cast` changes the campaign, so an offer that is ignored leaves no trace.
"""

from collections.abc import Collection, Iterable
from random import Random

from tor_tui.adventures.situation import Situation
from tor_tui.adventures.syntax.roles import Source, Wanted, fill, role_from, subject_of
from tor_tui.common.text import fold, name_key
from tor_tui.engine.records import Fields
from tor_tui.solo.memory.people.presence import can_be_at, in_play, is_free, note_seen
from tor_tui.solo.memory.people.strangers import folk_named, introduce, invent, natives_of
from tor_tui.solo.memory.people.unmet import reveal
from tor_tui.solo.memory.subjects import Subject
from tor_tui.solo.missions.foes import band_role, find_band
from tor_tui.solo.missions.places import nearest_places
from tor_tui.solo.missions.state import CompanionsQuery
from tor_tui.solo.moments import Role
from tor_tui.solo.state import SoloContext, status

# What a new person's role must carry until the person is made.
_NEW_PERSON = ("pronoun", "folk", "home", "wants", "note")


class Caster:
    """Fills one episode's roles. `absent` are the roles whose person need not be alive or here."""

    def __init__(
        self,
        situation: Situation,
        cast: dict[str, Role],
        rng: Random,
        refused: Collection[str] = (),
        absent: Collection[str] = (),
    ) -> None:
        self.situation, self.ctx, self.cast = situation, situation.ctx, cast
        self._rng, self._refused, self._absent = rng, refused, absent
        self._places = places_of_meeting(self.ctx, cast)

    def fill(self, wanted: Iterable[Wanted]) -> str:
        """Add the roles to `cast`. Returns the name of one that cannot be filled, if any."""
        for one in wanted:
            sources = list(one.sources)
            if all(source.kind == "words" for source in sources):
                self._rng.shuffle(sources)
            found = (self._find(one.role, source) for source in sources)
            if role := next(filter(None, found), None):
                self.cast[one.role] = role
            elif not one.optional:
                return one.role
        return ""

    def _find(self, name: str, source: Source) -> Role | None:
        match source.kind:
            case "words":
                return Role(name=fill(self.ctx, source.value, self.cast, capitals=False))
            case "band":
                at = self.cast["place"].name if "place" in self.cast else ""
                band = find_band(self.ctx, source.value, source.folk, self._rng, at=at)
                return band_role(band) if band else None
            case "named":
                return self._named(name, source)
            case "the patron":
                patron = self.situation.hero.patron
                key = self.situation.id_of(patron) if patron else ""
                if not patron or (key and not is_free(self.situation.subjects[key])):
                    return None
                return Role(name=patron, sort="person", id=key, tags=["elsewhere", "fixed"])
            case "the companion":
                present = sorted(self.ctx.announce(CompanionsQuery()).present)
                return self._any([key for key in present if self._is_alive(key)])
            case "the villain":
                if name in self.cast:
                    return self.cast[name]
                schemes = (one for one in self.situation.schemes if one.ending is None)
                villains = [one.villain for one in schemes if self._is_alive(one.villain)]
                return self._any(villains[:1], "elsewhere")
            case "a thread" | "a thing" | "a place":
                return self._any(self._subjects(source.kind.removeprefix("a ")))
            case "the place":
                return self._place(source.value)
            case "a settlement" | "a wild place" | "a haven":
                taken = {role.name for role in self.cast.values()}
                near = [p for p in nearest_places(self.ctx, source.kind) if p not in taken]
                return self._place(self._rng.choice(near[:3])) if near else None
        return self._person(source)

    def _is_alive(self, key: str) -> bool:
        return key in self.situation.people and is_free(self.situation.people[key])

    def _place(self, name: str) -> Role:
        return Role(name=name, sort="place", id=self.situation.id_of(name))

    def _subjects(self, sort: str) -> list[str]:
        return [
            key
            for key, fields in self.situation.subjects.items()
            if fields["sort"] == sort
            and not fields.get("closed")
            and fields.get("mark") != "mission"
            and fields["name"] != self.ctx.state.place
        ]

    def _any(self, keys: Iterable[str], *tags: str) -> Role | None:
        taken = {role.id for role in self.cast.values()}
        free = [key for key in keys if key not in taken and key not in self._refused]
        if not free:
            return None
        key = self._rng.choice(free)
        return role_from(key, self.situation.subjects[key], *tags)

    def _named(self, name: str, source: Source) -> Role | None:
        if not (key := self.situation.id_of(source.value)):
            parts = {"pronoun": source.pronoun, "folk": source.folk, "home": self._home(source)}
            return Role(name=source.value, sort="person", tags=_tags(source, "new"), parts=parts)
        fields = self.situation.subjects[key]
        if key in self._refused or fields["sort"] != "person":
            return None
        if name in self._absent:
            return role_from(key, fields, "elsewhere")
        return role_from(key, fields, *_tags(source)) if self._can_come(fields, source) else None

    def _home(self, source: Source) -> str:
        """The home that the source asks for. On the road, a resident has none."""
        if role := self.cast.get(source.home.strip("{}").lower()):
            return role.name
        is_here = source.kind == "a resident" and not status(self.ctx)
        return source.home or (self.ctx.state.place if is_here else "")

    def _can_come(self, person: Fields, source: Source) -> bool:
        if source.elsewhere:
            return is_free(person)
        return can_be_at(person, self._places, self.ctx.state.day)

    def _person(self, source: Source) -> Role | None:
        home = self._home(source)
        if source.kind != "a stranger":
            in_story, people = self._known(source, home), self.situation.people
            # Someone who lives here is likelier to be met than someone from afar.
            local = [key for key in in_story if people[key].get("home") in self._places]
            if role := self._any(local, *_tags(source)) or self._any(in_story, *_tags(source)):
                return role
            if source.kind in ("a friend", "a foe"):
                return None
        others = [role.name for role in self.cast.values()]
        while True:
            new = invent(
                self.ctx,
                self._rng,
                folk=source.folk,
                pronoun=source.pronoun,
                home=home,
                beside=others,
            )
            if self._suits(new.folk, source):
                parts = {key: getattr(new, key) for key in _NEW_PERSON}
                return Role(name=new.name, sort="person", tags=_tags(source, "new"), parts=parts)

    def _suits(self, folk: str, source: Source) -> bool:
        """Whether a person of this folk may fill the role.

        Generic roles are written for everyday people, so an Elf fits one only where Elves alone
        live.
        """
        is_everyday = source.kind in ("someone", "a stranger") and not (source.folk or source.home)
        if not is_everyday or folk_named(folk) != "Elf":
            return True
        natives = natives_of(self.ctx, "" if status(self.ctx) else self.ctx.state.place)
        return [one.words[0] for one in natives] == ["Elf"]

    def _known(self, source: Source, home: str) -> list[str]:
        """The people in play who could fill a role, going by all that is known of them."""
        people, state = self.situation.people, self.ctx.state
        marks = {"a friend": ("friend",), "a foe": ("foe",)}.get(source.kind, ("friend", None))
        found = {key: fields for key, fields in people.items() if fields.get("mark") in marks}
        if source.kind == "a resident" or home:
            found = {key: f for key, f in found.items() if home and f.get("home") == home}
        elif source.kind == "someone":
            # One who belongs to another place, and is no friend, has no reason to turn up here.
            nearby = (None, *self._places)
            found = {k: f for k, f in found.items() if f.get("mark") or f.get("home") in nearby}
        if source.pronoun:
            found = {key: f for key, f in found.items() if f.get("pronoun") == source.pronoun}
        if source.folk:
            folk = name_key(source.folk)
            found = {key: f for key, f in found.items() if name_key(f.get("folk", "")) == folk}
        own_parts = {hero.name for hero in state.heroes} | {self.situation.hero.patron}
        barred = {*self.ctx.announce(CompanionsQuery()).present, *self._refused}
        barred |= {scheme.villain for scheme in self.situation.schemes if not scheme.ending}
        for key in barred:
            found.pop(key, None)

        def could_fill(fields: Fields) -> bool:
            return (
                fields["name"] not in own_parts
                and not fields.get("unmet")
                and self._can_come(fields, source)
                and self._suits(fields.get("folk", ""), source)
            )

        return in_play(found, could_fill)


def _tags(source: Source, *others: str) -> list[str]:
    return [*others, "elsewhere"] if source.elsewhere else list(others)


def places_of_meeting(ctx: SoloContext, cast: dict[str, Role]) -> list[str]:
    """Where an episode's people are met: here, and at a mission's place."""
    here = [] if status(ctx) else [ctx.state.place]
    return [*here, cast["place"].name] if "place" in cast else here


def introduce_cast(ctx: SoloContext, cast: dict[str, Role]) -> None:
    """Add the cast's new people to the campaign, and record that those present were seen."""
    for role in cast.values():
        if role.sort != "person":
            continue
        if "new" in role.tags and not role.id:
            parts = {key: value for key, value in role.parts.items() if key in _NEW_PERSON}
            fields = {"id": "", "name": role.name, "sort": "person", "day": ctx.state.day}
            role.id = _id_by_name(ctx, role.name) or (
                introduce(ctx, Subject.model_validate(fields | parts | {"authored": True})).id
            )
        reveal(ctx, role.id)
        if "elsewhere" not in role.tags and (person := subject_of(ctx, role)):
            note_seen(ctx, person)


def _id_by_name(ctx: SoloContext, name: str) -> str:
    """The id of the person with this name, or "".

    The player may have made one while the episode was on offer.
    """
    wanted = fold(name)
    found = ctx.records.raw(Subject).items()
    return next((k for k, f in found if f["sort"] == "person" and f["name"].lower() == wanted), "")
