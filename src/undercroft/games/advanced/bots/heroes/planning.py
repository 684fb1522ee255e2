"""Which errand is next. It is reckoned from the Leader's square, so every seat agrees on it."""

from collections.abc import Callable, Iterator
from functools import partial

from undercroft.core.screen.message import Text, say
from undercroft.games.advanced.bots.heroes import designed, errands, rescue, wayfinding
from undercroft.games.advanced.bots.heroes.errands import Errand, Lead
from undercroft.games.advanced.bots.heroes.turn import Turn
from undercroft.games.advanced.dungeon.tiles import Feature, Tile, level_of
from undercroft.games.advanced.rules import gear, goals, treasure
from undercroft.games.advanced.state import Known, Model
from undercroft.space.window import distance

# Squares added to the walk, by how seldom each leads to a room, and so perhaps to the quest's.
ROOM_DOOR, DEAD_END, BLIND_ROOM, JUNCTION = 6, 10, 20, 24
LAIR = 60  # for a way to, or through, a section whose monsters are known of
DETOUR = 16  # the farthest that loot is worth
WATCHED = 12  # with a monster this near, the fight may never end for a search to begin
EASY_TRAP = 6
_FIRST = -100


def plan(turn: Turn) -> Errand | None:
    known, dungeon = turn.known, turn.known.dungeon
    level = level_of(turn.model.at)
    party = [model for model in turn.party if level_of(model.at) == level]
    guide = min(party, key=lambda model: (model.id != known.leader, model.role != "hero"))
    if errand := rescue.tend(known, party):
        return errand
    if dungeon.level(guide.at).below_grate:
        features = dungeon.features_of(dungeon.section(guide.at))
        rope = next(feature for feature in features if feature.kind == "rope")
        return errands.use(known, party, rope, say("Climbing back up the rope."))
    if not (errand := _quest(turn, party, guide)):
        return None
    return rescue.reunite(known, party, errand) or _opening(known, party, guide, errand) or errand


def _quest(turn: Turn, party: list[Model], guide: Model) -> Errand | None:
    known = turn.known
    dungeon, level = known.dungeon, known.dungeon.level(guide.at)
    if not (heading := goals.heading(known)):
        return _stairs(known, guide, "stairs-out", say("We have what we came for"))
    dropped = next((pile for pile in known.piles if known.catalogue.prize in pile.gear), None)
    if dropped and dungeon.level(dropped.at) is level:
        return errands.pile(known, errands.vanguard(party), dropped)
    if dropped and dungeon.level(dropped.at).depth < level.depth:
        return _stairs(known, guide, "stairs-out", say("The treasure lies above"))
    is_spent = turn.habits.is_spent(known) and not goals.onward(known)
    detour = 0 if goals.is_hurried(known) else DETOUR
    if errand := _nearest(known, guide, partial(_loot, known, party, is_spent), detour):
        return errand
    if is_spent:
        return _stairs(known, guide, "stairs-out", say("The party needs a rest in town"))
    if known.goals:
        return _toward_goal(known, party, guide, heading)
    return (
        _stairs(known, guide, "stairs-down", say("The quest lies deeper"))
        or (_nearest(known, guide, partial(_prize, known, party)) if level.has_quest_room else None)
        or _nearest(known, guide, partial(_leads, known, party))
        or _stairs(known, guide, "stairs-out", say("There is no more to find here"))
    )


def _toward_goal(known: Known, party: list[Model], guide: Model, heading: int) -> Errand | None:
    level = known.dungeon.level(guide.at)
    if heading < level.depth:
        return _stairs(known, guide, "stairs-out", say("There is more to do above"))
    if heading > level.depth:
        errand = _stairs(known, guide, "stairs-down", say("The quest lies deeper"))
    elif any(each.leads_out for each in goals.flights(known, level, "stairs-out")) and (
        goals.is_leaving(known)
    ):
        errand = _stairs(known, guide, "stairs-out", say("There is the way out"))
    else:
        errand = _nearest(known, guide, partial(designed.targets, known, party))
    kinds = [designed.plain_leads, *[designed.last_leads] * level.has_quest_room, _leads]
    for leads in kinds:
        errand = errand or _nearest(known, guide, partial(leads, known, party))
    return errand or _stairs(known, guide, "stairs-out", say("There is no more to find here"))


