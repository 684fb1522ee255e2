"""What terrain, stiff doors and working furniture add to a preview."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from undercroft.core.screen.message import Text, say, say_count, sentences
from undercroft.core.screen.scene import Highlight, Preview, Route, Shape
from undercroft.games.heroquest.floor_entries import Fixture
from undercroft.games.heroquest.rules.floor import footing
from undercroft.games.heroquest.rules.floor.footing import Footing
from undercroft.games.heroquest.rules.routes import Path, Walker
from undercroft.games.heroquest.scene import terrain
from undercroft.games.heroquest.scene.shapes import cells, centres
from undercroft.games.heroquest.state import Figure, Known, Monster, Patch
from undercroft.space.grid import Mask, Square, mask_of, union


class Risks(NamedTuple):
    warnings: tuple[Text, ...] = ()
    shapes: tuple[Shape, ...] = ()
    grave: Text = ""  # the one that must be confirmed


def of_walk(known: Known, figure: Figure, path: Path) -> Risks:
    if not (known.patches and path):
        return Risks()
    own, others = footing.of(known, figure), known.occupied & ~figure.squares
    free, came_from = (known.open_floor | own.spared) & ~others, (figure.at, *path)[-2]
    slid = tuple(own.slide(known.edges, free, came_from, path[-1]))
    end, trodden = (*path, *slid)[-1], mask_of((*path, *slid)) & ~others
    warnings: list[Text] = []
    shapes: list[Shape] = []
    grave: Text = ""
    if slid:
        onward = say_count("Slides on {count} square.", "Slides on {count} squares.", len(slid))
        beyond = own.onward(known.edges, ~(known.floor | known.rock), (*path, *slid)[-2], end)
        is_blind = beyond is not None
        warnings.append(say("Slides on, out of sight.") if is_blind else onward)
        shapes.append(Route("route:slide", "shot", centres(known.board, (path[-1], *slid))))
    warnings += _steps(known, own, trodden)
    if (way := own.carrier(end)) and way.to:
        warnings.append(_leads(way))
        grave = warnings[-1] if None in way.to else ""
        shapes.append(Highlight("exits", "choice", cells(known.board, mask_of(way.exits))))
    else:
        is_large = isinstance(figure, Monster) and figure.large
        warnings += _stays(known, own, mask_of((figure.at, *path, *slid)[-1 - is_large :]))
    return Risks(tuple(warnings), tuple(shapes), grave)


def going(way: Walker, path: Path) -> Text:
    """If it costs more than its length."""
    if (cost := way.cost(path)) >= footing.WHOLE_MOVE + len(path) - 1:
        return say("A square on the way uses up the move.")
    slow = say("Slow going: it takes {count} squares of movement.", count=cost)
    return slow if cost > len(path) else ""


def _steps(known: Known, own: Footing, trodden: Mask) -> Iterator[Text]:
    for kind in dict.fromkeys(each.entry for each in own.patches):
        squares = union(each.squares for each in own.patches if each.kind == kind.id)
        held = kind.derived.listeners.get("step", ())
        if (count := (squares & trodden & own.ill).bit_count()) and held:
            said = say_count(
                "Steps on {terrain}. {text}", "Steps on {terrain} {count} times. {text}", count
            )
            text = sentences(*(it.own_text or it.describe(known.catalogue) for it in held))
            yield said.given(terrain=kind.called("the"), text=text)


def on_the_way(known: Known, figure: Figure, path: Path) -> list[Text]:
    """The terrain there that may do it harm, or carry it off."""
    own = footing.of(known, figure)
    risky = mask_of(path) & (own.ill | own.carriers)
    met = (each for each in own.patches if each.squares & risky)
    return [it.entry.called("the") for it in met if it.entry.carries or it.entry.abilities]


def _leads(way: Patch) -> Text:
    if None in way.to:
        said = say("Nobody knows yet where {terrain} leads.")
        said = say("{Terrain} leads somewhere by a roll.") if way.to[1:] else said
    else:
        said = say("{Terrain} leads to the place that is marked.")
        said = say("{Terrain} leads to a marked place, by a roll.") if way.exits[1:] else said
    return said.given(terrain=way.entry.called("the"))


def _stays(known: Known, own: Footing, squares: Mask) -> Iterator[Text]:
    for patch in own.patches:
        name = patch.entry.called("the")
        if Footing((patch,)).unhealthy & squares:
            yield say("It is not safe to stay in {terrain}.", terrain=name)
        elif patch in own.threats and footing.swept(known, patch) & squares:
            yield say("{Terrain} may come there next round.", terrain=name)


def _line(known: Known, name: Text, kind: Fixture, preview: Preview) -> Text:
    text = known.catalogue.text(kind)
    return "" if text in ("", *preview.lines) else say("{name}: {text}", name=name, text=text)


def annotated(preview: Preview, known: Known, square: Square) -> Preview:
    """With what the things on that square do."""
    here = [each for each in known.patches if each.squares >> square & 1]
    things: list[tuple[Text, Fixture]] = [(terrain.title(p.entry, p.facing), p.entry) for p in here]
    if (trap := known.trap(square)) and (trap.entry.abilities or not trap.entry.role):
        things.append((trap.entry.noun(), trap.entry))
    if (piece := known.piece(square)) and (piece.entry.abilities or piece.entry.body):
        things.append((piece.entry.noun(), piece.entry))
    if not things:
        return preview
    lines = filter(None, dict.fromkeys(_line(known, *each, preview) for each in things))
    sweep = union(footing.swept(known, each) for each in here if not each.is_fixed)
    marks = (Highlight("sweep", "template", cells(known.board, sweep)),) if sweep else ()
    return replace(
        preview,
        title=preview.title or things[0][0],
        lines=(*preview.lines, *lines),
        shapes=(*preview.shapes, *marks),
    )
