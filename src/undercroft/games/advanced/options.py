"""The switches at set-up."""

from undercroft.core.ruleset import Option
from undercroft.core.screen.message import Text, say

OPTIONS = (
    Option(
        "master_seat", "AHQ-DC-1", say("A game master with dungeon counters, not the solo rules")
    ),
    Option(
        "straight_portcullis",
        "AHQ-OPT-1",
        say("A portcullis across a room follows a row or column"),
    ),
    Option(
        "door_ends_own_turn", "AHQ-OPT-2", say("Opening a door or chest ends only that Hero's turn")
    ),
    Option("attack_then_move", "AHQ-OPT-3", say("A model may attack before it moves")),
    Option("tactics_table", "AHQ-OPT-4", say("Solo monsters roll for their tactics")),
    Option("pit_always_falls", "AHQ-OPT-5", say("A spotted pit still takes its victim")),
    Option("recover_on_victory", "AHQ-OPT-6", say("No missiles are recovered after an escape")),
)

PRESETS: dict[Text, tuple[str, ...]] = {
    say("Published rulebook"): tuple(
        option.name for option in OPTIONS if option.name != "master_seat"
    ),
}
