"""What a quest's own goals and designs suggest to an exploring party (AHQ-X-1, AHQ-X-2)."""

from undercroft.core.screen.message import Text, say
from undercroft.core.screen.scene import Preview
from undercroft.games.advanced.dungeon.tiles import Feature
from undercroft.games.advanced.orders.actor import Actor
from undercroft.games.advanced.rules import goals
from undercroft.games.advanced.scene import march_previews
from undercroft.games.advanced.state import Known


def device(known: Known) -> Feature | None:
    """One on this level that is worth a try."""
    dungeon = known.dungeon
    tiles = (dungeon.tiles[number] for number in dungeon.levels[known.level].tiles)
    found = (each for tile in tiles if tile.is_designed for each in dungeon.features_of(tile))
    return next((each for each in found if each.kind == "device" and not each.tried), None)


def to_goal(actor: Actor) -> Preview:
    dungeon = actor.known.dungeon
    here = dungeon.level(actor.model.at).tiles
    tiles = [dungeon.tiles[number] for number in goals.sought(actor.known) if number in here]
    squares = [square for tile in tiles for square in tile.box.all_squares()]
    return march_previews.to_square(actor, squares) if squares else Preview()


def wishes(
    known: Known, is_spent: bool, ahead: list[Preview], down: Preview, home: Preview
) -> list[Preview]:
    """The likeliest first. `ahead` are those for a level that has more to it."""
    heading, level = goals.heading(known), known.dungeon.levels[known.level]
    is_out = any(each.leads_out for each in goals.flights(known, level, "stairs-out"))
    if heading < level.depth or (is_out and goals.is_leaving(known)):
        return [home]
    if is_spent and not goals.onward(known):
        return [home]
    return [down, *ahead] if heading > level.depth else ahead


def hint(known: Known, likeliest: str | None) -> Text:
    if likeliest == "device" and (found := device(known)):
        thing = known.catalogue.hazards[found.entry].thing("the")
        return say("There is {thing} to try.", thing=thing)
    if likeliest == "home" and goals.is_leaving(known):
        return say("Only the way out is left.")
    if likeliest == "home" and goals.heading(known) < known.dungeon.levels[known.level].depth:
        return say("There is more to do on a level above.")
    if likeliest == "stuck":
        return say("No way on is in sight. Search the walls, and try whatever can be tried.")
    return ""
