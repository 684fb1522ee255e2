"""The Dark Master's turn, for a person: his prompt, and what pointing at the board means."""

from collections.abc import Iterator, Sequence
from math import atan2, cos

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.screen.buttons import menu, usable_first
from undercroft.core.screen.message import Text, listed, say, say_count, sentences, written
from undercroft.core.screen.scene import Button, Command, Highlight, Preview, Prompt
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest import nouns
from undercroft.games.heroquest.actions import Action
from undercroft.games.heroquest.board import COMPASS, Board
from undercroft.games.heroquest.nouns import the
from undercroft.games.heroquest.rules import aiming
from undercroft.games.heroquest.scene import monster_previews, names, sheets, walk_previews
from undercroft.games.heroquest.scene.minion import Minion
from undercroft.games.heroquest.scene.shapes import cells
from undercroft.games.heroquest.scene.walk_previews import Via
from undercroft.games.heroquest.state import MASTER, Hero, Monster, View
from undercroft.games.heroquest.vocabulary.ability import Ability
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
        if minion.approach(do.Attack(hero.id, name), minion.posts(hero)) is not None
    ]


def prompt(minions: Sequence[Minion], minion: Minion | None) -> Prompt:
    fighters = [each for each in minions if each.turn is not each.known.turn and prey(each)]
    is_done = not minion or (minion.turn.acted and not minions[1:] and not prey(minion))
    confirm = (
        say_count(
            "{count} monster could still attack.",
            "{count} monsters could still attack.",
            len(fighters),
        )
        if fighters
        else ""
    )
    end = replace(end_turn(), key="Space", primary=is_done, confirm=confirm)
    if not minion:
        return Prompt(say("The Dark Master's turn"), say("Every monster has played."), (end,))
    others = [_pick(each) for each in minions if each.turn is not each.known.turn]
    casts = [_spell(each, spell, minions) for each in minions for spell in each.spells]
    buttons = [
        *([menu(say("Monsters"), usable_first(others), "M")] if minions[1:] else []),
        *([menu(say("Spells"), usable_first(casts), "C")] if casts else []),
        end,
    ]
    title = say("Dark Master: {figure}", figure=the(minion.figure.who))
    return Prompt(title, _standing(minion, bool(minions[1:])), tuple(buttons), "HQ-MON-1")


def end_turn() -> Button:
    detail = say("Monsters that have not played stay as they are.")
    return Button(
        say("End turn"), detail, rule="HQ-MON-4", command=Command((MASTER,), do.EndTurn())
    )


def concede() -> Button:
    confirm = say("The quest ends at once, and the heroes win.")
    command = Command((MASTER,), do.Concede())
    return Button(say("Give up the quest"), rule="HQ-END-8", confirm=confirm, command=command)


def highlights(minion: Minion) -> Iterator[Highlight]:
    yield Highlight("reach", "reach", cells(minion.board, minion.reach & ~minion.way.hazards))
    yield Highlight("danger", "danger", cells(minion.board, minion.reach & minion.way.hazards))
    yield Highlight(
        "targets", "target", cells(minion.board, mask_of(hero.at for hero in prey(minion)))
    )


def preview(
    minions: Sequence[Minion], square: Square, via: Via, tool: str, origin: Square | None
) -> Preview | None:
    """None if pointing there means nothing to his monsters."""
    known = minions[0].known
    held = next(
        (m for m in minions if tool.endswith(f":{m.figure.id}") or origin in m.figure.ends), None
    )
    for spell in held.spells if held else ():
        if held and tool == f"{spell.id}:{held.figure.id}":
            return _aimed(held, spell, square, via)
    minion = held or foremost(minions)
    hero = next((hero for hero in known.party if hero.at == square), None)
    pointed = next((each for each in minions if square in each.figure.ends), None)
    if not minion:
        return None
    if pointed is minion and square == minion.figure.tail and minion.reach >> square & 1:
        return monster_previews.walk(minion, square, via)  # it turns about
    if hero and hero is not minion.figure:
        attack = _at_hero([minion] if held else [minion, *minions], hero, via)
        if pointed and not held and not _pick(pointed).refusal:  # he is commanded
            return walk_previews.merged([_at_minion(pointed, is_in_hand=False), attack])
        return attack
    if pointed:
        return _at_minion(pointed, pointed is minion)
    is_free = known.open_floor & ~known.occupied & 1 << square
    return monster_previews.walk(minion, square, via) if is_free else None


def explain(view: View, action: Action) -> Preview:
    if not isinstance(action, (do.Move, do.Attack, do.Cast)):
        button = concede() if isinstance(action, do.Concede) else end_turn()
        return Preview(button.label, lines=(button.detail,), buttons=(button,))
    figure = view.known.figure(action.figure)
    assert figure
    minion = Minion(view, figure)
    if isinstance(action, do.Move):
        reading = monster_previews.reading(minion, action.path or minion.way.route(1 << action.to))
    else:
        reading = monster_previews.reading(minion, (), action)
    command = Command((MASTER,), action)
    return replace(reading, buttons=tuple(replace(b, command=command) for b in reading.buttons))


def _standing(minion: Minion, has_company: bool) -> Text:
    choices = [
        say("a hero to attack") if prey(minion) else "",
        say("a square within {steps}", steps=minion.way.points) if minion.reach else "",
        say("a spell") if minion.spells else "",
        say("another monster") if has_company else "",
    ]
    return say("Choose {choices}.", choices=listed(choices, "or"))


