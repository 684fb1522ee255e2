"""A note in its parts: what is met on arrival, what a search brings, and monsters' profiles."""

from dataclasses import dataclass
from itertools import pairwise

from undercroft.formats.notes import finds, foes
from undercroft.formats.notes.wording import Sentence, key, sentences


@dataclass(frozen=True)
class Profile:
    """Paragraphs under a monster's name. They often follow the last note, whatever its letter."""

    told: list[Sentence]
    foe: foes.Foe | None


class Reading:
    def __init__(self, text: str) -> None:
        self.sentences = sentences(text)
        own, self.profiles = _profiles(self.sentences)
        cut = next((n for n, each in enumerate(own) if finds.begins(each)), len(own))
        met, self.searched = own[:cut], own[cut:]
        cut = next((n for n, s in enumerate(met) if finds.sounds(s)), len(met))
        self.met, self.sounded = met[:cut], met[cut:]
        self.own = own
        self._own = key("".join(each.text for each in own))

    def speaks_of(self, profile: Profile) -> bool:
        name = profile.told[0].said.partition(":")[0]
        return not self._own or key(name) in self._own


def _profiles(note: list[Sentence]) -> tuple[list[Sentence], list[Profile]]:
    """Each runs to the next, or to a paragraph about a search."""
    heads = [index for index in range(len(note)) if foes.heads(note, index)]
    own, profiles = note[: heads[0]] if heads else list(note), []
    for start, end in pairwise([*heads, len(note)]):
        breaks = (n for n in range(start + 1, end) if note[n - 1].ends_paragraph)
        cut = next((n for n in breaks if finds.begins(note[n])), end)
        profiles.append(Profile(note[start:cut], foes.understand(note[start:cut])))
        own += note[cut:end]
    return own, profiles
