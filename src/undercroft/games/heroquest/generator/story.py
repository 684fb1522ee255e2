"""Who, where and why: the names that every line of one quest shares."""

from undercroft.core.screen.message import capital
from undercroft.games.heroquest.generator.picker import Picker
from undercroft.games.heroquest.generator.tables import Faction, Lines, tables

_PRONOUNS = {
    "he": {"he": "he", "him": "him", "his": "his"},
    "she": {"he": "she", "him": "her", "his": "her"},
}


class Story:
    def __init__(self, picker: Picker, faction: Faction) -> None:
        self._picker = picker
        self.faction = faction
        self.errand = picker.pick(tables().errands)
        self.villain = picker.pick(faction.villains)
        pronoun = picker.pick(faction.names)
        name = picker.pick(faction.names[pronoun])
        self.slots = {
            "town": picker.pick(tables().towns),
            "patron": picker.pick(tables().patrons),
            "site": picker.pick(faction.sites),
            "folk": faction.folk,
            "villain": name,
            "styled": f"{name} {picker.pick(faction.epithets)}",
            "warden": picker.pick(faction.wardens),
            **_PRONOUNS[pronoun],
        }
        more = {"role": self.villain.role, **picker.pick(self.errand.subjects)}
        self.slots |= {slot: self.say(text) for slot, text in more.items()}

    def say(self, line: str) -> str:
        """`{Site}` is `{site}` with a capital."""
        capitals = {str(capital(slot)): str(capital(text)) for slot, text in self.slots.items()}
        return line.format_map(self.slots | capitals)

    def one_of(self, lines: Lines) -> str:
        return self.say(self._picker.pick(lines))

    def introduction(self) -> str:
        parts = (self.faction.troubles, tables().leaders, self.errand.charges)
        return " ".join(map(self.one_of, parts))

    def ending(self) -> str:
        return " ".join(map(self.one_of, (self.errand.endings, self.faction.reliefs)))
