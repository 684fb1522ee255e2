"""What the rules of `fates.lark` mean."""

from undercroft.formats.notes.foe_meanings import Fate
from undercroft.formats.notes.naming import stems
from undercroft.formats.parsing.parser import Parts, Unclear


def fate(parts: Parts) -> Fate:
    called = [each.word for each in parts.leaves("KIND", "MONSTER", "RANK", "NAME")]
    if called and called[0].after & {"a"}:
        raise Unclear  # any one of them
    return Fate(
        when="death" if parts.has("DEAD") else "attacked",
        kind=parts.value("KIND"),
        words=stems(" ".join(each.text for each in called if "MONSTER" not in each.senses)),
        is_many=bool(called) and (bool(called[-1].ending) or parts.has("ALL")),
    )
