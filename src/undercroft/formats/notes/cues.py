"""Monsters that lie dormant, cannot be harmed, or come later: what each waits for, as triggers."""

from collections.abc import Sequence

from msgspec.structs import asdict, replace

from undercroft.core.content.effects import CountFlag, SetFlag
from undercroft.formats.notes import foe_meanings as m
from undercroft.formats.notes.roles import Claim, Role
from undercroft.formats.notes.siting import Site
from undercroft.formats.notes.spots import Spot, steps
from undercroft.games.heroquest.scenario.schema import XY, Monster, Stats, Trigger
from undercroft.games.heroquest.vocabulary.ability import Ask
from undercroft.games.heroquest.vocabulary.conditions import Condition
from undercroft.games.heroquest.vocabulary.nature import NEVER
from undercroft.games.heroquest.vocabulary.quest_figures import AddMonster

_WOUNDED = (Condition(tally="wounds"),)  # an attack wakes any dormant monster


class Waiting:
    """Of one role's monsters, all on one board."""

    def __init__(
        self, role: Role, monsters: list[Monster], site: Site, places: Sequence[Spot]
    ) -> None:
        self._role, self._site, self._places = role, site, places
        self.monsters, self.triggers = monsters, list[Trigger]()
        x, y = monsters[0].at
        self._flag = f"monster-{x}-{y}"

    def settle(self, is_new: bool) -> None:
        """A monster that comes later leaves `monsters` for a trigger."""
        until = self._dormant()
        proof = self._unharmed(until)
        if until or proof:
            lasting = NEVER if proof == NEVER else until
            self.monsters = [
                replace(each, dormant_until=lasting, unharmed_until=proof) for each in self.monsters
            ]
        self._later(is_new)

    def _waits(self, to: str) -> list[tuple[Claim, m.Cue | None]]:
        return [(claim, fact.cue) for claim, fact in self._role.of(m.Waits) if fact.to == to]

    def _first(self, to: str) -> tuple[m.Cue, Trigger] | None:
        """The first cue that the map bears out. Any other is left to the table."""
        tried = [
            (claim, cue, cue and self._occasion(cue, claim.letter))
            for claim, cue in self._waits(to)
        ]
        found = next(((cue, it) for _, cue, it in tried if cue and it), None)
        for claim, cue, _ in tried:
            is_same = not cue or (found and cue.kind in ("", found[0].kind) and to == "appear")
            claim.is_met &= bool(found) and (bool(is_same) or cue == (found and found[0]))
        return found

    def _dormant(self) -> tuple[Condition, ...]:
        if not (found := self._first("wake")):
            return ()
        cue, trigger = found
        if cue.kind == "attacked" and len(self.monsters) == 1:
            return _WOUNDED
        if trigger.repeat:  # the first door to be opened is the way in
            self.triggers.append(replace(trigger, effects=(CountFlag(flag=self._flag),)))
            return (Condition(flag=self._flag, above=1),)
        self.triggers.append(replace(trigger, effects=(SetFlag(flag=self._flag),)))
        return (Condition(flag=self._flag),)

    def _unharmed(self, woken: tuple[Condition, ...]) -> tuple[Condition, ...]:
        waits, first, flag = self._waits("be-harmed"), self.monsters[0], f"{self._flag}-exposed"
        cues = [cue for _, cue in waits if cue]
        is_by_a_flag = bool(woken) and woken != _WOUNDED
        is_still = first.attack == 0 and (first.move == 0 or self._role.figure.is_statue)
        if not waits or (first.harmed_by and not cues):
            return ()
        if cues and cues[0].kind == "acts" and is_by_a_flag:
            squares = tuple(each.at for each in self.monsters)
            exposed = Trigger(
                when="turn-start", at=squares, figure=self._name, if_=woken, letter=first.letter
            )
            self.triggers.append(replace(exposed, effects=(SetFlag(flag=flag),)))
            return (Condition(flag=flag),)
        if is_by_a_flag and not any(cue.kind for cue in cues) and not cues:
            return woken
        if not cues and is_still and not self._bars_the_way():
            return NEVER
        found = self._first("be-harmed")
        if not found or found[0].kind == "attacked" or found[1].repeat:
            for claim, _ in waits:
                claim.is_met = False
            return ()
        self.triggers.append(replace(found[1], effects=(SetFlag(flag=flag),)))
        return (Condition(flag=flag),)

    def _later(self, is_new: bool) -> None:
        waits = self._waits("appear")
        if not is_new and all(not cue or cue.kind in ("enter", "open") for _, cue in waits):
            return  # it is only how those that are drawn come into view
        if not waits or any(each.abilities for each in self.monsters):
            for claim, _ in waits:
                claim.is_met = False
            return
        comers = tuple(added(each, each.at) for each in self.monsters)
        first, found = self.monsters[0], self._first("appear")
        if found and not found[1].repeat and found[0].kind != "attacked":
            self.triggers.append(replace(found[1], effects=comers))
            self.monsters = []
        elif is_new and (any(cue for _, cue in waits) or self._role.doubts("IF", "AFTER")):
            self._on_request(first, comers)

    def _on_request(self, first: Monster, comers: tuple[AddMonster, ...]) -> None:
        """Only the table can tell when it comes, so it is asked while a hero is there."""
        board = self._site.survey.board
        ask = Ask(
            text="Is it time for the monster of this room's note to appear?",
            yes=(*comers, SetFlag(flag=self._flag)),
        )
        self.triggers.append(
            Trigger(
                when="turn-start",
                at=board.points(board.vicinity(first.at)),
                if_=(Condition(flag=self._flag, not_=True),),
                repeat=True,
                effects=(ask,),
                letter=first.letter,
            )
        )
        self.monsters = []

    @property
    def _name(self) -> str:
        first = self.monsters[0]
        return first.name or first.species or self._site.quest.catalogue.monsters[first.kind].name

    def _occasion(self, cue: m.Cue, letter: str) -> Trigger | None:
        quest, board = self._site.quest, self._site.survey.board
        own = tuple(each.at for each in self.monsters)
        named = [
            it
            for it in self._places
            if it.letter == (cue.letter or letter) and it.site is self._site
        ]
        if cue.letter and not named:
            return None
        at = min((it.at for it in named), key=lambda it: steps(it, own[0]), default=own[0])
        room = board.area(at)
        squares: tuple[XY, ...] = ()
        match cue.kind:
            case "enter" | "search":
                squares = (at,)
            case "attacked":
                return Trigger(when="attacked", at=own, figure=self._name, letter=letter)
            case "trap":
                squares = tuple(trap.at for trap in quest.traps if board.mask(trap.at) & room)
            case "death":
                squares = tuple(
                    it.at for it in quest.monsters if board.mask(it.at) & room and it.at not in own
                )
            case "open":
                doors = [
                    door
                    for door in quest.doors
                    if board.mask(door.a, door.b) & room and not door.open
                ]
                if not cue.is_onward:
                    doors = [
                        it for it in doors if min(steps(at, it.a), steps(at, it.b)) <= 1
                    ] or doors
                if len(doors) > 1 if cue.is_onward else len(doors) == 1:
                    squares = tuple(side for door in doors for side in (door.a, door.b))
        if not squares or cue.kind in ("", "near", "acts"):
            return None
        return Trigger(when=cue.kind, at=squares, repeat=cue.is_onward, letter=letter)

    def _bars_the_way(self) -> bool:
        """Whether some room could no longer be reached, if they could never be got past."""
        survey = self._site.survey
        board, own = survey.board, survey.board.mask(*(each.at for each in self.monsters))
        rooms = survey.edges.flood(own, survey.floor) & board.all_rooms & ~own
        return bool(rooms & ~survey.edges.flood(rooms & -rooms, survey.floor & ~own))


def added(monster: Monster, at: XY | None) -> AddMonster:
    keys = asdict(monster)
    return AddMonster(at=at, **{key: keys[key] for key in Stats.__struct_fields__})
