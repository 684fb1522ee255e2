"""Treasure that belongs where it lies, and a hint wherever a secret door is."""

from undercroft.games.heroquest.generator.builder import Builder
from undercroft.games.heroquest.generator.tables import tables
from undercroft.games.heroquest.scenario.schema import Note, Treasure


def hide(builder: Builder) -> None:
    _in_rooms(builder)
    if room := builder.vault:
        vault, prize = (
            builder.picker.pick(tables().vaults),
            builder.picker.pick(builder.stock.prizes or builder.level.prizes),
        )
        room.lines.append(builder.story.say(vault.sight))
        gold, words = builder.gold(80, 160), builder.story.say(vault.find)
        builder.treasure.append(Treasure(at=room.chest, gold=gold, items=(prize,), text=words))
    _draughts(builder)


def _in_rooms(builder: Builder) -> None:
    """No chest is empty. The healing lies in the later rooms, where it is wanted."""
    picker, rooms = builder.picker, builder.between
    healing = picker.shuffled(rooms[len(rooms) // 3 :])[
        : builder.size.flasks + builder.level.flasks
    ]
    for room in rooms:
        if not (purpose := room.purpose):
            continue
        at, area = room.chest, None if room.chest else builder.spot(room)
        gold, items = 0, (tables().props.flask,)
        if room in healing:
            words = purpose.flask
        elif builder.stock.finds and picker.chance(35):
            words, items = picker.pick(tables().finds), (picker.pick(builder.stock.finds).id,)
        elif purpose.gear and picker.chance(60):
            words, items = purpose.gear.text, (purpose.gear.item,)
        elif room.chest or picker.chance(50):
            words, gold = purpose.coins, builder.gold(20, 70)
        else:
            continue
        text = builder.story.say(words)
        builder.treasure.append(
            Treasure(at=at, area=area, gold=gold, items=() if gold else items, text=text)
        )


def _draughts(builder: Builder) -> None:
    floor = builder.floor
    secret = (way for way in floor.ways if way.secret)
    for way, line in zip(secret, builder.picker.shuffled(tables().draughts), strict=False):
        sides = [side for side in (way.near, way.far) if not floor.vault >> side & 1]
        side = min(sides, key=lambda square: floor.steps(floor.start, 1 << square))
        builder.notes.append(Note(at=builder.board.grid.xy(side), when="enter", text=line))
