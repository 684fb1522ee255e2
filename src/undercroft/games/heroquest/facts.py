"""A quest's events as the facts that a playtest counts."""

from collections import Counter
from collections.abc import Iterator

from undercroft.core.engine.events import Entry, Event
from undercroft.core.engine.facts import Facts, Key, Spot, Statistics, blow, side
from undercroft.core.screen.message import Term, listed
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest import nouns
from undercroft.games.heroquest.rules.quest import boards
from undercroft.games.heroquest.scene import shapes
from undercroft.games.heroquest.state import (
    HEROES_SIDE,
    MASTER_SIDE,
    Hidden,
    Known,
    State,
    Trap,
    Who,
)
from undercroft.games.heroquest.vocabulary import verbs
from undercroft.space.grid import Mask, Square, mask_of, squares_in

_COMMONEST = {  # and of no account
    *(ev.TurnBegan, ev.MovementRolled, ev.RoundBegan, ev.Searched, ev.MovementLost),
    *(ev.Glimpsed, ev.Revealed, ev.DoorOpened, ev.Told, ev.StatusGained, ev.StatusEnded),
}
_STRANDED = {"rock": "Shut in the rock", "abandoned": "Cut off and given up"}


def _spot(known: Known, square: Square) -> Spot:
    return known.board_number - 1, *known.board.grid.xy(square)


def _middle(known: Known, mask: Mask) -> Spot:
    x, y = shapes.middle(known.board, mask)
    return known.board_number - 1, int(x), int(y)


class _Watcher:
    def __init__(self, state: State) -> None:
        self._state = state
        self._facts = Facts()
        self._rooms = {each[0].board_number: _rooms(*each) for each in boards.every(state)}
        self._armed = self._traps()
        self._snares = dict(each for board in boards.every(state) for each in _snares(*board))
        self.needs_walks = bool(self._snares)
        self._trodden: dict[tuple[int, str], Key] = {}  # the snare that a hero has just crossed
        self._steps: dict[int, Counter[Square]] = {board: Counter() for board in self._rooms}
        self._attacker = self._spell = self._card = self._fixture = ""
        self._trap: Key = ("trap", "", None)
        self._blows: dict[str, list[Key]] = {}  # the last that each hero took

    def see(self, entry: Entry[Event]) -> None:
        if type(entry.event) in _COMMONEST:
            return
        facts = self._facts
        catalogue = self._state.known.catalogue
        match event := entry.event:
            case ev.Moved() if event.figure.is_hero:
                self._walked(event)
            case ev.Attacked():
                self._attacker = event.attacker.name
            case ev.SpellCast():
                spell = catalogue.spell(event.spell, event.caster.is_hero)
                self._spell = f"{spell.name} ({'spell' if spell.is_spell else 'power'})"
            case ev.ItemUsed():
                self._spell = f"{catalogue.item(event.item).name} (item)"
            case ev.CardDrawn():
                self._card = f"{catalogue.cards[event.card].name} (treasure card)"
                facts.gold += catalogue.cards[event.card].gold
            case ev.TerrainMet():
                self._fixture = f"{catalogue.terrain[event.kind].name} (terrain)"
            case ev.DoorTried():
                self._fixture = catalogue.doors[event.kind].name
            case ev.PieceUsed() | ev.PieceStruck():
                self._fixture = catalogue.furniture[event.kind].name
            case ev.TrapSprung():
                self._trap = self._sprung(event)
                facts.sprung[self._trap] += 1
            case ev.DisarmRolled(success=True) | ev.TerrainChanged(what="trap") | ev.Crossed():
                self._armed = self._traps()
            case ev.Wounded() if event.figure.is_hero:
                keys = self._blows[event.figure.id] = self._blow(event.figure, entry.rule)
                facts.hurt(keys, event.lost)
            case ev.Wounded():
                facts.hurt([side(MASTER_SIDE)], event.lost)
            case ev.Died() if event.figure.is_hero:
                last = self._blows.get(event.figure.id) if event.cause == "wounds" else None
                facts.deaths.update(last or self._blow(event.figure, entry.rule, event.cause))
            case ev.Died():
                facts.deaths[side(MASTER_SIDE)] += 1
            case ev.Took() | ev.Rewarded() if entry.rule != "HQ-END-3":  # not a dead friend's
                facts.gold += event.gold

    def close(self) -> Facts:
        for known, hidden in boards.every(self._state):
            board = known.board_number
            self._facts.traffic.update(
                {_spot(known, at): n for at, n in self._steps[board].items()}
            )
            unseen = [key for room, key in self._rooms[board].items() if not room & known.floor]
            self._facts.missed.update(dict.fromkeys([*unseen, *_unfound(known, hidden)], 1))
        return self._facts

    def _walked(self, event: ev.Moved) -> None:
        """A snare under a friend whom he passes strikes on the next free square."""
        known, squares = self._state.known, event.squares[1:]
        self._steps[known.board_number].update(squares)
        snares = [key for at in squares if (key := self._snares.get((known.board_number, at)))]
        self._trodden = {(known.round, event.figure.id): snares[-1]} if snares else {}

    def _where(self, who: Who) -> Square:
        hero = self._state.known.hero(who.id)
        return hero.at if hero else 0

    def _blow(self, who: Who, rule: str, death: str = "") -> list[Key]:
        at, known, trap = self._where(who), self._state.known, None
        if rule.startswith(("HQ-TRAP", "HQ-X-21")):
            trap = self._trap
        elif rule.startswith("HQ-QUEST"):
            trap = self._trodden.get((self._state.known.round, who.id))
        if trap:
            cause = trap[1]
        elif rule.startswith("HQ-FIGHT"):
            cause = self._attacker
        elif rule in ("HQ-X-18", "HQ-X-22"):
            cause = self._fixture or "Doors"
        elif rule.startswith("HQ-DECK"):
            cause = self._card
        elif rule.startswith("HQ-QUEST"):
            cause = "Other triggers" if self._snares else "Triggers"
        else:
            cause = _STRANDED.get(death) or self._spell or "Statuses"
        room = self._rooms[known.board_number].get(
            known.board.room_at(at), ("room", "The corridors", None)
        )
        keys = [*blow(HEROES_SIDE, who.name, cause, _spot(known, at)), room]
        return [*keys, trap] if trap else keys

    def _traps(self) -> list[Trap]:
        state = self._state
        return [Trap(t.kind, t.at) for t in (*state.hidden.traps, *state.known.traps)]

    def _sprung(self, event: ev.TrapSprung) -> Key:
        """It may not be under him: a chest's, or one that he failed to disarm."""
        at, before, self._armed = self._where(event.hero), self._armed, self._traps()
        gone = [t.at for t in before if t.kind == event.kind and t not in self._armed]
        name = self._state.known.catalogue.traps[event.kind].name
        return "trap", name, _spot(self._state.known, gone[0] if len(gone) == 1 else at)


