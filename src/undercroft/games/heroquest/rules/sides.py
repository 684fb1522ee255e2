"""A monster that joins the heroes, and an ally who deserts them (HQ-X-17)."""

from msgspec.structs import replace

from undercroft.core.content.statuses import Lasting
from undercroft.core.engine.table import Table
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.rules import looking, placing, wounds
from undercroft.games.heroquest.rules.quest import captives
from undercroft.games.heroquest.scenario import spawning
from undercroft.games.heroquest.scenario.schema import Stats
from undercroft.games.heroquest.state import Figure, Hero, Known, Monster, Secrets, State

RULE = "HQ-X-17"
_SQUARES_TO_A_DIE = 3.5
_MOST_DICE = 4
_KEPT = ("shoots", "strikes-diagonally", "passes-walls")
_AS_AN_ALLY = {"passes-heroes": "passes-monsters"} | {trait: trait for trait in _KEPT}


def may_join(figure: Figure, side: str) -> bool:
    if not figure.body:  # it is dying
        return False
    if side == "heroes":
        return isinstance(figure, Monster)
    return isinstance(figure, Hero) and figure.is_captive


def change(state: State, table: Table, user: Figure, figure: Figure) -> None:
    if isinstance(figure, Monster):
        _join(state, table, user, figure)
    elif isinstance(figure, Hero):
        _desert(state, table, figure)


def _join(state: State, table: Table, user: Figure, monster: Monster) -> None:
    """It counts as beaten, so that no goal or trigger waits for ever on its death."""
    known, secrets = state.known, placing.withdraw(state, monster)
    leader = _leader(known, user, monster)
    is_full = sum(each.is_captive for each in known.party) >= captives.MOST_ALLIES
    if leader and not is_full and not monster.large and monster.move:
        ally = _as_ally(known, monster, leader)
        known.heroes.insert(known.heroes.index(leader) + 1, ally)
        table.tell(RULE, ev.ChangedSides(monster.who, "heroes"))
        looking.look(state, table, ally)
    else:
        table.tell(RULE, ev.ChangedSides(monster.who, "neither"))
    wounds.leave_behind(state, table, monster, secrets)


def _leader(known: Known, user: Figure, monster: Monster) -> Hero | None:
    """Whoever won it over; else whoever is playing; else the nearest."""
    grid, playing = known.board.grid, known.hero_playing
    seats = (user.seat, playing.seat if playing else "")

    def remoteness(hero: Hero) -> tuple[bool, bool, int]:
        (ax, ay), (bx, by) = grid.xy(hero.at), grid.xy(monster.at)
        return hero.seat != seats[0], hero.seat != seats[1], abs(ax - bx) + abs(ay - by)

    return min((hero for hero in known.party if not hero.is_captive), key=remoteness, default=None)


def _as_ally(known: Known, monster: Monster, leader: Hero) -> Hero:
    traits = [_AS_AN_ALLY[each] for each in monster.traits if each in _AS_AN_ALLY]
    traits += ["extra-attack"] * (monster.attacks > 1) + ["undead"] * monster.undead
    return Hero(
        id=f"captive-{known.number()}",
        seat=leader.seat,
        kind="captive",
        former=monster.breed or monster.kind,
        name=monster.name,
        named=monster.named,
        at=monster.at,
        body=monster.body,
        base_body=monster.base_body,
        base_defend=monster.base_defend,
        base_mind=monster.base_mind,
        ally_attack=monster.attack,
        ally_move=max(1, min(round(monster.move / _SQUARES_TO_A_DIE), _MOST_DICE)),
        lastings=(*_statuses(monster), *(Lasting(trait=each) for each in traits)),
        catalogue_key=known.catalogue_key,
    )


def _statuses(figure: Figure) -> tuple[Lasting, ...]:
    return tuple(each for each in figure.lastings if each.status)


def _desert(state: State, table: Table, ally: Hero) -> None:
    """One who was never a monster has his own numbers, and the looks of the pack's first."""
    known = state.known
    kind = ally.former or next(iter(known.catalogue.monsters))
    monster = replace(
        spawning.lurker(known.catalogue, Stats(kind=kind), None).monster,
        name=ally.name,
        named=ally.named,
        at=ally.at,
        body=min(ally.body, ally.base_body),
        base_body=ally.base_body,
        base_defend=ally.base_defend,
        base_mind=ally.base_mind,
        attack=ally.ally_attack,
        move=round(ally.ally_move * _SQUARES_TO_A_DIE),
        lastings=(),
    )
    ally.status, ally.lastings = "turned", ()
    known.waiting.pop(ally.id, None)
    placing.enlist(state, monster, Secrets())
    table.tell(RULE, ev.ChangedSides(ally.who, "master"))
