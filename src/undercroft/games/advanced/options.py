"""The switches at set-up."""

from undercroft.core.ruleset import Option

OPTIONS = (
    Option("master_seat", "AHQ-DC-1", "A game master with dungeon counters, not the solo rules"),
    Option(
        "straight_portcullis", "AHQ-OPT-1", "A portcullis across a room follows a row or column"
    ),
    Option("door_ends_own_turn", "AHQ-OPT-2", "Opening a door or chest ends only that Hero's turn"),
    Option("attack_then_move", "AHQ-OPT-3", "A model may attack before it moves"),
    Option("tactics_table", "AHQ-OPT-4", "Solo monsters roll for their tactics"),
    Option("pit_always_falls", "AHQ-OPT-5", "A spotted pit still takes its victim"),
    Option("recover_on_victory", "AHQ-OPT-6", "No missiles are recovered after an escape"),
)

PRESETS: dict[str, tuple[str, ...]] = {
    "Published rulebook": tuple(option.name for option in OPTIONS if option.name != "master_seat"),
}
