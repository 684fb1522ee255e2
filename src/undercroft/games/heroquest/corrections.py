"""The host's corrections to a quest (HQ-HOST-1)."""

from math import dist

from msgspec.structs import replace

from undercroft.core.content.effects import Effect, described, walk
from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Table
from undercroft.core.files.problems import BadInput
from undercroft.core.match import corrections as fix
from undercroft.core.match.corrections import Choice, Correctable, Corrected, Correction, Subject
from undercroft.core.screen.message import Text, say, say_count, written
from undercroft.core.screen.scene import Point
from undercroft.games.heroquest import adjustments, note_deeds, nouns, steps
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
from undercroft.games.heroquest.rules.stand_ins import Rehearsal
from undercroft.games.heroquest.scenario import script
from undercroft.games.heroquest.scenario.checks import limits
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
from undercroft.games.heroquest.steps import Script
from undercroft.games.heroquest.vocabulary.ability import AnyEffect
from undercroft.games.heroquest.vocabulary.quest_figures import (
    AddAlly,
    AddMonster,
    Give,
    Leave,
    Pay,
    Take,
    Teleport,
)
from undercroft.games.heroquest.vocabulary.quest_map import Open
from undercroft.games.heroquest.vocabulary.quest_trigger import THE_HERO, of_the_hero
from undercroft.games.heroquest.vocabulary.verbs import Damage, Heal
from undercroft.space.grid import Square

RULE = "HQ-HOST-1"
_SOUGHT = "goal:"  # before the id of an item that the quest says to bring back
_HIRED = "hired:"  # before a kind of hireling
_DOOR_WITHIN = 1.0  # squares from the point
_PLAIN, _SEEN = (Pay, Give, Take, Damage, Heal), (*THE_HERO, steps.PARTY)
_MOST_POINTS = 20  # that a verb takes or gives at once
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
            ),
            (
                *(
                    Choice(_SOUGHT + g.target, say("Goal: {goal}", goal=g.text), "item-keepsake")
                    for g in sought
                ),
                *map(_choice, sorted(shared.items.values(), key=lambda item: item.name)),
            ),
            tuple(Choice(side, label) for side, label in _ENDINGS.items()),
            takes_steps=known.phase == "play",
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
            case fix.CarryOut():
                _carry_out(state, table, correction)
            case fix.CloseNote():
                _close(state, table, correction)
                return
            case fix.AddFigure():
                _add(state, table, correction)
            case _:
                figure = next(f for f in state.known.figures if f.id == correction.figure)
                _change(state, table, figure, correction)
        if state.known.phase == "play":
            turns.settle(state, table)


def _carry_out(state: State, table: Table, correction: fix.CarryOut) -> None:
    """A button that was pressed twice while an action was paused counts once."""
    known, noted = state.known, note_deeds.open_note(state, correction.note)
    if correction.offer is not None:
        if not noted or correction.offer in noted.taken:
            return
        noted.taken.append(correction.offer)
    given = steps.read(correction.steps)
    if correction.figure == steps.PARTY:
        given = replace(given, effects=steps.aimed(given.effects, steps.PARTY))
    figure = known.figure(correction.figure or (noted.hero if noted else "")) or _hero(known)
    # The verbs tell what the heroes see of the rest.
    is_plain = not given.things and not (noted and noted.note.secret)
    is_plain &= all(isinstance(each, _PLAIN) and each.on in _SEEN for each in given.effects)
    said = (
        of_the_hero(described(given.effects, known.catalogue), the(figure.who)) if is_plain else ""
    )
    table.tell(RULE, Corrected(correction, thing=said))
    note_deeds.record(state, noted, given, figure)
    steps.carry_out(state, table, given, _hero(known, figure), [figure])


def _close(state: State, table: Table, correction: fix.CloseNote) -> None:
    if noted := note_deeds.open_note(state, correction.note):
        noted.status, letter = "kept" if correction.keep else "done", noted.note.letter
        name = say("note {letter}", letter=letter) if letter else say("the note")
        table.tell(RULE, Corrected(correction, thing="" if noted.note.secret else name))


