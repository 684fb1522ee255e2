"""What is looked to after each action, once an unusual monster has been met (HQ-X-12, 14, 15)."""

from undercroft.core.engine.table import Table
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.rules import abilities, holding, placing
from undercroft.games.heroquest.state import Figure, Monster, State
from undercroft.games.heroquest.vocabulary.ability import Ability
from undercroft.games.heroquest.vocabulary.conditions import Condition

RULE = "HQ-X-14"


def run(state: State, table: Table) -> None:
    known = state.known
    for monster in known.monsters:
        if monster.large:
            placing.fit(known, monster)
        secrets = state.hidden.secrets[monster.id]
        if _has_come(state, table, monster, secrets.unharmed_until):
            secrets.unharmed_until = ()
            if _sheds(monster, "unharmable"):
                table.tell(RULE, ev.Exposed(monster.who))
                known.headway = known.round  # so that the heroes' bots take heart
        if _has_come(state, table, monster, secrets.dormant_until):
            secrets.dormant_until = ()
            _wake(table, monster)
    holding.review(known, table)


def _has_come(state: State, table: Table, monster: Monster, until: tuple[Condition, ...]) -> bool:
    return bool(until) and abilities.Use(state, table, Ability(), monster, [monster]).holds(until)


def disturb(table: Table, figure: Figure, is_wounded: bool) -> None:
    """It has been attacked or wounded."""
    if is_wounded:
        figure.holding = ""
    if isinstance(figure, Monster) and figure.body and not figure.has("unharmable"):
        _wake(table, figure)


def _wake(table: Table, monster: Monster) -> None:
    if _sheds(monster, "dormant"):
        table.tell(RULE, ev.Woke(monster.who))


def _sheds(monster: Monster, trait: str) -> bool:
    """Whether it had been given the trait."""
    kept = tuple(each for each in monster.lastings if each.trait != trait)
    had, monster.lastings = kept != monster.lastings, kept
    return had
