"""The switches at set-up."""

from undercroft.core.ruleset import Option
from undercroft.core.screen.message import Text, say

OPTIONS = (
    Option("heroes_first", "HQ-OPT-1", say("The heroes go first")),
    Option("one_damage", "HQ-OPT-2", say("An attack costs at most 1 Body Point")),
    Option("free_passing", "HQ-OPT-3", say("Heroes pass each other without asking")),
    Option("share_stairs_pits", "HQ-OPT-4", say("Heroes may share stairs and open pits")),
    Option("rooms_only", "HQ-OPT-5", say("No treasure search in corridors")),
    Option(
        "remote_treasure", "HQ-OPT-6", say("The searcher gets treasure at once, from any square")
    ),
    Option("free_pick", "HQ-OPT-7", say("Players agree on characters, with no roll")),
    Option("cards_2021", "HQ-OPT-8", say("Add the 2021 edition's items")),
    Option("strict_forfeit", "HQ-OPT-9", say("Acting first also cancels movement")),
    Option("one_search", "HQ-OPT-10", say("One treasure search per area for the whole party")),
)

PRESETS: dict[Text, tuple[str, ...]] = {
    say("Published rulebook"): (
        "heroes_first",
        "free_passing",
        "share_stairs_pits",
        "rooms_only",
        "remote_treasure",
        "cards_2021",
    ),
}
