"""What only the Dark Master sees: the hidden map, what each thing on it is, and his sheets."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from undercroft.core.screen import english
from undercroft.core.screen.scene import Highlight, Preview, Prop, Shape, Sheet, Tag, Token
from undercroft.games.heroquest.board import EVERYWHERE, GRID, WALLS
from undercroft.games.heroquest.catalogue import CHAOS_SPELLS, PIECES, UNARMED
from undercroft.games.heroquest.rules import figures
from undercroft.games.heroquest.scene import names, scripts, shapes, sheets
from undercroft.games.heroquest.state import (
    MASTER,
    Armed,
    Door,
    Hidden,
    Known,
    Lock,
    Monster,
    Note,
    Secrets,
)
from undercroft.space.grid import Square, squares_in

_OCCASIONS = {
    "start": "at the start",
    "reveal": "when this is seen",
    "enter": "when a hero comes here",
    "search": "when this is searched",
    "search-doors": "when this is searched for secret doors",
}
_TEMPERS = {"passive": "Idle until hurt", "fugitive": "Never attacks"}


def board(known: Known, hidden: Hidden) -> list[Shape]:
    """To be drawn with the board that the heroes know."""
    floor = EVERYWHERE & ~(hidden.rock | known.rock | known.floor)
    rock = hidden.rock & ~known.rock & WALLS.beside((floor | known.floor) & ~hidden.blocks)
    # As the heroes would know it, had they seen the rest and nothing else.
    rest = Known(
        name="",
        heroes=[],
        floor=floor,
        rock=rock,
        blocks=hidden.blocks & ~known.blocks,
        furniture=hidden.furniture | known.furniture,
        exit=hidden.exit & ~known.exit,
        doors=[*hidden.doors, *(replace(d, stuck=None) for d in known.doors if d.sides & floor)],
        pieces=hidden.pieces,
        passages=[passage for passage in hidden.passages if floor >> passage.at & 1],
        traps=hidden.traps,
        piles=[replace(each.pile, id=n) for n, each in enumerate(hidden.treasure)],
        monsters=[replace(each.monster, id=f"m{n}") for n, each in enumerate(hidden.lurkers)],
        prisoners=[replace(each, id=f"p{n}") for n, each in enumerate(hidden.prisoners)],
    )
    seen = {shapes.doorway(door).id for door in known.doors}
    drawn = [*shapes.board(rest), *(_note(n, note) for n, note in enumerate(hidden.notes))]
    drawn += (mark for armed in hidden.triggers for mark in _marks(armed))
    places = (
        Highlight(f"unseen:goal:{n}", "goal", shapes.cells(place & ~goal.place))
        for n, (goal, place) in enumerate(zip(known.goals, hidden.places, strict=False))
        if place & ~goal.place
    )
    return [*(veiled for each in drawn if each.id not in seen for veiled in _veil(each)), *places]


def padlocks(known: Known, hidden: Hidden) -> Iterator[Shape]:
    """To be drawn over the doors."""
    for door, lock in _locks(known, hidden):
        if lock.locked and not door.stuck:
            yield from _veil(shapes.padlock(door, "Locked"))
        elif lock.false:
            yield from _veil(shapes.padlock(door, "False door", "blank-wall"))


def _veil(shape: Shape) -> Iterator[Shape]:
    if isinstance(shape, Prop) and shape.art.startswith("treasure"):  # clear of its chest
        x, y = shape.centre
        shape = replace(shape, art="treasure", centre=(x - 0.2, y + 0.2), size=(0.56, 0.56))
    if isinstance(shape, (Prop, Token)):
        yield replace(shape, id=f"unseen:{shape.id}", title=f"{shape.title}, unseen", unseen=True)
    elif hasattr(shape, "unseen"):
        yield replace(shape, id=f"unseen:{shape.id}", unseen=True)


def _anchor(note: Note) -> Square:
    squares = list(squares_in(note.squares))
    return squares[len(squares) // 2]


def _note(number: int, note: Note) -> Prop:
    """In its square's corner, clear of whatever stands there."""
    x, y = GRID.xy(_anchor(note))
    title, at = f"Note {note.letter}".strip(), (x + 0.76, y + 0.26)
    return Prop(f"note:{number}", "note", at, (0.5, 0.5), 0, title, True, label=note.letter or "i")


