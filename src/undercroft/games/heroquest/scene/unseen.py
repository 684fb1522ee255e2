"""What only the Dark Master sees: the hidden map, what each thing on it is, and his sheets."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from undercroft.core.screen.message import Text, capital, listed, say, sentences, written
from undercroft.core.screen.scene import Highlight, Preview, Prop, Shape, Sheet, Tag, Token
from undercroft.games.heroquest import nouns
from undercroft.games.heroquest.board import Board
from undercroft.games.heroquest.scene import names, shapes, sheets, trigger_lines
from undercroft.games.heroquest.state import (
    MASTER,
    Armed,
    Door,
    Hidden,
    Known,
    Lock,
    Lurker,
    Monster,
    Note,
    Secrets,
)
from undercroft.games.heroquest.vocabulary import nature
from undercroft.games.heroquest.vocabulary.quest_figures import card_name
from undercroft.games.heroquest.vocabulary.quest_map import places
from undercroft.space.grid import Square, squares_in

_READ_OUT = {
    "start": say("Read out at the start: {text}"),
    "reveal": say("Read out when this is seen: {text}"),
    "enter": say("Read out when a hero comes here: {text}"),
    "search": say("Read out when this is searched: {text}"),
    "search-doors": say("Read out when this is searched for secret doors: {text}"),
    "search-traps": say("Read out when this is searched for traps: {text}"),
    "step": say("Read out when a hero steps here: {text}"),
    "open": say("Read out when this door is tried: {text}"),
    "trap": say("Read out when this trap has sprung: {text}"),
    "death": say("Read out when the monster that began here dies: {text}"),
    "wandering": say("Read out when the wandering monster is drawn: {text}"),
}
_TEMPERS = {"passive": say("Idle until hurt"), "fugitive": say("Never attacks")}


def board(known: Known, hidden: Hidden) -> list[Shape]:
    """To be drawn with the board that the heroes know."""
    floor = known.board.everywhere & ~(hidden.rock | known.rock | known.floor)
    rock = (
        hidden.rock & ~known.rock & known.board.walls.beside((floor | known.floor) & ~hidden.blocks)
    )
    # As the heroes would know it, had they seen the rest and nothing else.
    rest = Known(
        name="",
        catalogue_key=known.catalogue_key,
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
        patches=tuple(
            replace(it, id=n, squares=it.squares & floor) for n, it in enumerate(hidden.patches)
        ),
        piles=[replace(each.pile, id=n) for n, each in enumerate(hidden.treasure)],
        monsters=[replace(each.monster, id=f"m{n}") for n, each in enumerate(hidden.lurkers)],
        prisoners=[replace(each, id=f"p{n}") for n, each in enumerate(hidden.prisoners)],
    )
    seen = {shapes.doorway(known.board, door).id for door in known.doors}
    drawn = [
        *shapes.board(rest),
        *(_note(known.board, n, note) for n, note in enumerate(hidden.notes)),
    ]
    drawn += (mark for armed in hidden.triggers for mark in _marks(armed))
    goals = (
        Highlight(f"unseen:goal:{n}", "goal", shapes.cells(known.board, place & ~goal.place))
        for n, (goal, place) in enumerate(zip(known.goals, hidden.places, strict=False))
        if place & ~goal.place
    )
    return [*(veiled for each in drawn if each.id not in seen for veiled in _veil(each)), *goals]


def padlocks(known: Known, hidden: Hidden) -> Iterator[Shape]:
    """To be drawn over the doors."""
    for door, lock in _locks(known, hidden):
        if lock.locked and not door.stuck:
            yield from _veil(shapes.padlock(known.board, door, say("Locked")))
        elif lock.false:
            yield from _veil(shapes.padlock(known.board, door, say("False door"), "blank-wall"))


def _veil(shape: Shape) -> Iterator[Shape]:
    if isinstance(shape, Prop) and shape.art.startswith("treasure"):  # clear of its chest
        x, y = shape.centre
        shape = replace(shape, art="treasure", centre=(x - 0.2, y + 0.2), size=(0.56, 0.56))
    if isinstance(shape, (Prop, Token)):
        yield replace(
            shape,
            id=f"unseen:{shape.id}",
            title=say("{title}, unseen", title=shape.title),
            unseen=True,
        )
    elif hasattr(shape, "unseen"):
        yield replace(shape, id=f"unseen:{shape.id}", unseen=True)


def _anchor(note: Note) -> Square:
    squares = list(squares_in(note.squares))
    return squares[len(squares) // 2]


def _note_title(note: Note) -> Text:
    return say("Note {letter}", letter=note.letter) if note.letter else say("Note")


def _note(board: Board, number: int, note: Note) -> Prop:
    """In its square's corner, clear of whatever stands there."""
    x, y = board.grid.xy(_anchor(note))
    title, at = _note_title(note), (x + 0.76, y + 0.26)
    return Prop(f"note:{number}", "note", at, (0.5, 0.5), 0, title, True, label=note.letter or "i")