def _pick(minion: Minion) -> Button:
    """A monster is picked up like a tool, since the rules need not know until it acts."""
    figure, heroes = minion.figure, prey(minion)
    squares = minion.reach | mask_of(hero.at for hero in heroes)
    button = Button(
        say("Play {figure}", figure=the(figure.who)), art=names.portrait(figure), rule="HQ-MON-4"
    )
    if not squares:
        return replace(button, refusal=Refusal("HQ-MON-1", say("It can neither move nor attack.")))
    within = say(
        "It can attack {heroes}.",
        heroes=nouns.company(minion.known.catalogue, [hero.who for hero in heroes]),
    )
    detail = sentences(
        say("{squares} to move.", squares=names.squares(minion.way.points)),
        within if heroes else "",
    )
    return replace(
        button, detail=detail, tool=f"{PLAY}:{figure.id}", cells=cells(minion.board, squares)
    )


def _at_minion(minion: Minion, is_in_hand: bool) -> Preview:
    figure = minion.figure
    lines = sheets.monster_lines(minion.known, figure) if isinstance(figure, Monster) else ()
    button = _pick(minion)
    if is_in_hand:
        return Preview(written(figure.name), lines=lines)
    if button.refusal:
        return Preview(written(figure.name), lines=lines, refusal=button.refusal)
    return Preview(button.label, lines=(button.detail, *lines), buttons=(button,))


def _at_hero(minions: Sequence[Minion], hero: Hero, via: Via) -> Preview:
    """The first minion's blow or, if it has struck or cannot, the next one's that can."""
    first = minions[0]
    others = [each for each in minions if each is not first and each.figure is not hero]
    blows = [monster_previews.blow(each, hero, via) for each in (first, *others)]
    hexes = [
        reading
        for spell in first.spells
        if spell.target.is_one and aiming.is_of_side(first.figure, spell, hero)
        for reading in monster_previews.casts(first, spell, hero, via)
    ]
    leading = [each for each in blows if each.buttons][:1] or monster_previews.pursuit(first, hero)
    if leading and leading[0].buttons:
        return walk_previews.merged([*leading, *hexes])
    # Under one menu, so that a careless click spends no spell.
    buttons = [button for each in hexes for button in each.buttons]
    return replace(blows[0], buttons=(menu(say("Cast a spell…"), buttons),) if buttons else ())


def _spell(minion: Minion, spell: Ability, minions: Sequence[Minion]) -> Button:
    caster, known, aim, name = minion.figure, minion.known, spell.target, spell.id
    is_shared, text = sum(bool(each.spells) for each in minions) > 1, known.catalogue.text(spell)
    label = (
        say("{name}: {text}", name=written(caster.name), text=spell.noun())
        if is_shared
        else spell.noun()
    )
    button = Button(label, text, art=names.spell_art(known.catalogue, spell), rule=spell.rule)
    action = do.Cast(name, figure=caster.id)
    if aim.is_one:
        squares = [at for each in aiming.candidates(known, caster, spell) for at in each.ends]
    elif aim.is_line:
        squares = [at for way in COMPASS for at in aiming.bolt(known, caster.at, way)]
    elif aim.is_many:
        squares = [caster.at]
        button = replace(
            button, detail=sentences(text, say("It is cast from the square you choose."))
        )
    else:
        refusal = minion.refusal(action)
        return replace(
            button, refusal=refusal, command=None if refusal else minion.command((), action)
        )
    readings = {square: _aimed(minion, spell, square, ()) for square in squares}
    if aims := mask_of(square for square, reading in readings.items() if reading.buttons):
        return replace(button, tool=f"{name}:{caster.id}", cells=cells(minion.board, aims))
    if aim.is_many and not aim.is_line and (path := minion.approach(action)):
        return replace(button, tool=f"{name}:{caster.id}", cells=cells(minion.board, 1 << path[-1]))
    refusals = {reading.refusal for reading in readings.values()}
    nobody = Refusal(
        spell.rule or aiming.RULE, say("There is nobody in sight on whom it would work.")
    )
    return replace(button, refusal=(refusals.pop() if len(refusals) == 1 else None) or nobody)


def _aimed(minion: Minion, spell: Ability, square: Square, via: Via) -> Preview:
    caster = minion.figure
    action = do.Cast(spell.id, figure=caster.id)
    if spell.target.is_one:
        there = (
            each for each in aiming.candidates(minion.known, caster, spell) if square in each.ends
        )
        if target := next(there, None):
            return walk_previews.merged(list(monster_previews.casts(minion, spell, target, via)))
        reason = say("Choose a hero.") if spell.target.side == "foe" else say("Choose a figure.")
        return Preview(spell.noun(), refusal=Refusal("HQ-CAST-3", reason))
    if spell.target.is_line:
        way = _way(minion.board, caster.at, square)
        return monster_previews.reading(minion, (), replace(action, direction=way))
    path = minion.path(1 << square, via)
    if path is None:
        return Preview(spell.noun(), refusal=minion.refusal(do.Move(square, caster.id)))
    return monster_previews.reading(minion, path, action)


def _way(board: Board, origin: Square, square: Square) -> str:
    """The point of the compass that is nearest."""
    (ax, ay), (bx, by) = board.grid.xy(origin), board.grid.xy(square)
    angle = atan2(by - ay, bx - ax)
    return max(COMPASS, key=lambda way: cos(atan2(COMPASS[way][1], COMPASS[way][0]) - angle))