def _marks(armed: Armed) -> Iterator[Prop]:
    label, title = armed.trigger.letter or str(armed.number), scripts.title(armed)
    for n, (x, y) in enumerate(armed.trigger.at):
        name, at = f"trigger:{armed.board}:{armed.number}:{n}", (x + 0.24, y + 0.26)
        yield Prop(name, "trigger", at, (0.5, 0.5), 0, title, True, label)


def _locks(known: Known, hidden: Hidden) -> Iterator[tuple[Door, Lock]]:
    for door in (*known.doors, *hidden.doors) if hidden.locks else ():
        if not door.is_open and (lock := hidden.lock(door)):
            yield door, lock


def _oddities(known: Known, lock: Lock) -> Iterator[str]:
    if lock.locked:
        key = f"Its key: {names.means(known, lock.key)}." if lock.key else "It has no key."
        yield f"The door is locked. {key}"
    if lock.false:
        yield "The door opens on a blank wall."
    if lock.unfindable:
        yield "No search finds the door."


def annotated(preview: Preview, known: Known, hidden: Hidden, square: Square) -> Preview:
    """With whatever is hidden on that square."""
    found = list(_found(known, hidden, square))
    if not found:
        return preview
    lines = [line for name, more in found for line in (f"Unseen: {name}." * bool(name), *more)]
    if not preview.title:
        preview, lines = replace(preview, title=f"Unseen: {found[0][0]}"), lines[1:]
    return replace(preview, lines=(*preview.lines, *filter(None, lines)))


def _found(known: Known, hidden: Hidden, square: Square) -> Iterator[tuple[str, list[str]]]:
    """Each thing's name, unless the heroes can see it, and what there is to say of it."""
    here = 1 << square
    for monster in known.monsters:
        if monster.at == square:
            yield "", list(_kept(known, monster, hidden.secrets[monster.id]))
    for lurker in hidden.lurkers:
        if (monster := lurker.monster).at == square:
            yield (
                monster.name,
                [*sheets.monster_lines(known, monster), *_kept(known, monster, lurker.secrets)],
            )
    for captive in hidden.prisoners:
        if captive.at == square:
            yield f"{captive.name}, a captive", [hidden.speeches.get(captive.name, "")]
    for piece in hidden.pieces:
        if piece.footprint & here:
            yield PIECES[piece.kind].name, []
    for trap in (*hidden.traps, *known.traps):
        if trap.at == square and (trap in hidden.traps or square in hidden.harms):
            name = english.upper_first(names.trap(trap)) if trap in hidden.traps else ""
            yield name, _harm(hidden, square)
    for treasure in hidden.treasure:
        if (pile := treasure.pile).at == square:
            goods = names.goods(pile.gold, [item.name for item in pile.items]) or "nothing"
            yield "Treasure", [f"A search finds {goods}.", treasure.text]
    for door in hidden.doors:
        if door.sides & here:
            side = names.offset(square, door.a if door.b == square else door.b)
            yield f"{'Secret door' if door.secret else 'Door'} to the {side}", []
    for door, lock in _locks(known, hidden):
        if door.sides & here and (oddities := list(_oddities(known, lock))):
            yield "" if door in hidden.doors else "Lock", oddities
    for passage in hidden.passages:
        if passage.at == square and not known.floor & here:
            yield f"Passage to {passage.name}", []
    for armed in hidden.triggers:
        if GRID.xy(square) in armed.trigger.at:
            yield scripts.title(armed), [scripts.summary(armed)]
    for note in hidden.notes:
        if _anchor(note) == square:
            yield f"Note {note.letter}".strip(), [f"Read out {_OCCASIONS[note.when]}: {note.text}"]
    for mask, name in ((hidden.rock, "Solid rock"), (hidden.blocks, "Blocked square")):
        if mask & here & ~known.rock & ~known.blocks:
            yield name, []