def _marks(armed: Armed) -> Iterator[Prop]:
    label, title = armed.trigger.letter or str(armed.number), trigger_lines.title(armed)
    for n, (x, y) in enumerate(armed.trigger.at):
        name, at = f"trigger:{armed.board}:{armed.number}:{n}", (x + 0.24, y + 0.26)
        yield Prop(name, "trigger", at, (0.5, 0.5), 0, title, True, label)


def _locks(known: Known, hidden: Hidden) -> Iterator[tuple[Door, Lock]]:
    for door in (*known.doors, *hidden.doors) if hidden.locks else ():
        if not door.is_open and (lock := hidden.lock(door)):
            yield door, lock


def _oddities(known: Known, lock: Lock) -> Iterator[Text]:
    if lock.locked and lock.key:
        yield say("The door is locked. Its key: {key}.", key=_means(known, lock.key))
    elif lock.locked:
        yield say("The door is locked. It has no key.")
    if lock.false:
        yield say("The door opens on a blank wall.")
    if lock.to:
        yield _leads(known, lock.to)
    if lock.unfindable:
        yield say("No search finds the door.")


def _leads(known: Known, to: Iterable[Square]) -> Text:
    return say("It leads to {places}.", places=places(map(known.board.grid.xy, to)))


def _means(known: Known, id_: str) -> Text:
    return capital(card_name(known.catalogue, id_))


def annotated(preview: Preview, known: Known, hidden: Hidden, square: Square) -> Preview:
    """With whatever is hidden on that square."""
    found = list(_found(known, hidden, square))
    if not found:
        return preview
    lines = [
        line for name, more in found for line in (name and say("Unseen: {name}.", name=name), *more)
    ]
    if not preview.title:
        preview, lines = replace(preview, title=say("Unseen: {name}", name=found[0][0])), lines[1:]
    return replace(preview, lines=(*preview.lines, *filter(None, lines)))


def _found(known: Known, hidden: Hidden, square: Square) -> Iterator[tuple[Text, list[Text]]]:
    """Each thing's name, unless the heroes can see it, and what there is to say of it."""
    here = 1 << square
    for monster in known.monsters:
        if square in monster.ends:
            yield "", list(_kept(known, monster, hidden.secrets[monster.id]))
    for lurker in hidden.lurkers:
        if square in lurker.monster.ends:
            yield written(lurker.monster.name), _all_about(known, lurker)
    for captive in hidden.prisoners:
        if captive.at == square:
            speech = written(hidden.speeches.get(captive.name, ""))
            yield say("{name}, a captive", name=written(captive.name)), [speech]
    for piece in hidden.pieces:
        if piece.footprint & here:
            yield piece.entry.noun(), []
    for trap in (*hidden.traps, *known.traps):
        if trap.at == square and (trap in hidden.traps or square in hidden.harms):
            name = capital(names.trap(trap, "bare")) if trap in hidden.traps else ""
            yield name, [*_harm(hidden, square), known.catalogue.text(trap.entry)]
    for patch in hidden.patches:
        if patch.squares & here and not known.floor & here:
            yield patch.entry.noun(), [known.catalogue.text(patch.entry)]
        if patch.squares & here and patch.exits:
            yield "" if not known.floor & here else say("Its far end"), [_leads(known, patch.exits)]
    for treasure in hidden.treasure:
        if (pile := treasure.pile).at == square:
            goods = nouns.goods(known.catalogue, pile.gold, pile.items) or say("nothing")
            finds = say("A search finds {goods}.", goods=goods)
            yield say("Treasure"), [finds, written(treasure.text)]
    for door in hidden.doors:
        if door.sides & here:
            side = names.offset(known.board, square, door.a if door.b == square else door.b)
            title = say("Secret door to the {side}") if door.secret else say("Door to the {side}")
            yield title.given(side=side), []
    for door, lock in _locks(known, hidden):
        if door.sides & here and (oddities := list(_oddities(known, lock))):
            yield "" if door in hidden.doors else say("Lock"), oddities
    for passage in hidden.passages:
        if passage.at == square and not known.floor & here:
            yield say("Passage to {board}", board=passage.name), []
    for armed in hidden.triggers:
        if known.board.grid.xy(square) in armed.trigger.at:
            yield (
                trigger_lines.title(armed),
                [trigger_lines.summary(armed.trigger, known.catalogue)],
            )
    for note in hidden.notes:
        if _anchor(note) == square:
            said = say("For you alone: {text}") if note.secret else _READ_OUT[note.when]
            yield _note_title(note), [said.given(text=written(note.text))]
    for mask, title in ((hidden.rock, say("Solid rock")), (hidden.blocks, say("Blocked square"))):
        if mask & here & ~known.rock & ~known.blocks:
            yield title, []


