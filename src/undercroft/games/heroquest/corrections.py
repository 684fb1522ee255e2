"""The host's corrections to a quest (HQ-HOST-1)."""

from math import dist

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Table
from undercroft.core.match import corrections as fix
from undercroft.core.match.corrections import Choice, Correctable, Corrected, Correction, Subject
from undercroft.core.screen.message import Text, say, say_count, written
from undercroft.core.screen.scene import Point
from undercroft.games.heroquest import adjustments, floor_corrections, nouns
from undercroft.games.heroquest.entries import Hireling, Item, ItemRef
from undercroft.games.heroquest.nouns import the
from undercroft.games.heroquest.rules import (
    figures,
    goals,
    hiring,
    looking,
    placing,
    turns,
    wounds,
)
from undercroft.games.heroquest.rules.quest import boards, map_effects
from undercroft.games.heroquest.scenario import spawning
from undercroft.games.heroquest.scenario.schema import Stats
from undercroft.games.heroquest.scene import names
from undercroft.games.heroquest.scene.shapes import middle, square_at
from undercroft.games.heroquest.state import (
    HEROES_SIDE,
    MASTER_SIDE,
    Door,
    Figure,
    Hero,
    Known,
    Monster,
    Pile,
    Secrets,
    State,
    View,
    take,
)
from undercroft.space.grid import Square

RULE = "HQ-HOST-1"
_SOUGHT = "goal:"  # before the id of an item that the quest says to bring back
_HIRED = "hired:"  # before a kind of hireling
_DOOR_WITHIN = 1.0  # squares from the point
_ENDINGS = {HEROES_SIDE: say("The heroes win"), MASTER_SIDE: say("The heroes lose")}
_WITHIN_A_SENTENCE = {HEROES_SIDE: say("the heroes win"), MASTER_SIDE: say("the heroes lose")}


class HeroQuestCorrector:
    def choices(self, view: View) -> Correctable:
        known = view.known
        shared = known.catalogue.shared
        gone = [hero for hero in known.heroes if hero.status != "in"]
        sought = [goal for goal in known.goals if goal.kind == "fetch" and goal.status == "open"]
        return Correctable(
            tuple(
                replace(_subject(f), changes=tuple(a.choice for a in adjustments.open_to(known, f)))
                for f in (*known.party, *known.prisoners, *known.monsters)
            ),
            (
                *(
                    Choice(h.id, say("Bring back {hero}", hero=the(h.who)), names.portrait(h))
                    for h in gone
                ),
                *(Choice(k.id, k.noun(), k.art or "master") for k in shared.monsters.values()),
                *(
                    Choice(_HIRED + k.id, k.noun(), k.art or "ally")
                    for k in shared.hirelings.values()
                    if _hirer(known, k)
                ),
                *floor_corrections.choices(known),
            ),
            (
                *(
                    Choice(_SOUGHT + g.target, say("Goal: {goal}", goal=g.text), "item-keepsake")
                    for g in sought
                ),
                *map(_choice, sorted(shared.items.values(), key=lambda item: item.name)),
            ),
            tuple(Choice(side, label) for side, label in _ENDINGS.items()),
        )

    def refusal(self, view: View, correction: Correction) -> Refusal | None:
        reason = self.choices(view).objection(correction) or _objection(view.known, correction)
        return Refusal(RULE, reason) if reason else None

    def apply(self, state: State, correction: Correction, table: Table) -> None:
        match correction:
            case fix.EndGame(winner):
                assert winner
                table.tell(RULE, Corrected(correction, thing=_WITHIN_A_SENTENCE[winner]))
                goals.call_off(state, table, winner)
                return
            case fix.OpenDoor():
                _open(state, table, correction)
            case fix.AddFigure(kind, at) if kind.startswith(floor_corrections.PREFIX):
                floor_corrections.apply(state, table, correction, _square(state.known, at))
            case fix.AddFigure():
                _add(state, table, correction)
            case _:
                figure = next(f for f in state.known.figures if f.id == correction.figure)
                _change(state, table, figure, correction)
        if state.known.phase == "play":
            turns.settle(state, table)


