"""The Dark Master's turn, for a person: his prompt, and what pointing at the board means."""

from collections.abc import Iterator, Sequence
from math import atan2, cos

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.files.text import amount
from undercroft.core.screen.buttons import menu, usable_first
from undercroft.core.screen.scene import Button, Command, Highlight, Preview, Prompt
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest.actions import Action
from undercroft.games.heroquest.board import COMPASS, GRID
from undercroft.games.heroquest.catalogue import CHAOS_SPELLS
from undercroft.games.heroquest.rules import spells
from undercroft.games.heroquest.scene import errands, names, onslaught, sheets
from undercroft.games.heroquest.scene.errands import Via
from undercroft.games.heroquest.scene.minion import Minion
from undercroft.games.heroquest.scene.names import the
from undercroft.games.heroquest.scene.shapes import cells
from undercroft.games.heroquest.state import MASTER, Hero, Monster, View
from undercroft.space.grid import Square, mask_of

PLAY = "play"  # a tool is this, or a spell's id, followed by ":" and a minion's id


def foremost(minions: Sequence[Minion]) -> Minion | None:
    """Whom a click means: the one under way while it has an action left, else the next to fight."""

    def urgency(minion: Minion) -> tuple[bool, ...]:
        may_act = bool(prey(minion) or minion.spells)
        is_under_way = minion.turn is minion.known.turn
        return is_under_way and (may_act or bool(minion.reach)), may_act, bool(minion.reach)

    best = max(minions, key=urgency, default=None)
    return best if best and any(urgency(best)) else None


def prey(minion: Minion) -> list[Hero]:
    """Those whom it can attack this turn."""
    known, name = minion.known, minion.figure.id
    return [
        hero
        for hero in known.party
        if minion.approach(do.Attack(hero.id, name), known.edges.beside(1 << hero.at)) is not None
    ]


def prompt(minions: Sequence[Minion], minion: Minion | None) -> Prompt:
    fighters = [each for each in minions if each.turn is not each.known.turn and prey(each)]
    is_done = not minion or (minion.turn.acted and not minions[1:])
    confirm = f"{amount(len(fighters), 'monster')} could still attack." if fighters else ""
    end = replace(end_turn(), key="Space", primary=is_done, confirm=confirm)
    if not minion:
        return Prompt("The Dark Master's turn", "Every monster has played.", (end,))
    others = [_pick(each) for each in minions if each.turn is not each.known.turn]
    casts = [_spell(each, name, minions) for each in minions for name in each.spells]
    buttons = [
        *([menu("Monsters", usable_first(others), "M")] if minions[1:] else []),
        *([menu("Spells", usable_first(casts), "C")] if casts else []),
        end,
    ]
    title = f"Dark Master: {the(minion.figure.who)}"
    return Prompt(title, _standing(minion, bool(minions[1:])), tuple(buttons), "HQ-MON-1")


def end_turn() -> Button:
    detail = "Monsters that have not played stay as they are."
    return Button("End turn", detail, rule="HQ-MON-4", command=Command((MASTER,), do.EndTurn()))


def concede() -> Button:
    confirm = "The quest ends at once, and the heroes win."
    command = Command((MASTER,), do.Concede())
    return Button("Give up the quest", rule="HQ-END-8", confirm=confirm, command=command)


def highlights(minion: Minion) -> Iterator[Highlight]:
    yield Highlight("reach", "reach", cells(minion.reach & ~minion.way.hazards))
    yield Highlight("danger", "danger", cells(minion.reach & minion.way.hazards))
    yield Highlight("targets", "target", cells(mask_of(hero.at for hero in prey(minion))))


def preview(
    minions: Sequence[Minion], square: Square, via: Via, tool: str, origin: Square | None
) -> Preview | None:
    """None if pointing there means nothing to his monsters."""
    known, (kind, _, name) = minions[0].known, tool.partition(":")
    held = next((m for m in minions if m.figure.id == name or m.figure.at == origin), None)
    if held and kind in held.spells:
        return _aimed(held, kind, square, via)
    minion = held or foremost(minions)
    hero = next((hero for hero in known.party if hero.at == square), None)
    pointed = next((each for each in minions if each.figure.at == square), None)
    if not minion:
        return None
    if hero and hero is not minion.figure:
        attack = _at_hero([minion] if held else [minion, *minions], hero, via)
        if pointed and not held and not _pick(pointed).refusal:  # he is commanded
            return errands.merged([_at_minion(pointed, is_in_hand=False), attack])
        return attack
    if pointed:
        return _at_minion(pointed, pointed is minion)
    is_free = known.open_floor & ~known.occupied & 1 << square
    return onslaught.walk(minion, square, via) if is_free else None


def explain(view: View, action: Action) -> Preview:
    if not isinstance(action, (do.Move, do.Attack, do.Cast)):
        button = concede() if isinstance(action, do.Concede) else end_turn()
        return Preview(button.label, lines=(button.detail,), buttons=(button,))
    figure = view.known.figure(action.figure)
    assert figure
    minion = Minion(view, figure)
    if isinstance(action, do.Move):
        reading = onslaught.reading(minion, action.path or minion.way.route(1 << action.to))
    else:
        reading = onslaught.reading(minion, (), action)
    command = Command((MASTER,), action)
    return replace(reading, buttons=tuple(replace(b, command=command) for b in reading.buttons))


