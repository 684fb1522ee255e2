"""What a quest's verbs do to figures (HQ-QUEST-5)."""

from collections.abc import Sequence

from msgspec.structs import replace

from undercroft.core.content.effects import Effect
from undercroft.core.content.statuses import Lasts
from undercroft.core.engine.table import Table
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.board import XY
from undercroft.games.heroquest.entries import ItemRef
from undercroft.games.heroquest.rules import deck, figures, goals, looking, placing
from undercroft.games.heroquest.rules.quest import captives, due_triggers, gear
from undercroft.games.heroquest.scenario import spawning
from undercroft.games.heroquest.state import Figure, Hero, Lurker, Monster, Secrets, State
from undercroft.games.heroquest.vocabulary.quest_figures import AddMonster, Ally, Leave, Teleport
from undercroft.games.heroquest.vocabulary.quest_profile import SetProfile
from undercroft.games.heroquest.vocabulary.verbs import Damage
from undercroft.space.grid import Square, first_in

MOST_UNSEEN = 500  # monsters; past this, a trigger that repeats adds no more


def dismiss(state: State, table: Table, monster: Monster, rule: str) -> Lurker:
    """It is gone, not slain."""
    lurker = Lurker(monster, placing.withdraw(state, monster))
    table.tell(rule, ev.Vanished(monster.who))
    return lurker


def _set_profile(monster: Monster, profile: SetProfile) -> None:
    """It keeps its wounds, but not to the death."""
    if profile.name.strip():
        monster.name, monster.named = profile.name, True
    if profile.body:
        monster.body = max(1, monster.body + profile.body - monster.base_body)
        monster.base_body = profile.body
    numbers = {"move": profile.move, "attack": profile.attack}
    for key, number in (
        numbers | {"base_defend": profile.defend, "base_mind": profile.mind}
    ).items():
        if number is not None:
            setattr(monster, key, number)


