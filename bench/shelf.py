"""How much of a folder of other people's quests plays by itself? python -m bench.shelf FOLDER

The notes' rows and the lost pieces are Undercroft's own counts, as `check` gives them. Which files
state a monster's numbers, which stories plainly state a goal, and a file's language are found by
crude patterns that share nothing with the reader. Wrong readings need a judge: list them with
--readings, and give the verdicts with --labels.
"""

import argparse
import json
import re
import sys
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from undercroft import games
from undercroft.core.engine.game import Setup
from undercroft.core.engine.simulation import Simulation
from undercroft.core.files.problems import BadInput
from undercroft.formats import opening
from undercroft.games.heroquest.scenario import layout, outline, tally
from undercroft.games.heroquest.scenario.schema import Note, Quest

RULESET = games.ruleset("heroquest")
LABELS = """JSON by each quest's label in --readings, such as {"a.xml": {"wrong": ["B"], "spoils":
["B"], "goal": true, "numbers": false}}: the notes that are misread, those that make the quest
trivial or hopeless, and (in place of the patterns) whether it states a goal, and numbers"""

_GERMAN = re.compile(r"\b(?:der|und|das|ein|eine|ist|nicht|mit|den|sich)\b", re.IGNORECASE)
_ENGLISH = re.compile(r"\b(?:the|and|is|of|this|with|you)\b", re.IGNORECASE)
_GOAL = re.compile(
    r"\b(?:must|are to|have to|(?:task|quest|mission|goal) is|müsst|sollt)\b[^.!?]{0,80}?"
    r"(?:kill|slay|destroy|defeat|find|recover|retrieve|rescue|free|escape|reach|bring|töte|finde"
    r"|befrei|besieg|vernicht)|(?:^|[.!?] +)(?:kill|slay|destroy|defeat|find|recover|rescue)\b",
    re.IGNORECASE,
)
_NAMES = r"(?:attack|angriff)", r"(?:defen[cds]|verteidig)", r"(?:body|körper)"
_GAP = r"[^0-9]{0,25}?"
_PROFILES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        _GAP.join(rf"{name}[a-z :=.]{{0,12}}([0-9]+)" for name in _NAMES),
        rf"move\w*{_GAP}{_GAP.join(_NAMES)}{_GAP}[0-9]+\D{{1,9}}([0-9]+)\D{{1,9}}([0-9]+)"
        r"\D{1,9}([0-9]+)",
    )
]


@dataclass(frozen=True)
class Read:
    label: str  # the file, and the quest's number if it has several
    quest: Quest
    opened: opening.Opened

    @property
    def prose(self) -> str:
        texts = (each.text for parts in tally.as_written(self.quest) for each in parts)
        return " ".join(" ".join(texts).split())

    @property
    def language(self) -> str:
        text = f"{self.quest.story} {self.prose}"
        return "German" if len(_GERMAN.findall(text)) > len(_ENGLISH.findall(text)) else "English"

    @property
    def stated(self) -> set[tuple[int, ...]]:
        """Each Attack, Defend and Body."""
        return {tuple(map(int, each)) for form in _PROFILES for each in form.findall(self.prose)}

    @property
    def fielded(self) -> set[tuple[int, ...]]:
        entry = outline.outline(self.quest)
        monsters = entry["monsters"] + entry["more_monsters"]
        return {(each["attack"], each["defend"], each["body"]) for each in monsters}

    @property
    def losses(self) -> list[str]:
        found = (each for each in self.opened.problems if "left out" in each.message)
        return [f"{each.message} ({each.where})" for each in found]


def shelf(folder: Path) -> Iterator[Read]:
    for path in sorted(p for p in folder.rglob("*") if p.suffix.lower() in (".xml", ".hqb")):
        name = path.relative_to(folder).as_posix()
        try:
            found = opening.open_all_at(path)
        except BadInput as error:
            print(f"{name} is refused: {error}")
            continue
        for number, opened in enumerate(found, 1):
            label = f"{name}#{number}" if found[1:] else name
            if isinstance(opened, opening.Opened) and opened.playable:
                yield Read(label, opened.scenario, opened)
            else:
                print(f"{label} cannot be played")