def _subject(figure: Figure) -> Subject:
    health = (figure.body, figures.full_body(figure))
    if not isinstance(figure, Hero) or figure.is_captive:
        return Subject(figure.id, written(figure.name), names.portrait(figure), health)
    items = tuple(dict.fromkeys(map(_choice, figure.items)))
    return Subject(
        figure.id, written(figure.name), names.portrait(figure), health, figure.gold, items
    )


def _choice(item: Item) -> Choice:
    return Choice(_SOUGHT * item.goal + item.id, item.noun(), names.item_art(item))


def _objection(known: Known, correction: Correction) -> Text | None:
    match correction:
        case fix.MoveFigure(at=at) | fix.AddFigure(at=at):
            if (square := square_at(known.board, at)) is None:
                return say("That is off the board.")
            if not (known.floor | known.rock) >> square & 1:
                return say("The heroes have not seen that square. Open the way to it first.")
            if (kind := getattr(correction, "kind", "")).startswith(floor_corrections.PREFIX):
                return floor_corrections.objection(known, kind, square)
            mover = known.figure(getattr(correction, "figure", ""))
            if known.occupied >> square & 1 and not (mover and mover.tail == square):
                return say("A figure stands there already.")
            if not known.open_floor >> square & 1:
                return say("That square is blocked.")
        case fix.OpenDoor(at) if not _door(known, at):
            return say("No shut door is known there.")
        case fix.RemoveFigure(figure) if _is_quarry(known, figure):
            return say(
                "The goal is to slay that monster, so it cannot just vanish. Slay it instead."
            )
        case fix.RemoveFigure(figure) | fix.SetHealth(figure, 0):
            if known.phase != "play" and not known.monster(figure):
                return say("Nobody can die before the quest begins.")
    return None


def _is_quarry(known: Known, figure: str) -> bool:
    monster = known.monster(figure)
    hunted = [goal.target for goal in known.goals if goal.kind == "slay" and goal.status == "open"]
    return bool(monster and monster.named and monster.name in hunted)


def _square(known: Known, at: Point) -> Square:
    square = square_at(known.board, at)
    assert square is not None
    return square


def _door(known: Known, at: Point) -> Door | None:
    def away(door: Door) -> float:
        return dist(at, middle(known.board, door.sides))

    near = [door for door in known.doors if not door.is_open and away(door) <= _DOOR_WITHIN]
    return min(near, key=away, default=None)


def _open(state: State, table: Table, correction: fix.OpenDoor) -> None:
    door = _door(state.known, correction.at)
    assert door
    map_effects.unbar(state, door)
    looking.swing(state, table, door, RULE, Corrected(correction))


def _hirer(known: Known, kind: Hireling) -> Hero | None:
    """The hero whose turn it is, if he has a place for one, or else the first who has."""
    heroes = (h for h in known.party if not h.is_captive and hiring.has_place_for(known, h, kind))
    return min(heroes, key=lambda hero: hero.id != known.playing, default=None)


def _add(state: State, table: Table, correction: fix.AddFigure) -> None:
    known = state.known
    square = _square(known, correction.at)
    kind = known.catalogue.hirelings.get(correction.kind.removeprefix(_HIRED))
    if kind and correction.kind.startswith(_HIRED) and (hirer := _hirer(known, kind)):
        hireling = hiring.enlist(known, hirer, kind, square)
        table.tell(RULE, Corrected(correction, kind.noun("a")))
        looking.look(state, table, hireling)
        return
    if not (hero := known.hero(correction.kind)):
        new = spawning.lurker(known.catalogue, Stats(kind=correction.kind), None, known.goals)
        new.monster.at = square
        placing.enlist(state, new.monster, new.secrets)
        table.tell(RULE, Corrected(correction, nouns.company(known.catalogue, [new.monster.who])))
        return
    for pile in take(known.piles, lambda pile: pile.goods_of == hero.name):
        figures.receive(hero, pile.gold, pile.items)
    hero.status, hero.at, hero.body = "in", square, figures.full_body(hero)
    table.tell(RULE, Corrected(correction, the(hero.who)))
    for goal in known.goals:
        if goal.kind == "escape" or (goal.kind == "rescue" and goal.target == hero.name):
            has_left = any(h.status == "left" and not h.is_captive for h in known.heroes)
            goals.mark(table, goal, "met" if goal.kind == "escape" and has_left else "open")
    looking.look(state, table, hero)