def _hero(known: Known, figure: Figure | None = None) -> Hero:
    """That one; or, as for a trigger that nobody has set off, the one playing or the first."""
    if isinstance(figure, Hero):
        return figure
    heroes = (each for each in known.heroes if not each.is_captive)
    return min(heroes, key=lambda each: (each.status != "in", each.id != known.playing))


def _count(state: State, effect: AnyEffect, figure: Figure | None = None) -> None:
    """As done for the note in hand, if there is one."""
    note_deeds.record(state, note_deeds.open_note(state), Script(effects=(effect,)), figure)


def _do(state: State, table: Table, effect: AnyEffect, figure: Figure | None = None) -> None:
    _count(state, effect, figure)
    hero = _hero(state.known, figure)
    steps.carry_out(state, table, Script(effects=(effect,)), hero, [figure or hero])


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
            mover = known.figure(getattr(correction, "figure", ""))
            if known.occupied >> square & 1 and not (mover and mover.tail == square):
                return say("A figure stands there already.")
            if not known.open_floor >> square & 1:
                return say("That square is blocked.")
        case fix.CarryOut():
            return _fault(known, correction)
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


def _fault(known: Known, correction: fix.CarryOut) -> Text | None:
    if correction.figure not in ("", steps.PARTY) and not known.figure(correction.figure):
        return say("That figure is not on the board.")
    try:
        given = steps.read(correction.steps)
        if not limits.is_on_the_board(known.board.grid, given):
            return say("That is off the board.")
        steps.check(known.catalogue, given)
    except BadInput as error:
        return error.message
    arrivals = (each for each in walk(given.effects) if isinstance(each, AddMonster | Teleport))
    if any(known.board.mask(*script.squares_of(each)) & known.rock for each in arrivals):
        return say("That square is blocked.")
    return None if given.effects else say("Add a step first.")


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
    _count(state, Open(at=tuple(state.known.board.points(door.sides))))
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
        _count(state, AddAlly(name=kind.name, hireling=kind.id, at=known.board.grid.xy(square)))
        hireling = hiring.enlist(known, hirer, kind, square)
        table.tell(RULE, Corrected(correction, kind.noun("a")))
        looking.look(state, table, hireling)
        return
    if not (hero := known.hero(correction.kind)):
        _do(state, Rehearsal(), AddMonster(kind=correction.kind, at=known.board.grid.xy(square)))
        table.tell(RULE, Corrected(correction, known.catalogue.noun(correction.kind, "a")))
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
            _count(state, Teleport(to=known.board.grid.xy(figure.at)), figure)
            if isinstance(figure, Monster):
                placing.fit(known, figure)
            table.tell(RULE, Corrected(correction, name))
            if isinstance(figure, Hero) and figure in known.party:
                looking.look(state, table, figure)
        case fix.SetHealth(health=health):
            points = min(abs(health - figure.body), _MOST_POINTS)
            _count(state, (Heal if health > figure.body else Damage)(amount=points), figure)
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
            _count(state, Leave(), figure)
            _withdraw(state, figure)
            table.tell(RULE, Corrected(correction, name))
        case fix.RemoveFigure():
            table.tell(RULE, Corrected(correction, name))
            _kill(state, table, figure)
        case fix.Adjust(change=key):
            change = next(it for it in adjustments.open_to(known, figure) if it.choice.key == key)
            table.tell(RULE, Corrected(correction, name, change.choice.label))
            if isinstance(change.make, Effect):
                _do(state, table, change.make, figure)
            else:
                change.make(state, table)
        case fix.GiveGold(gold=gold) if isinstance(figure, Hero):
            _do(state, Rehearsal(), Pay(amount=gold), figure)
            table.tell(RULE, Corrected(correction, name))
        case fix.GiveItem(item=key) if isinstance(figure, Hero):
            ref = (
                _fetch(state, key.removeprefix(_SOUGHT))
                if key not in known.catalogue.items
                else ItemRef(key)
            )
            _count(state, Give(item=ref.id), figure)
            figures.receive(figure, 0, [ref])
            table.tell(RULE, Corrected(correction, name, nouns.some(known.catalogue.item(ref))))
        case fix.TakeItem(item=key) if isinstance(figure, Hero):
            item = next(item for item in figure.items if _choice(item).key == key)
            if item.id in known.catalogue.items:
                _count(state, Take(item=item.id), figure)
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
