"""The switches at set-up."""

from undercroft.core.ruleset import Option

OPTIONS = (
    Option("heroes_first", "HQ-OPT-1", "The heroes go first"),
    Option("one_damage", "HQ-OPT-2", "An attack costs at most 1 Body Point"),
    Option("free_passing", "HQ-OPT-3", "Heroes pass each other without asking"),
    Option("share_stairs_pits", "HQ-OPT-4", "Heroes may share stairs and open pits"),
    Option("rooms_only", "HQ-OPT-5", "No treasure search in corridors"),
    Option("remote_treasure", "HQ-OPT-6", "The searcher gets treasure at once, from any square"),
    Option("free_pick", "HQ-OPT-7", "Players agree on characters, with no roll"),
    Option("cards_2021", "HQ-OPT-8", "Add the 2021 edition's items"),
    Option("strict_forfeit", "HQ-OPT-9", "Acting first also cancels movement"),
    Option("one_search", "HQ-OPT-10", "One treasure search per area for the whole party"),
)

PRESETS: dict[str, tuple[str, ...]] = {
    "Published rulebook": (
        "heroes_first",
        "free_passing",
        "share_stairs_pits",
        "rooms_only",
        "remote_treasure",
        "cards_2021",
    ),
}