def readings(read: Read) -> None:
    quest = read.quest
    print(f"\n## {read.label}\nSTORY {' '.join(quest.story.split())}")
    for goal in quest.goals:
        print(f"  => goal: {goal.kind} {goal.target or goal.at or goal.area or ''}")
    if quest.reward:
        print(f"  => reward: {quest.reward} gold")
    for parts in tally.as_written(quest):
        verdict = "table" if any(each.manual for each in parts) else "automated"
        print(f"NOTE {_name(parts)} ({verdict})")
        for part in parts:
            print(f"  [{_use(part)}] {' '.join(part.text.split())}")
            for offer in part.offers:
                print(f"    button: {offer.describe(quest.catalogue)}")
        for line in _made_of(quest, parts[0].letter) if parts[0].letter else ():
            print(f"  => {line}")
    for line in (*_made_of(quest, ""), *_own(quest)):
        print(f"ALSO {line}")
    for line in read.losses:
        print(f"LOST {line}")
    for numbers in sorted(read.stated - read.fielded):
        print(f"NOT FIELDED {numbers}")


def _name(parts: list[Note]) -> str:
    return next(iter(parts[0].part_of), parts[0].letter) or "(no letter)"


def _use(note: Note) -> str:
    if note.when == "never":
        return "never shown" if note.manual else "played"
    how = "for the table" if note.manual else "read out"
    return f"{how}{', secret' * note.secret}, on {note.when} {note.at or 'at the start'}"


def _made_of(quest: Quest, letter: str) -> Iterator[str]:
    """What bears this letter. With none, the triggers and the unusual monsters."""
    catalogue = quest.catalogue
    for board in layout.boards(quest):
        for monster in board.monsters:
            if monster.letter == letter and (letter or monster.name or monster.body):
                yield f"{monster.in_words(catalogue)} at {monster.at}"
                yield from (f"  {each.describe(catalogue)}" for each in monster.abilities)
        for trigger in board.triggers:
            if trigger.letter == letter:
                yield str(trigger.describe(catalogue))
        for part in (*board.treasure, *board.doors, *board.traps) if letter else ():
            if part.letter == letter:
                yield _plainly(part)


def _own(quest: Quest) -> Iterator[str]:
    for breed in quest.breeds:
        yield f"breed {breed.id}: {breed.in_words(quest.catalogue)}"
        yield from (f"  {each.describe(quest.catalogue)}" for each in breed.abilities)
    for thing in quest.things:
        yield _plainly(thing, "abilities", "text")
        yield from (f"  {each.describe(quest.catalogue)}" for each in thing.abilities)
    yield from (
        f"captive {e.in_words()} at {e.at}" for b in layout.boards(quest) for e in b.captives
    )
    yield f"starts {[each.squares[0] for each in quest.starts]}, exit {quest.exit}"


def _plainly(part: Any, *without: str) -> str:
    keys = (key for key in part.__struct_fields__ if key not in ("letter", *without))
    facts = (f"{key} {value}" for key in keys if (value := getattr(part, key)))
    return f"{type(part).__name__.lower()}: {', '.join(facts)}"


def play(read: Read, count: int) -> Counter[str]:
    ruleset, results = RULESET.for_scenario(read.quest), Counter[str]()
    reserves = ruleset.reserves(read.quest)
    setup = Setup({c.seat: "standard" for c in ruleset.chairs if c.seat not in reserves})
    for seed in range(count):
        outcome = Simulation(ruleset, read.quest, setup, seed).play()
        results[
            "unfinished" if not outcome else "won" if outcome.winner == "heroes" else "lost"
        ] += 1
    print(f"{read.label}: {dict(results)}", flush=True)
    return results