def _snares(known: Known, hidden: Hidden) -> Iterator[tuple[tuple[int, Square], Key]]:
    """The squares of each trigger that hurts whoever steps there: a trap of the author's making."""
    for armed in hidden.triggers:
        trigger, board = armed.trigger, known.board_number
        if trigger.when == "step" and trigger.verb(verbs.Damage) is not None:
            name = f"Trigger {trigger.letter or f'#{armed.number}'}"
            name += f" of board {board}" * (board > 1 and not trigger.letter)
            squares = list(squares_in(armed.squares))
            yield from (((board, at), ("trap", name, _spot(known, squares[0]))) for at in squares)


def _unfound(known: Known, hidden: Hidden) -> Iterator[Key]:
    yield from (("secret", "Secret door", _spot(known, d.a)) for d in hidden.doors if d.secret)
    for pile in (treasure.pile for treasure in hidden.treasure):
        if goods := nouns.goods(known.catalogue, pile.gold, pile.items):
            yield "secret", f"Treasure: {goods}", _spot(known, pile.at)
    yield from (("secret", each.name, _spot(known, each.at)) for each in hidden.prisoners)
    for note in hidden.notes:
        if note.letter and note.when != "start":
            yield "secret", f"Note {note.letter}", _middle(known, note.squares)


def _rooms(known: Known, hidden: Hidden) -> dict[Mask, Key]:
    """Those of a board that the quest uses, each named for what is in it."""
    used = known.floor | mask_of(passage.at for passage in hidden.passages)
    for door in (*known.doors, *hidden.doors):
        used |= door.sides
    monsters = [*known.monsters, *(each.monster for each in hidden.lurkers)]
    found: dict[Mask, Key] = {}
    for room in (room for room in known.board.rooms.values() if room & used & ~hidden.rock):
        within = [monster for monster in monsters if room >> monster.at & 1]
        kinds = Counter(monster.name for monster in within if not monster.named)
        pieces = [p for p in (*known.pieces, *hidden.pieces) if p.footprint & room]
        things = [monster.name for monster in within if monster.named]
        things += [str(Term(name, "counted", count)) for name, count in kinds.items()]
        things += [f"the {piece.entry.name.lower()}" for piece in pieces]
        name = f"Room with {listed(things[:2])}" if things else "Empty room"
        found[room] = "room", name, _middle(known, room)
    return found


STATISTICS = Statistics(
    watch=_Watcher,
    endings={
        "goal": "goal met",
        "unmet": "the heroes left with the goal unmet",
        "dead": "every hero died",
        "failed": "the quest failed",
        "conceded": "given up",
    },
    figure="hero",
    damage="Body Points",
)
