"""The stages of drawing a first quest, and which of them are done."""

from undercroft.core.screen.palette import Stage
from undercroft.games.heroquest.palette import naming
from undercroft.games.heroquest.scenario import layout
from undercroft.games.heroquest.scenario.schema import Quest

UNTITLED = "Untitled quest"


def stages(quest: Quest) -> list[Stage]:
    boards = layout.boards(quest)
    has_monsters = any(board.monsters for board in boards)
    stairs, weakest = naming.with_role(quest.catalogue, "stairs"), naming.ranks(quest.catalogue)[0]
    rooms = Stage("Rooms", bool(quest.board.rooms), "drag out some rooms and corridors", "rooms")
    return [
        *([] if quest.board.printed.rooms else [rooms]),
        Stage("Stairs", bool(layout.starts(quest)), "put the stairs in a room", f"pieces:{stairs}"),
        Stage("Doors", bool(quest.doors), "put doors in the walls", "doors"),
        Stage("Monsters", has_monsters, "put monsters in the rooms", f"monsters:{weakest.id}"),
        Stage("Goal", bool(quest.goals), "pick one of the Goals, such as a boss", "slay-a-boss"),
        Stage("Title", quest.name != UNTITLED, "give it a title and a story", field="name"),
    ]
