"""The words above and below a table."""

from collections.abc import Iterable

from ..harm.victim import TOUGHNESS, Victim
from ..poison.poison import BANGS, INPUTS, READINGS, Poison
from ..poison.telling import told
from .cells import INFINITE, SURE_DIGITS

_SPARE = {
    "target": "A spare point of Balm lowers the sixes needed.",
    "heal": "A spare point of Balm heals the victim.",
}
_CODES = (
    "E is rounded up. Each + is a full quarter more: 2+ is at least 2.25, 2++ at least 2.5 and "
    "2+++ at least 2.75. So 0 means under a quarter. The counts come from the true mean, not from "
    "the rounded E."
)

NO_POOL_TAKES = "; no points are lost to "
CURE, NEVER = "cure", "never"
"""The heading and the mark of the column that shows which rows cannot be cured."""
NO_CURE = f"A row marked “{NEVER}” cannot be cured, however the dice fall. The rest can."
LEFT_OUT = "An N and T that cannot be cured, however the dice fall, are left out."


def options(poison: Poison) -> str:
    """The options and triggers, for any N."""
    words = poison.options()
    if poison.bang and poison.fixed is None:
        bang = BANGS[poison.bang]
        half = f"{bang} (half the dice fixed, rounded down)"
        words = [half if each.startswith(bang) else each for each in words]
    return ", ".join(words) or "none"


def readings(poison: Poison) -> list[str]:
    """A sentence for each reading that is not the default."""
    spare = [_SPARE[poison.spare]] if poison.spare in _SPARE else []
    said = spare + [INPUTS[name].help for name in READINGS if getattr(poison, name)]
    return [poison.faces.worded(sentence) for sentence in said]


def toughness(poison: Poison) -> str:
    """The victim's toughness, as it would be typed."""
    given, declared = poison.victim.inputs() if poison.victim else {}, Victim.declared()
    names = (name for name in TOUGHNESS if name in given)
    return "; ".join(f"{name} {declared[name].kind.write(given[name])}" for name in names)


def victim(poison: Poison) -> str:
    """The victim's pools, on one line."""
    if not (victim := poison.victim):
        return ""
    parts = []
    for name, pool in victim.pools.items():
        about = ["fatal"] if name in victim.fatal else []
        about += [f"{victim.wounds[name]} lost already"] if victim.wounds.get(name) else []
        about += [f"regains {victim.recovery[name]} a roll"] if victim.recovery.get(name) else []
        heal = name in poison.harmed and poison.healing(name)
        about += [f"Balm heals {heal}"] if heal else []
        taken = [damage for damage, drained in victim.drains.items() if drained == name]
        about += [f"takes {' + '.join(taken)}"] if taken else []
        parts.append(f"{pool} {name}" + (f" ({', '.join(about)})" if about else ""))
    idle = [damage for damage in victim.drains if not victim.pool_of(damage)]
    return ", ".join(parts) + f"{NO_POOL_TAKES}{' + '.join(idle)}" * bool(idle)


def rules(poison: Poison, with_harm: bool) -> tuple[str, ...]:
    """All that the figures depend on."""
    said = readings(poison)
    lines = [f"Options: {options(poison)}. Readings: {' '.join(said) or 'the defaults.'}"]
    lines += [] if poison.faces.is_usual else [f"Die: d{poison.die}; {poison.faces.meaning}."]
    if poison.levels and (with_harm or poison.victim):
        levels = (f"{harm} at {ks}" for ks, harm in poison.levels.in_words(poison.n))
        lines.append(f"Harm: {'; '.join(levels)}.")
    lines += [f"Victim: {victim(poison)}."] if poison.victim else []
    lines += [f"Toughness: {tough}."] if (tough := toughness(poison)) else []
    lines += [f"Event {x}: {told(each, poison.faces)}" for x, each in enumerate(poison.events, 1)]
    lines += [f"Time between rolls: {poison.interval}."] if poison.interval else []
    return tuple(lines)


def footnotes(
    key: str, style: str, texts: Iterable[str], *, no_die: bool, bounded: bool, cures: str
) -> tuple[str, ...]:
    """The key, and a note for each special kind of cell that the table holds."""
    texts = set(texts)
    tiny = next((text for text in texts if text.startswith("<")), "")
    marks = ["A blank stands for what cannot happen."] if "" in texts else []
    marks += ["A blank row has too few dice for its Bang."] if no_die else []
    marks += [f"A figure of {tiny} is small, but not 0."] if tiny else []
    notes = [f"T is the sixes needed and N the dice in the pool. {key}"]
    notes += [_CODES] if style == "codes" else []
    notes += [cures] if cures else []
    notes += [" ".join(marks)] if marks else []
    if INFINITE in texts:
        notes.append(
            f"{INFINITE} is infinite: the course may never end, or it always ends but is so often "
            "very long that there is no mean."
        )
    if bounded:
        why = ", and need not be fractions" if style == "fractions" else ""
        notes.append(
            "Where no exact fraction was worked out, figures are good to "
            f"{SURE_DIGITS} digits before rounding{why}."
        )
    return tuple(notes)