def _harm(hidden: Hidden, square: Square) -> list[str]:
    if not (harm := hidden.harms.get(square)):
        return []
    cost = f"Attacks with {english.dice(harm.dice)}." if harm.dice else f"Costs {harm.damage} Body."
    return [cost, harm.text]


def _nature(known: Known, monster: Monster, secrets: Secrets) -> Iterator[Tag]:
    if secrets.harmed_by:
        banes = ", ".join(names.means(known, name) for name in secrets.harmed_by)
        yield Tag(f"Harmed only by: {banes}", rule="HQ-QUEST-7", kind="boon")
    if monster.temper:
        yield Tag(_TEMPERS[monster.temper], rule="HQ-QUEST-7")


def _kept(known: Known, monster: Monster, secrets: Secrets) -> Iterator[str]:
    yield from (f"{tag.label}." for tag in _nature(known, monster, secrets))
    if secrets.spells:
        yield f"Spells: {', '.join(CHAOS_SPELLS[name].name for name in secrets.spells)}."
    if goods := names.goods(secrets.gold, [item.name for item in secrets.items]):
        yield f"Carries {goods}."


def his_sheets(known: Known, hidden: Hidden, in_hand: str) -> list[Sheet]:
    """His own, and one for each monster on the board."""
    wanderer = hidden.wandering.monster
    numbers = " ".join(
        [*sheets.monster_lines(known, wanderer), *_kept(known, wanderer, hidden.wandering.secrets)]
    )
    tags = (
        Tag(f"Wandering: {wanderer.name}", numbers, "HQ-DECK-9"),
        Tag("Hatched or dashed: unseen", "Only you see it. Point at it to read more."),
        *(
            Tag(scripts.title(armed), scripts.summary(armed), "HQ-QUEST-5")
            for armed in hidden.triggers
            if not armed.trigger.at
        ),
        *(Tag(f"Flag {name}: {value}", rule="HQ-QUEST-5") for name, value in hidden.flags.items()),
    )
    line = f"{len(known.monsters)} on the board, {len(hidden.lurkers)} in wait"
    is_active = known.playing == MASTER and not known.outcome and not in_hand
    own = Sheet(MASTER, MASTER, "Dark Master", "master", (0, 0), line, tags, active=is_active)
    return [own, *(_sheet(known, hidden, each, each.id == in_hand) for each in known.monsters)]


def _sheet(known: Known, hidden: Hidden, monster: Monster, active: bool) -> Sheet:
    secrets = hidden.secrets[monster.id]
    tags = [Tag(*names.CONDITIONS[each], "bane") for each in dict.fromkeys(monster.conditions)]
    tags += [Tag(f"Move {monster.move}"), Tag(f"Mind {monster.base_mind}")]
    tags += _nature(known, monster, secrets)
    for name, count in Counter(secrets.spells).items():
        spell = CHAOS_SPELLS[name]
        tags.append(Tag(sheets.times(spell.name, count), spell.text, spell.rule, "spell"))
    if goods := names.goods(secrets.gold, [item.name for item in secrets.items]):
        tags.append(Tag(f"Carries {goods}", kind="gold"))
    attack = figures.attack_dice(known, monster, UNARMED)
    line = f"Attack {attack} · Defend {figures.defend_dice(known, monster)}"
    has_played = known.playing == MASTER and monster.id not in (*known.waiting, known.turn.figure)
    return Sheet(
        monster.id,
        None,
        monster.name,
        monster.kind,
        (monster.body, monster.base_body),
        line,
        tuple(tags),
        "Done for this turn" * has_played,
        active,
    )
