"""All that it takes to repeat a run: its settings, its data, and the weights set by hand."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from snippets.lab.choices import ACTIVATIONS, MAX_STEP, OWN, Settings
from snippets.lab.data import Table, built_in
from snippets.lab.fields import number, spell, whole
from snippets.lab.refusal import Refusal, quote
from snippets.lab.shapes import SHAPES
from snippets.network import Network, random_network

MAX_EDITS = 2_000  # enough to set every parameter of the largest network twice
MAX_WEIGHT = 1_000


class Edit(NamedTuple):
    """After `step` steps, `net.parameters[array].flat[entry]` is set to `value`."""

    step: int
    array: int
    entry: int
    value: float


@dataclass(frozen=True)
class Recipe:
    settings: Settings
    edits: tuple[Edit, ...] = ()
    own: Table | None = None  # kept while other data is chosen, so that the reader can go back

    @property
    def table(self) -> Table:
        if self.settings.data != OWN:
            return built_in(self.settings)
        return self.own or EMPTY

    @property
    def widths(self) -> tuple[int, ...]:
        source = SHAPES.get(self.settings.data) or self.own or EMPTY
        return (len(source.bounds) - 1, *self.settings.layers, 1)

    def start(self) -> Network:
        """The network before any step or edit."""
        settings = self.settings
        return random_network(self.widths, ACTIVATIONS[settings.activation], settings.seed)

    def with_edit(self, edit: Edit) -> "Recipe":
        """Edits at later steps belonged to a run that this one now parts from."""
        kept = [each for each in self.edits if each.step <= edit.step and each[:3] != edit[:3]]
        if len(kept) >= MAX_EDITS:
            raise Refusal(f"A run holds up to {MAX_EDITS:,} edits, and this one has them all.")
        return replace(self, edits=(*kept, edit))

    def revised(self, settings: Settings, own: Table | None) -> "Recipe":
        """New settings or data. Weights set before the first step stay, while they still fit."""
        fresh = Recipe(settings, (), own)
        if (fresh.widths, settings.seed) != (self.widths, self.settings.seed):
            return fresh
        return replace(fresh, edits=tuple(edit for edit in self.edits if edit.step == 0))


EMPTY = replace(built_in(Settings()), rows=built_in(Settings()).rows[:0])


def read_weight(text: str) -> float:
    return number(text, "A weight or bias", -MAX_WEIGHT, MAX_WEIGHT)


def spell_edits(edits: tuple[Edit, ...]) -> str:
    return ",".join(":".join(map(spell, edit)) for edit in edits)


def read_edits(text: str, net: Network) -> tuple[Edit, ...]:
    items = text.split(",") if text else []
    if len(items) > MAX_EDITS:
        raise Refusal(f"A run holds up to {MAX_EDITS:,} edits, not {len(items):,}.")
    return tuple(sorted((_read_edit(item, net) for item in items), key=lambda edit: edit.step))


def _read_edit(text: str, net: Network) -> Edit:
    parts = text.split(":")
    if len(parts) != len(Edit._fields):
        raise Refusal(f"An edit must read step:array:entry:value, not {quote(text)}.")
    step = whole(parts[0], "An edit's step", 0, MAX_STEP)
    array = whole(parts[1], "An edit's array", 0, len(net.parameters) - 1)
    entry = whole(parts[2], "An edit's entry", 0, net.parameters[array].size - 1)
    return Edit(step, array, entry, read_weight(parts[3]))