def _standing(minion: Minion, has_company: bool) -> str:
    choices = ["a hero to attack"] * bool(prey(minion))
    choices += [f"a square within {minion.way.points}"] * bool(minion.reach)
    choices += ["a spell"] * bool(minion.spells) + ["another monster"] * has_company
    *most, last = choices
    return f"Choose {', '.join(most)}{' or ' * bool(most)}{last}."


def _pick(minion: Minion) -> Button:
    """A monster is picked up like a tool, since the rules need not know until it acts."""
    figure, heroes = minion.figure, prey(minion)
    squares = minion.reach | mask_of(hero.at for hero in heroes)
    button = Button(f"Play {the(figure.who)}", art=figure.kind, rule="HQ-MON-4")
    if not squares:
        return replace(button, refusal=Refusal("HQ-MON-1", "It can neither move nor attack."))
    within = f" It can attack {names.company([hero.who for hero in heroes])}." if heroes else ""
    detail = f"{names.squares(minion.way.points)} to move.{within}"
    return replace(button, detail=detail, tool=f"{PLAY}:{figure.id}", cells=cells(squares))


def _at_minion(minion: Minion, is_in_hand: bool) -> Preview:
    figure = minion.figure
    lines = sheets.monster_lines(minion.known, figure) if isinstance(figure, Monster) else ()
    button = _pick(minion)
    if is_in_hand:
        return Preview(figure.name, lines=lines)
    if button.refusal:
        return Preview(figure.name, lines=lines, refusal=button.refusal)
    return Preview(button.label, lines=(button.detail, *lines), buttons=(button,))


def _at_hero(minions: Sequence[Minion], hero: Hero, via: Via) -> Preview:
    """The first minion's blow or, if it has struck or cannot, the next one's that can."""
    first = minions[0]
    others = [each for each in minions if each is not first and each.figure is not hero]
    blows = [onslaught.blow(each, hero, via) for each in (first, *others)]
    hexes = [
        reading
        for name in first.spells
        if CHAOS_SPELLS[name].target == "hero"
        for reading in onslaught.hexes(first, name, hero, via)
    ]
    leading = [each for each in blows if each.buttons][:1] or onslaught.pursuit(first, hero)
    if leading and leading[0].buttons:
        return errands.merged([*leading, *hexes])
    # Under one menu, so that a careless click spends no spell.
    buttons = [button for each in hexes for button in each.buttons]
    return replace(blows[0], buttons=(menu("Cast a spell…", buttons),) if buttons else ())


def _spell(minion: Minion, name: str, minions: Sequence[Minion]) -> Button:
    spell, caster, known = CHAOS_SPELLS[name], minion.figure, minion.known
    is_shared = sum(bool(each.spells) for each in minions) > 1
    label = f"{caster.name}: {spell.name}" if is_shared else spell.name
    button = Button(label, spell.text, art="group-chaos", rule=spell.rule)
    if spell.target == "caster":
        return replace(button, command=minion.command((), do.Cast(name, figure=caster.id)))
    if spell.target == "hero":
        squares = [hero.at for hero in known.party]
    elif spell.target == "ray":
        squares = [at for way in COMPASS for at in spells.bolt(known, caster.at, way)]
    else:
        squares = [caster.at]
        button = replace(button, detail=f"{spell.text} It is cast from the square you choose.")
    readings = {square: _aimed(minion, name, square, ()) for square in squares}
    if aims := mask_of(square for square, reading in readings.items() if reading.buttons):
        return replace(button, tool=f"{name}:{caster.id}", cells=cells(aims))
    action = do.Cast(name, figure=caster.id)
    if spell.target in ("area", "room") and (path := minion.approach(action)):
        return replace(button, tool=f"{name}:{caster.id}", cells=cells(1 << path[-1]))
    refusals = {reading.refusal for reading in readings.values()}
    nobody = Refusal(spell.rule, "There is nobody in sight on whom it would work.")
    return replace(button, refusal=(refusals.pop() if len(refusals) == 1 else None) or nobody)


def _aimed(minion: Minion, name: str, square: Square, via: Via) -> Preview:
    spell, caster = CHAOS_SPELLS[name], minion.figure
    action = do.Cast(name, figure=caster.id)
    if spell.target == "hero":
        hero = next((hero for hero in minion.known.party if hero.at == square), None)
        if not hero:
            return Preview(spell.name, refusal=Refusal("HQ-CAST-3", "Choose a hero."))
        return errands.merged(list(onslaught.hexes(minion, name, hero, via)))
    if spell.target == "ray":
        return onslaught.reading(minion, (), replace(action, direction=_way(caster.at, square)))
    path = minion.path(1 << square, via)
    if path is None:
        return Preview(spell.name, refusal=minion.refusal(do.Move(square, caster.id)))
    return onslaught.reading(minion, path, action)


def _way(origin: Square, square: Square) -> str:
    """The point of the compass that is nearest."""
    (ax, ay), (bx, by) = GRID.xy(origin), GRID.xy(square)
    angle = atan2(by - ay, bx - ax)
    return max(COMPASS, key=lambda way: cos(atan2(COMPASS[way][1], COMPASS[way][0]) - angle))
