"""Henchmen and strangers who join the party (AHQ-HEN-3 to AHQ-HEN-5, AHQ-HAZ-2, AHQ-HAZ-3)."""

from undercroft.core.engine.table import Seat, Table
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.dungeon.tiles import Feature
from undercroft.games.advanced.entries import Follower
from undercroft.games.advanced.rules import goals, models, placing
from undercroft.games.advanced.state import Known, Model

MOST_HENCHMEN = 8  # that can be hired or attracted
FREEING_RANGE = 32  # squares from the Leader


def of(known: Known) -> list[Model]:
    return [model for model in known.party if model.role == "follower"]


def enlist(known: Known, table: Table, kind: str, seat: Seat, rule: str) -> Model:
    follower = models.from_profile(known, known.catalogue.followers[kind], seat)
    taken = [other.number for other in of(known) if other.kind == kind]
    follower.number = next(n for n in (0, *range(2, len(taken) + 2)) if n not in taken)
    known.party.append(follower)
    table.tell(rule, ev.Did(follower.who, "joins"))
    return follower


def profile(follower: Model) -> Follower:
    return follower.catalogue.followers[follower.kind]


def welcome(known: Known, table: Table, stranger: Feature) -> None:
    """He, or she, follows the Leader from the next turn."""
    known.dungeon.remove(stranger)
    kind = known.catalogue.hazards[stranger.entry].follower
    follower = enlist(known, table, kind, models.leader(known).seat, "AHQ-HAZ-2")
    follower.go.done = True
    if stranger.wanted:
        goals.enlist(
            known, "rescue", stranger.entry, follower, known.dungeon.level(stranger.at).depth
        )
    placing.put_near(known, table, follower, stranger.at, "AHQ-HAZ-2")


def free_captives(known: Known, table: Table) -> None:
    """Those near the party whose captors are no more."""
    guarded = [band.section for band in (*known.lairs, *known.met)]
    for feature in known.dungeon.features_near(models.leader(known).at, FREEING_RANGE):
        if feature.kind == "captive" and known.dungeon.section(feature.at).id not in guarded:
            welcome(known, table, feature)


def free_unguarded(known: Known, table: Table) -> None:
    """A designed room need have no captors to be fought: its door need only be open."""
    dungeon, guarded = known.dungeon, [band.section for band in known.lairs]
    for feature in dungeon.features_near(models.leader(known).at, FREEING_RANGE):
        if feature.kind == "captive" and (tile := dungeon.section(feature.at)).id not in guarded:
            is_within = any(tile.box.holds(model.at) for model in known.able)
            if is_within or any(way.is_open for way in dungeon.exits_of(tile)):
                welcome(known, table, feature)


def attract(known: Known, table: Table, hero: Model) -> None:
    """For a Fate Point gained for good."""
    hero.stats["fate"] += 1
    hero.fate += 1
    table.tell("AHQ-HEN-4", ev.Did(hero.who, "gains-fate", "for-good", 1))
    if len(of(known)) < MOST_HENCHMEN:
        kinds = known.catalogue.followers.values()
        kind = next(each.id for each in kinds if each.serves == "attracted")
        enlist(known, table, kind, hero.seat, "AHQ-HEN-4")