def _nearest(
    known: Known, guide: Model, leads: Callable[[Tile], Iterator[Lead]], most: int = 10**6
) -> Errand | None:
    dungeon, best = known.dungeon, None
    lairs = [band.section for band in known.lairs] + [monster.home for monster in known.monsters]
    for arrival in wayfinding.outward(dungeon, guide.at):
        if arrival.cost >= most:
            break
        for added, square, errand in leads(dungeon.tiles[arrival.tile]):
            cost = wayfinding.cost_within(dungeon, arrival, square) + added
            if lairs:
                crossed = (dungeon.section(leg.far).id for leg in arrival.legs)
                cost += LAIR * any(tile in lairs for tile in (arrival.tile, *crossed))
            if cost < most:
                most, best = cost, errand
    return best() if best else None


def _stairs(known: Known, guide: Model, kind: str, why: Text) -> Errand | None:
    dungeon = known.dungeon
    if not (usable := goals.flights(known, dungeon.level(guide.at), kind)):
        return None

    def flights(tile: Tile) -> Iterator[Lead]:
        for feature in dungeon.features_of(tile):
            if feature.kind == kind and feature in usable:
                yield 0, feature.at, partial(errands.stairs, feature, why)

    return _nearest(known, guide, flights)


def _prize(known: Known, party: list[Model], tile: Tile) -> Iterator[Lead]:
    for feature in known.dungeon.features_of(tile):
        if feature.prize and not feature.spent:
            yield _FIRST, feature.at, partial(errands.chest, known, party, feature)


def _loot(known: Known, party: list[Model], is_spent: bool, tile: Tile) -> Iterator[Lead]:
    if tile.features:
        yield from _prize(known, party, tile)
        for feature in known.dungeon.features_of(tile):
            if feature.kind == "chest" and _is_worth_opening(known, party, feature):
                yield 0, feature.at, partial(errands.chest, known, party, feature)
            elif feature.kind == "stranger" and not is_spent:
                users, why = errands.vanguard(party), say("Another sword is welcome.")
                yield 0, feature.at, partial(errands.use, known, users, feature, why)
            elif feature.entry in known.catalogue.blessings and not feature.spent:
                users = [m for m in party if m.role == "hero" and m.id not in feature.used_by]
                if users := [m for m in users if m.wounds < m.stats["w"]] or (
                    users if feature.kind != "pool" else []
                ):
                    why = say("It can do no harm to try it.")
                    yield 0, feature.at, partial(errands.use, known, users[:1], feature, why)
    for pile in known.piles:
        for potion in known.catalogue.remedies:
            if potion in pile.gear and tile.box.holds(pile.at):
                takers = [model for model in party if gear.room_for(model, potion)]
                yield 0, pile.at, partial(errands.pile, known, takers, pile)


def _is_worth_opening(known: Known, party: list[Model], chest: Feature) -> bool:
    if chest.spent or (chest.trap and known.catalogue.traps[chest.trap].disarm > EASY_TRAP):
        return False
    return any(model.role == "hero" and model.fate for model in party)


def _leads(known: Known, party: list[Model], tile: Tile) -> Iterator[Lead]:
    is_room = tile.kind == "room"
    for way in map(known.dungeon.exits.__getitem__, tile.exits):
        if way.beyond is None and way.is_door:
            added = ROOM_DOOR * (is_room and not way.promised)
            yield added, way.at, partial(errands.door, party, way.id, way.at)
        elif way.beyond is None:
            yield JUNCTION, way.at, partial(errands.junction, party, tile)
    # Far places stay on the list in a fight, or a door would be opened and shut by turns.
    is_disturbed = any(distance(tile.box.centre, foe.at) <= WATCHED for foe in known.monsters)
    can_search = not is_disturbed and not tile.is_designed and treasure.walls_to_search(known, tile)
    if can_search and any(model.role == "hero" for model in party):
        added = BLIND_ROOM if is_room else DEAD_END
        yield added, tile.box.centre, partial(errands.search, known, tile)


def _opening(known: Known, party: list[Model], guide: Model, errand: Errand) -> Errand | None:
    """A shut door or an unexplored junction on the way ends the phase too, and so comes first."""
    dungeon = known.dungeon
    for leg in (wayfinding.route(dungeon, guide.at, dungeon.section(errand.goals[0])) or ())[:5]:
        if not dungeon.exits[leg.way].is_open:
            return errands.door(party, leg.way, leg.near)
        tile = dungeon.section(leg.far)
        if tile.kind == "junction" and any(
            way.beyond is None and not way.is_door for way in dungeon.exits_of(tile)
        ):
            return errands.junction(party, tile)
    return None
