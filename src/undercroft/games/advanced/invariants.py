"""What holds between any two actions."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from undercroft.core.engine.lazy import by_content
from undercroft.games.advanced.derived import Derived
from undercroft.games.advanced.dice import COUNTERS
from undercroft.games.advanced.dungeon import terrain
from undercroft.games.advanced.dungeon.tiles import Dungeon
from undercroft.games.advanced.rules import counters, exploring, gear, models, turns
from undercroft.games.advanced.state import Known, Model, State
from undercroft.space.grid import Square


def broken(state: State) -> list[str]:
    known = state.known
    found = [*_map(known.dungeon), *_counters(state)]
    found += [
        f"{model.id} has changed without saying so"
        for model in (*known.party, *known.monsters)
        if _summary(model.derived) != _summary(replace(model).derived)
    ]
    if not known.outcome:
        found += [*_play(known), *(fault for m in known.party for fault in _member(known, m))]
    return found


def _summary(derived: Derived) -> object:
    return {name: part for name, part in vars(derived).items() if name not in ("_known", "blows")}


@by_content(4)  # most actions leave the dungeon as it was
def _map(dungeon: Dungeon) -> list[str]:
    return list(map_faults(dungeon))


@by_content(64)
def _is_stale(dungeon: Dungeon, at: Square) -> bool:
    cached = terrain.around(dungeon, at)
    fresh = vars(terrain.Terrain(dungeon, cached.window))
    masks = {name: mask for name, mask in fresh.items() if not isinstance(mask, dict)}
    return any(vars(cached)[name] != mask for name, mask in masks.items())


def map_faults(dungeon: Dungeon) -> Iterator[str]:
    """No overlap, every tile connected, and every exit between its own two tiles."""
    for level in dungeon.levels:
        reached = level.tiles[:1]
        for number in reached:
            for way in dungeon.exits_of(dungeon.tiles[number]):
                reached += [n for n in (way.tile, way.beyond) if n is not None and n not in reached]
        if sorted(reached) != level.tiles:
            yield f"level {level.depth} is in pieces"
    for tile in dungeon.tiles:
        if len(dungeon.tiles_in(tile.box)) != 1:
            yield f"tile {tile.id} overlaps another"
    for way in dungeon.exits.values():
        for inside, outside in way.sides:
            ends = [(way.tile, inside), *([] if way.beyond is None else [(way.beyond, outside)])]
            if not all(dungeon.tiles[tile].box.holds(square) for tile, square in ends):
                yield f"exit {way.id} is not between its tiles"
            if any(dungeon.feature_at(square, "chest", "chasm") for _, square in ends):
                yield f"exit {way.id} opens onto a chest or a chasm"


def _counters(state: State) -> Iterator[str]:
    hidden = state.hidden
    held = [*hidden.hand, *map(counters.counter_for, hidden.armed)]
    if sorted(held + hidden.pool) != sorted(COUNTERS * 4) or len(held) != state.known.counters:
        yield "the counters do not add up"


def _member(known: Known, model: Model) -> Iterator[str]:
    if model.life == "alive" and not (model.role != "hero") <= model.wounds <= model.stats["w"]:
        yield f"{model.id} has {model.wounds} Wounds"
    if model.gold < 0 or model.fate < 0 or (known.phase != "town" and model.gold > gear.PURSE):
        yield f"{model.id} has {model.gold} gold and {model.fate} Fate"
    if any(count < 1 or gear.room_for(model, item) < 0 for item, count in model.gear.items()):
        yield f"{model.id} carries {model.gear}"
    if model.wielding and (
        model.wielding not in model.gear or not models.can_use(model, model.derived.in_hand)
    ):
        yield f"{model.id} cannot be holding {model.wielding}"
    bearer = known.model(model.carried_by)
    if model.carried_by and not (bearer and bearer.is_conscious and bearer.at == model.at):
        yield f"{model.id} is carried by nobody"


def _play(known: Known) -> Iterator[str]:
    dungeon = known.dungeon
    if not turns.to_act(known):
        yield "play waits for nobody"
    if known.monsters and not known.fight:
        yield "monsters are on the board outside a combat"
    for key in ("id", "at"):
        tally = Counter(getattr(model, key) for model in known.standing)
        yield from (f"{count} models share {value}" for value, count in tally.items() if count > 1)
    for model in known.standing:
        ground = terrain.around(dungeon, model.at)
        if not (ground.ground | ground.crossings) & ground.window.bit(model.at):
            yield f"{model.id} stands where nobody can"
    if known.phase != "town":
        if _is_stale(dungeon, models.leader(known).at):
            yield "the dungeon has changed without saying so"
        if not exploring.has_way_on(known, dungeon.levels[known.level]):
            yield "the level leads nowhere"
    prizes = sum(holder.gear.get(known.catalogue.prize, 0) for holder in known.party)
    prizes += sum(pile.gear.get(known.catalogue.prize, 0) for pile in known.piles)
    prizes += sum(task.kind == "fetch" and not task.depths for task in known.goals)
    if prizes != sum(feature.prize and feature.spent for feature in dungeon.features.values()):
        yield f"there are {prizes} quest treasures"
