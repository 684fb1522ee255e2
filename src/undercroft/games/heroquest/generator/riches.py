"""Treasure that belongs where it lies, and a hint wherever a secret door is."""

from undercroft.games.heroquest.board import GRID
from undercroft.games.heroquest.generator.draft import Draft
from undercroft.games.heroquest.generator.lore import lore
from undercroft.games.heroquest.scenario.schema import Note, Treasure


def hide(draft: Draft) -> None:
    _in_rooms(draft)
    if room := draft.vault:
        vault, prize = draft.lot.pick(lore().vaults), draft.lot.pick(draft.level.prizes)
        room.lines.append(draft.tale.say(vault.sight))
        gold, words = draft.gold(80, 160), draft.tale.say(vault.find)
        draft.treasure.append(Treasure(at=room.chest, gold=gold, items=(prize,), text=words))
    _draughts(draft)


def _in_rooms(draft: Draft) -> None:
    """No chest is empty. The healing lies in the later rooms, where it is wanted."""
    lot, rooms = draft.lot, draft.between
    healing = lot.shuffled(rooms[len(rooms) // 3 :])[: draft.size.flasks + draft.level.flasks]
    for room in rooms:
        if not (purpose := room.purpose):
            continue
        at, area = room.chest, None if room.chest else draft.spot(room)
        gold, items = 0, ("potion-of-healing",)
        if room in healing:
            words = purpose.flask
        elif purpose.gear and lot.chance(60):
            words, items = purpose.gear.text, (purpose.gear.item,)
        elif room.chest or lot.chance(50):
            words, gold = purpose.coins, draft.gold(20, 70)
        else:
            continue
        text = draft.tale.say(words)
        draft.treasure.append(
            Treasure(at=at, area=area, gold=gold, items=() if gold else items, text=text)
        )


def _draughts(draft: Draft) -> None:
    floor = draft.floor
    secret = (way for way in floor.ways if way.secret)
    for way, line in zip(secret, draft.lot.shuffled(lore().draughts), strict=False):
        sides = [side for side in (way.near, way.far) if not floor.vault >> side & 1]
        side = min(sides, key=lambda square: floor.steps(floor.start, 1 << square))
        draft.notes.append(Note(at=GRID.xy(side), when="enter", text=line))
