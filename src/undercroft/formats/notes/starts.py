"""Notes that say where the heroes start."""

import re

_PARTY = "hero(?:es)?|players|characters|party|held(?:en)?"
_ONE_OF_IT = "barbarian|dwarf|elf|wizard|barbar|zwerg"
_STARTS = (
    r"(?:all |will |must |may )?(?:starte[nt]|beginn(?:en|t)|(?:starts?|begins?)"
    r"(?: (?:the|this|their|his) (?:quest|game|adventure))?(?: (?:here|in|on|at|from)\b|[.!]|$))"
)
ALL_START_HERE = re.compile(
    rf"\b(?:{_PARTY}) {_STARTS}|\b(?:this|here) is the start(?:ing)? (?:room|place|point|square)"
    rf"|\bplace (?:all )?the (?:{_PARTY}|{_ONE_OF_IT})[\w ]{{0,50}}"
    r" at the (?:start|beginning) of (?:the|this) (?:quest|game)",
    re.IGNORECASE,
)
SOME_START_HERE = re.compile(rf"\b(?:{_ONE_OF_IT}) {_STARTS}", re.IGNORECASE)