class FigureEffects:
    """Of one use of an ability. A square that is off the board, as a pack's may be, is none."""

    def __init__(self, state: State, table: Table, rule: str, user: Figure) -> None:
        self._state, self._known, self._table = state, state.known, table
        self._rule, self._user = rule, user

    def pay(self, figure: Figure, gold: int) -> None:
        if not (hero := self._bearer(figure)):
            return
        if gold > 0:
            figures.receive(hero, gold, [])
            self._table.tell(self._rule, ev.Took(hero.who, gold))
        elif paid := min(-gold, hero.gold):
            hero.gold -= paid
            self._table.tell(self._rule, ev.PartedWith(hero.who, paid))

    def take_gear(self, figure: Figure) -> None:
        if isinstance(figure, Hero) and figure.status == "in":
            gear.take(self._table, figure)

    def return_gear(self, figure: Figure) -> None:
        if hero := self._bearer(figure):
            gear.give_back(self._known, self._table, hero)

    def give(self, figure: Figure, item: str, count: int = 1) -> None:
        if hero := self._bearer(figure):
            given = self.refs(item, count)
            figures.receive(hero, 0, given)
            self._table.tell(self._rule, ev.Took(hero.who, 0, tuple(given)))

    def refs(self, item: str, count: int) -> list[ItemRef]:
        return spawning.items([item] * count, self._known.goals)

    def take(self, figure: Figure, item: str, count: int = 1) -> None:
        hero, taken = self._bearer(figure), list[ItemRef]()
        while hero and len(taken) < count and (held := figures.carried(hero, item)):
            figures.part_with(hero, held)
            taken.append(held.ref)
        if hero and taken:
            self._table.tell(self._rule, ev.PartedWith(hero.who, items=tuple(taken)))

    def _bearer(self, figure: Figure) -> Hero | None:
        """A captive carries nothing, so his rescuer does."""
        if not isinstance(figure, Hero) or figure.status == "dead":
            return None
        rescuer = self._known.hero(figure.seat)
        return rescuer if rescuer and rescuer.status != "dead" else figure

    def draw_card(self) -> None:
        if isinstance(self._user, Hero) and self._user.status == "in":
            deck.draw(self._state, self._table, self._user)

    def leave(self, figure: Figure) -> None:
        if isinstance(figure, Monster):
            dismiss(self._state, self._table, figure, self._rule)
        elif isinstance(figure, Hero):
            self._known.waiting.pop(figure.id, None)
            goals.leave(self._table, figure)

    def teleport(self, figure: Figure, to: XY) -> None:
        state, known, table = self._state, self._known, self._table
        if not (spot := known.board.mask(to)):
            return
        if isinstance(figure, Monster) and not known.floor & spot:
            self._arrive(dismiss(state, table, figure, self._rule), first_in(spot))
            return
        looking.uncover(state, table, spot)
        if figure.at != first_in(spot) and (squares := placing.nearest_free(known, spot)):
            figure.at = first_in(squares)
        if known.turn.figure == figure.id:
            known.turn.rolled, known.turn.moved, known.turn.points = True, True, 0
        table.tell(self._rule, ev.Teleported(figure.who, figure.at))
        if isinstance(figure, Hero):
            looking.look(state, table, figure)
            due_triggers.note_step(state, figure)

    def add_ally(self, ally: Ally) -> None:
        if isinstance(self._user, Hero):
            captives.add_ally(self._state, self._table, self._user, ally)

    def add_monster(self, stats: AddMonster) -> None:
        known = self._known
        spot = known.board.mask(stats.at) if stats.at else 0
        at = first_in(spot) if spot else None
        if not spot & ~known.floor or len(self._state.hidden.lurkers) < MOST_UNSEEN:
            lurker = spawning.lurker(known.catalogue, stats, at, known.goals)
            self._arrive(lurker, self._user.at if at is None else at)

    def set_profile(self, profile: SetProfile, among: Sequence[Figure]) -> None:
        """Of those figures' monsters, and of the one that began at its square."""
        known, hidden = self._known, self._state.hidden
        spot = known.board.mask(profile.at) if profile.at else 0

        def began_there(secrets: Secrets) -> bool:
            return secrets.origin is not None and bool(spot >> secrets.origin & 1)

        for lurker in hidden.lurkers:
            if began_there(lurker.secrets):
                _set_profile(lurker.monster, profile)
        for monster in known.monsters:
            if any(each is monster for each in among) or began_there(hidden.secrets[monster.id]):
                was = monster.who
                _set_profile(monster, profile)
                self._table.tell(self._rule, ev.Profiled(was, monster.who))

    def reach_unseen(self, lurker: Lurker, effect: Effect) -> None:
        """Out of sight, a monster can be sent away, moved, charmed, or left with its last point."""
        monster = lurker.monster
        if isinstance(effect, Leave | Teleport):
            self._state.hidden.lurkers.remove(lurker)
        if isinstance(effect, Teleport):
            self._arrive(lurker, self._known.board.grid.square(*effect.to))
        elif isinstance(effect, Damage):
            monster.body = max(1, monster.body - effect.amount)
        elif isinstance(effect, SetProfile):
            _set_profile(monster, effect)
        elif isinstance(effect, Lasts) and (new := effect.lasting("")) not in monster.lastings:
            monster.lastings += (new,)

    def _arrive(self, lurker: Lurker, at: Square) -> None:
        state, known = self._state, self._known
        if not known.floor >> at & 1:
            state.hidden.lurkers.append(
                replace(lurker, monster=replace(lurker.monster, at=at, tail=None))
            )
        elif squares := placing.nearest_free(known, 1 << at):
            lurker.monster.at = first_in(squares)
            placing.enlist(state, lurker.monster, lurker.secrets)
            self._table.tell(self._rule, ev.Appeared(lurker.monster.who))
        else:
            self._table.tell("HQ-FAQ-8", ev.NoRoom())