def _share(part: int, whole: int) -> str:
    return f"{part} of {whole}" + (f" ({part / whole:.0%})" if whole else "")


def table(reads: list[Read], labels: dict[str, dict[str, Any]]) -> Iterator[tuple[str, str, str]]:
    def having(key: str, guess: dict[str, bool]) -> tuple[list[Read], str]:
        found = [r for r in reads if labels.get(r.label, {}).get(key, guess[r.label])]
        count = sum(key in labels.get(r.label, {}) for r in reads)
        return found, f"labels for {count}, else a pattern" if count else "a pattern"

    for language in ("English", "German"):
        ready = [tally.readiness(each.quest) for each in reads if each.language == language]
        automated, notes = sum(e.automated for e in ready), sum(e.notes for e in ready)
        yield f"{language} notes automated", _share(automated, notes), "check"
        offered = _share(sum(each.offered for each in ready), notes - automated)
        yield f"{language} notes for the table that have buttons", offered, "check"
    stating, how = having("numbers", {r.label: bool(r.stated) for r in reads})
    fielded = sum(bool(each.stated & each.fielded) for each in stating)
    row = "Files whose monster with stated numbers is fielded with them"
    yield row, _share(fielded, len(stating)), how
    stories = [each for each in reads if each.quest.story.strip()]
    given = _share(sum(bool(each.quest.goals) for each in stories), len(stories))
    yield "Stories that give the goal", given, "check"
    plain, how = having("goal", {r.label: bool(_GOAL.search(r.quest.story)) for r in reads})
    given = _share(sum(bool(each.quest.goals) for each in plain), len(plain))
    yield "The same, of those that plainly state one", given, how
    yield "Files that lose pieces", _share(sum(bool(r.losses) for r in reads), len(reads)), "check"
    judged = [each for each in reads if "wrong" in labels.get(each.label, {})]
    if not judged:
        yield "Wrong readings", "not judged", "needs --labels"
        return
    wrong, spoils = (
        sum(len(labels[each.label].get(key, ())) for each in judged) for key in ("wrong", "spoils")
    )
    read = sum(
        any(not part.manual for part in parts)
        for each in judged
        for parts in tally.as_written(each.quest)
    ) + sum(bool(each.quest.goals) for each in judged)
    how = f"labels for {len(judged)}; of the goals, and the notes read in whole or part"
    yield "Wrong readings", f"{_share(wrong, read)}; {spoils} trivial or hopeless", how


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--readings", action="store_true", help="each note beside its reading")
    parser.add_argument("--labels", type=Path, metavar="FILE", help=LABELS)
    parser.add_argument("--play", type=int, default=0, metavar="N", help="bots' games of each")
    options = parser.parse_args()
    if not options.folder.is_dir():
        parser.error(f"{options.folder} is no folder")
    labels = json.loads(options.labels.read_bytes()) if options.labels else {}
    began = time.process_time()
    reads = list(shelf(options.folder))
    seconds = time.process_time() - began
    if unknown := labels.keys() - {each.label for each in reads}:
        parser.error(f"the labels name no quest of the folder: {', '.join(sorted(unknown))}")
    for each in reads if options.readings else ():
        readings(each)
    results = [play(each, options.play) for each in reads] if options.play else []
    print(f"\n{len(reads)} quests, read in {seconds:.1f} CPU seconds.")
    print("| | Result | Judged by |\n|---|---|---|")
    for row in table(reads, labels):
        print(f"| {' | '.join(row)} |")
    if results:
        finished = _share(sum(not each["unfinished"] for each in results), len(results))
        won = _share(sum(each["won"] for each in results), options.play * len(results))
        print(f"| Quests that bots always finish | {finished} | play; heroes won {won} |")
    return int(any(each["unfinished"] for each in results))


if __name__ == "__main__":
    sys.exit(main())
