"""Reads a reader's table: one or two inputs and a target. Where it is in doubt, it asks."""

from collections import Counter
from itertools import islice

import numpy as np

from snippets.lab.cells import split
from snippets.lab.choices import MAX_VALUE
from snippets.lab.data import Table, plain_names
from snippets.lab.fields import spell
from snippets.lab.questions import Reading, Row, Rows
from snippets.lab.refusal import Refusal, quote
from snippets.lab.spellings import MISSING, in_doubt, readings

MAX_BYTES = 2_000_000  # for a table or a saved run
MAX_NAME = 24


def read_table(text: str, reading: Reading) -> Table:
    """Fills in `reading` as it goes, and raises `Unanswered` at the first open question."""
    require_small(text)
    headings, rows = split(text, reading)
    filled = Counter(at for row in rows.values() for at in row)
    full = [at for at in filled if 2 * filled[at] > len(rows)]
    names = {at: headings.get(at, "")[:MAX_NAME] for at in sorted({*headings, *full})}
    if len(names) < 2 or not full:
        raise Refusal("The lab needs two columns or more, and a row below the headings.")
    reading.names, reading.rows = names, rows
    *inputs, target = used = _used_columns(names, max(full), rows, reading)
    if len(labels := _labels(rows, target)) == 1:
        raise Refusal(f"Every target is {quote(*labels)}. The lab needs two different labels.")
    rows = reading.rows = _usable_rows(rows, used, labels, reading)
    columns = [_numbers(rows, at, reading) for at in (inputs if labels else used)]
    targets = np.array([r[target].casefold() for r in rows.values()] if labels else columns.pop())
    kinds = sorted(labels or set(targets.tolist()))
    classes = tuple(labels.get(kind) or spell(kind) for kind in kinds if len(kinds) == 2)
    points = np.column_stack([*columns, targets == kinds[1] if classes else targets])
    titles = [names[at] or plain for at, plain in zip(used, plain_names(len(inputs)), strict=True)]
    return Table(points, tuple(titles), tuple(map(_bounds, points.T.tolist())), classes)


def require_small(text: str) -> None:
    if len(text) > MAX_BYTES:
        raise Refusal(f"This is larger than {MAX_BYTES // 10**6} MB, the most that the lab takes.")


def _used_columns(names: Row, last: int, rows: Rows, reading: Reading) -> list[int]:
    """The inputs, then the target. Unasked, that can only be all the columns, in order."""
    if len(reading.roles) != len(names):
        headed = [at for at in names if names[at]] or list(names)  # row numbers have no heading
        numeric = (at for at in headed if at < last and not _labels(rows, at))
        likely = dict.fromkeys(islice(numeric, 2), "input") | {last: "target"}
        reading.roles = [likely.get(at, "unused") for at in names]
        if "unused" in reading.roles or last not in headed:
            reading.ask("Which columns should the network use?", {"Use these columns": None})
    roles = dict(zip(names, reading.roles, strict=True))
    inputs, targets = ([at for at in names if roles[at] == role] for role in ("input", "target"))
    if len(inputs) not in (1, 2) or len(targets) != 1:
        reading.ask("Choose one or two columns of numbers as inputs, and one target.", {})
    return inputs + targets


def _labels(rows: Rows, at: int) -> dict[str, str]:
    """The two commonest words, each under its lower case. None, if half the cells are numbers."""
    cells = [row[at] for row in rows.values() if not MISSING.fullmatch(row.get(at, ""))]
    if 2 * sum(bool(readings(cell)) for cell in cells) >= len(cells):
        return {}
    spellings = {cell.casefold(): cell[:MAX_NAME] for cell in reversed(cells)}
    commonest = Counter(map(str.casefold, cells)).most_common(2)
    return {key: spellings[key] for key, _ in sorted(commonest)}


def _usable_rows(rows: Rows, used: list[int], labels: dict[str, str], reading: Reading) -> Rows:
    def fault(cell: str, at: int) -> str:
        if at not in reading.names:
            return "which most rows leave empty"
        if labels and at == used[-1]:
            return "" if cell.casefold() in labels else f"not {' or '.join(map(quote, labels))}"
        size = max(map(abs, readings(cell).values()), default=np.inf)
        return "" if size <= MAX_VALUE else "where the lab needs a usable number"

    faults = {
        n: f"Row {n:,} has {quote(row[at]) if at in row else 'nothing'} in column {at + 1}, {why}."
        for n, row in rows.items()
        for at in (*reversed(used), *(row.keys() - reading.names))  # the last fault found is told
        if (why := fault(row.get(at, ""), at))
    }
    if causes := list(faults.values()):
        if len(causes) == len(rows):
            raise Refusal(f"No row can be used. {causes[0]}")
        which = f"all {len(causes):,} rows that cannot be used" if causes[1:] else "that row"
        reading.ask(f"{causes[0]} Mend the table, or go on without {which}?", {"Go on": None})
        reading.passed_over += causes
    return {n: row for n, row in rows.items() if n not in faults}


def _numbers(rows: Rows, at: int, reading: Reading) -> list[float]:
    """A cell with two readings follows the rest of its column, if that shows its decimal mark."""
    cells = {n: readings(row[at]) for n, row in rows.items()}
    marks = {mark for values in cells.values() if len(values) == 1 for mark in values}
    mark = min(marks, default="")
    if len(marks) != 1 and (n := next((n for n in cells if in_doubt(cells[n])), None)):
        (decimal, small), (grouped, large) = sorted(cells[n].items(), key=lambda way: abs(way[1]))
        options = {f"{small:g}, a decimal": decimal, f"{large:g}, in the thousands": grouped}
        mark = reading.ask(f"In row {n:,}, which number is {quote(rows[n][at])}?", options)
    for n, values in cells.items():  # the page then shows the value, not how it was written
        rows[n][at] = spell(values.get(mark, max(values.values())))
    return [float(row[at]) for row in rows.values()]


def _bounds(column: list[float]) -> tuple[float, float]:
    low, high = min(column), max(column)
    margin = 0.0 if low < high else max(abs(low) / 2, 0.5)  # a constant still needs some room
    return max(low - margin, -MAX_VALUE), min(high + margin, MAX_VALUE)
