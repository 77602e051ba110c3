"""The text of a field or a link to its value, and back."""

from snippets.lab.refusal import Refusal, quote
from snippets.lab.spellings import COMMA, in_doubt, readings


def number(text: str, name: str, low: float, high: float, likely: float = 0) -> float:
    """A field's value. The lab itself writes 1.250 for one and a quarter, so that is in doubt only
    where values as large as 1250 are `likely`. 1,250 always is."""
    values = readings(text)
    if in_doubt(values) and (COMMA in text or abs(values[COMMA]) <= likely):
        small, large = sorted(values.values(), key=abs)
        raise Refusal(f"{name}, {quote(text)}, has two readings. Type {small:.4f} or {large:g}.")
    value = next(iter(values.values()), None)
    if value is None or not low <= value <= high:
        raise Refusal(f"{name} must be a number from {low:g} to {high:g}, not {quote(text)}.")
    return value


def whole(text: str, name: str, low: int, high: int) -> int:
    """A count has no decimals, so 8,000 and 8.000 are both eight thousand."""
    value = max(readings(text).values(), default=None)
    if value is None or "%" in text or not (value.is_integer() and low <= value <= high):
        raise Refusal(f"{name} must be a whole number from {low:,} to {high:,}, not {quote(text)}.")
    return int(value)


def spell(value: object) -> str:
    """The shortest text that reads back as exactly this value."""
    if isinstance(value, tuple):
        return ",".join(map(spell, value))
    return str(value).removesuffix(".0").replace("e+", "e")