def _change(state: State, table: Table, figure: Figure, correction: Correction) -> None:
    known, name = state.known, the(figure.who)
    match correction:
        case fix.MoveFigure(at=at):
            figure.at = _square(known, at)
            if isinstance(figure, Monster):
                placing.fit(known, figure)
            table.tell(RULE, Corrected(correction, name))
            if isinstance(figure, Hero) and figure in known.party:
                looking.look(state, table, figure)
        case fix.SetHealth(health=health):
            figure.body = health
            table.tell(
                RULE,
                Corrected(
                    correction, name, say_count("{count} Body Point", "{count} Body Points", health)
                ),
            )
            if not health:
                _kill(state, table, figure)
        case fix.RemoveFigure() if isinstance(figure, Monster):
            _withdraw(state, figure)
            table.tell(RULE, Corrected(correction, name))
        case fix.RemoveFigure():
            table.tell(RULE, Corrected(correction, name))
            _kill(state, table, figure)
        case fix.Adjust(change=key):
            change = next(it for it in adjustments.open_to(known, figure) if it.choice.key == key)
            table.tell(RULE, Corrected(correction, name, change.choice.label))
            change.make(state, table)
        case fix.GiveGold(gold=gold) if isinstance(figure, Hero):
            figure.gold += gold
            table.tell(RULE, Corrected(correction, name))
        case fix.GiveItem(item=key) if isinstance(figure, Hero):
            ref = (
                _fetch(state, key.removeprefix(_SOUGHT))
                if key not in known.catalogue.items
                else ItemRef(key)
            )
            figures.receive(figure, 0, [ref])
            table.tell(RULE, Corrected(correction, name, nouns.some(known.catalogue.item(ref))))
        case fix.TakeItem(item=key) if isinstance(figure, Hero):
            item = next(item for item in figure.items if _choice(item).key == key)
            figures.part_with(figure, item)
            if item.goal:
                known.piles.append(Pile(id=known.number(), at=figure.at, items=[item.ref]))
            table.tell(RULE, Corrected(correction, name, nouns.some(item)))


def _withdraw(state: State, monster: Monster) -> None:
    """It leaves only the quest's own things, without which the quest could not be won."""
    known, carried = state.known, placing.withdraw(state, monster).items
    if needed := [item for item in carried if known.catalogue.item(item).is_of_the_quest]:
        known.piles.append(Pile(id=known.number(), at=monster.at, items=needed))


def _kill(state: State, table: Table, figure: Figure) -> None:
    known = state.known
    if isinstance(figure, Monster):
        wounds.slay(state, table, figure, RULE)
    elif isinstance(figure, Hero):
        if figure in known.prisoners:  # the dead are listed with the heroes, to be brought back
            known.prisoners.remove(figure)
            figure.seat = known.heroes[0].seat
            known.heroes.append(figure)
        wounds.die(known, table, figure, "wounds", RULE)


def _fetch(state: State, item: str) -> ItemRef:
    """Take what the quest seeks from wherever it is, so that there are never two."""
    sought = ItemRef(item, goal=True)
    for known, hidden in boards.every(state):
        holders: list[Pile | Secrets] = [
            *known.piles,
            *(treasure.pile for treasure in hidden.treasure),
            *hidden.secrets.values(),
            *(lurker.secrets for lurker in hidden.lurkers),
        ]
        for holder in holders:
            if sought in holder.items:
                holder.items.remove(sought)
                take(known.piles, lambda pile: not pile.gold and not pile.items)
                return sought
    return sought