def _harm(hidden: Hidden, square: Square) -> list[Text]:
    if not (harm := hidden.harms.get(square)):
        return []
    if harm.dice:
        return [say("Attacks with {dice}.", dice=names.dice(harm.dice)), written(harm.text)]
    return [say("Costs {count} Body.", count=harm.damage), written(harm.text)]


def _nature(known: Known, monster: Monster, secrets: Secrets) -> Iterator[Tag]:
    if secrets.harmed_by:
        banes = listed((_means(known, name) for name in secrets.harmed_by), ", ")
        yield Tag(say("Harmed only by: {banes}", banes=banes), rule="HQ-QUEST-7", kind="boon")
    if secrets.immune_to:
        means = listed((_means(known, name) for name in secrets.immune_to), ", ")
        yield Tag(say("Immune to: {means}", means=means), rule="HQ-QUEST-7", kind="boon")
    waits = secrets.dormant_until * monster.has("dormant"), secrets.unharmed_until
    for fact in nature.secrets(*waits, secrets.becomes, known.catalogue):
        yield Tag(say("Secret"), say("It {fact}.", fact=fact), "HQ-X-14", "boon")
    if monster.temper:
        yield Tag(_TEMPERS[monster.temper], rule="HQ-QUEST-7")


def _carries(known: Known, secrets: Secrets) -> Text:
    goods = nouns.goods(known.catalogue, secrets.gold, secrets.items)
    return goods and say("Carries {goods}", goods=goods)


def _kept(known: Known, monster: Monster, secrets: Secrets) -> Iterator[Text]:
    yield from (tag.detail or names.stop(tag.label) for tag in _nature(known, monster, secrets))
    if secrets.spells:
        spells = (known.catalogue.spell(name, of_a_hero=False).noun() for name in secrets.spells)
        yield say("Spells: {spells}.", spells=listed(spells, ", "))
    if carries := _carries(known, secrets):
        yield names.stop(carries)


def _all_about(known: Known, lurker: Lurker) -> list[Text]:
    monster = lurker.monster
    return [*sheets.monster_lines(known, monster), *_kept(known, monster, lurker.secrets)]


def his_sheets(known: Known, hidden: Hidden, in_hand: str) -> list[Sheet]:
    """His own, and one for each monster on the board."""
    wanders = say("Wandering: {name}", name=written(hidden.wandering.monster.name))
    tags = (
        Tag(wanders, sentences(*_all_about(known, hidden.wandering)), "HQ-DECK-9"),
        Tag(say("Hatched or dashed: unseen"), say("Only you see it. Point at it to read more.")),
        *(
            Tag(
                trigger_lines.title(armed),
                trigger_lines.summary(armed.trigger, known.catalogue),
                "HQ-QUEST-5",
            )
            for armed in hidden.triggers
            if not armed.trigger.at
        ),
        *(
            Tag(say("Flag {flag}: {number}", flag=written(name), number=value), rule="HQ-QUEST-5")
            for name, value in hidden.flags.items()
        ),
    )
    line = say(
        "{seen} on the board, {unseen} in wait",
        seen=len(known.monsters),
        unseen=len(hidden.lurkers),
    )
    is_active = known.playing == MASTER and not known.outcome and not in_hand
    own = Sheet(MASTER, MASTER, say("Dark Master"), "master", (0, 0), line, tags, active=is_active)
    return [own, *(_sheet(known, hidden, each, each.id == in_hand) for each in known.monsters)]


def _sheet(known: Known, hidden: Hidden, monster: Monster, active: bool) -> Sheet:
    secrets, catalogue = hidden.secrets[monster.id], known.catalogue
    tags = [*sheets.statuses_of(known, monster)]
    tags += [
        Tag(sheets.number("move", monster.move)),
        Tag(sheets.number("mind", monster.base_mind)),
    ]
    tags += [*sheets.nature(known, monster), *_nature(known, monster, secrets)]
    for name, count in Counter(secrets.spells).items():
        spell = catalogue.spell(name, of_a_hero=False)
        tags.append(
            Tag(sheets.times(spell.noun(), count), catalogue.text(spell), spell.rule, "spell")
        )
    if carries := _carries(known, secrets):
        tags.append(Tag(carries, kind="gold"))
    has_played = known.playing == MASTER and monster.id not in (*known.waiting, known.turn.figure)
    return Sheet(
        monster.id,
        None,
        written(monster.name),
        names.portrait(monster),
        (monster.body, monster.base_body),
        sheets.dice_line(known, monster),
        tuple(tags),
        say("Done for this turn") if has_played else "",
        active,
    )
