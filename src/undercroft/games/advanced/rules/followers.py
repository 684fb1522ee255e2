"""Henchmen and strangers who join the party (AHQ-HEN-3 to AHQ-HEN-5, AHQ-HAZ-2, AHQ-HAZ-3)."""

from undercroft.core.engine.table import Seat, Table
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.catalogue import FOLLOWERS
from undercroft.games.advanced.dungeon.tiles import Feature
from undercroft.games.advanced.rules import models, placing
from undercroft.games.advanced.state import Known, Model

MOST_HENCHMEN = 8  # that can be hired or attracted
FREEING_RANGE = 32  # squares from the Leader


def of(known: Known) -> list[Model]:
    return [model for model in known.party if model.role == "follower"]


def enlist(known: Known, table: Table, kind: str, seat: Seat, rule: str) -> Model:
    follower = models.from_profile(FOLLOWERS[kind], f"{kind}-{known.number()}", seat)
    taken = [other.name for other in known.party]
    numbered = (f"{follower.name} {n}" for n in range(2, len(taken) + 3))
    follower.name = next(name for name in (follower.name, *numbered) if name not in taken)
    known.party.append(follower)
    table.tell(rule, ev.Did(follower.who, "joins"))
    return follower


def welcome(known: Known, table: Table, stranger: Feature) -> None:
    """He, or she, follows the Leader from the next turn."""
    known.dungeon.remove(stranger)
    follower = enlist(known, table, stranger.kind, models.leader(known).seat, "AHQ-HAZ-2")
    follower.go.done = True
    placing.put_near(known, table, follower, stranger.at, "AHQ-HAZ-2")


def free_captives(known: Known, table: Table) -> None:
    """Those near the party whose captors are no more."""
    guarded = [band.section for band in (*known.lairs, *known.met)]
    for feature in known.dungeon.features_near(models.leader(known).at, FREEING_RANGE):
        is_captive = feature.kind in ("maiden", "man-at-arms")
        if is_captive and known.dungeon.section(feature.at).id not in guarded:
            welcome(known, table, feature)


def attract(known: Known, table: Table, hero: Model) -> None:
    """For a Fate Point gained for good."""
    hero.stats["fate"] += 1
    hero.fate += 1
    table.tell("AHQ-HEN-4", ev.Did(hero.who, "gains-fate", "for-good", 1))
    if len(of(known)) < MOST_HENCHMEN:
        enlist(known, table, "man-at-arms", hero.seat, "AHQ-HEN-4")
