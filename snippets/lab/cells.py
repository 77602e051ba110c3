"""Text to a row of headings and the rows of cells below it."""

import csv
import io
import unicodedata
from itertools import islice
from statistics import mode

from snippets.lab.choices import MAX_ROWS
from snippets.lab.questions import Reading, Row, Rows
from snippets.lab.refusal import Refusal, quote
from snippets.lab.spellings import NO_WORD, readings

MAX_COLUMNS = 100
_SAMPLE = 50  # rows that show a table's form; its headings must be among them


def split(text: str, reading: Reading) -> tuple[Row, Rows]:
    text = unicodedata.normalize("NFC", text.lstrip("\ufeff"))
    separator, example = _separator(text, reading)
    rows = _rows(text, separator, _SAMPLE + MAX_ROWS + 1)
    if max(map(len, rows.values())) > MAX_COLUMNS:
        raise Refusal(f"The lab takes tables of up to {MAX_COLUMNS} columns.")
    heading = _heading(rows, example, reading)
    for n in [n for n in rows if n < heading]:
        reading.passed_over.append(f"Row {n:,}, {_shown(rows.pop(n))}, stands above the table.")
    headings = rows.pop(heading, {})
    if len(rows) > MAX_ROWS:
        raise Refusal(f"Row {list(rows)[MAX_ROWS]:,} is past the limit of {MAX_ROWS:,} rows.")
    if long := next((n for n in rows if "\n" in "".join(rows[n].values())), None):
        advice = "If a quotation mark was left open there, close it."
        reading.ask(f"Row {long:,} runs over several lines. {advice}", {"It is one row": None})
    if not headings or max(headings) != (last := max(example)) - 1:
        return headings, rows
    joins = {at: _joined(example, at) for at in headings if separator == ","}
    ways = {f"It means {_shown(row)}": at for at, row in joins.items() if readings(row[at])}
    ways |= {"The first column has no heading": -1, "The last column has no heading": last}
    at = reading.ask(f"{_shown(example)} has more cells than there are headings. Why?", ways)
    if at < 0:
        return {c + 1: name for c, name in headings.items()}, rows
    return headings, {n: _joined(row, at) if max(row) == last else row for n, row in rows.items()}


def _separator(text: str, reading: Reading) -> tuple[str, Row]:
    """One that parts most rows into cells, and the first row of the commonest form under it."""
    data = {each: list(filter(_is_data, _rows(text, each, _SAMPLE).values())) for each in "\t;|, "}
    fitting = [each for each in data if 2 * len(data[each]) > max(map(len, data.values()))]
    if not fitting or "\0" in text:
        raise Refusal("The lab finds no table here. Paste rows of numbers, or save them as CSV.")
    fitting = [each for each in fitting if each not in ", "] or fitting  # numbers may hold these
    ways = {_shown(data[each][-1]): each for each in reversed(fitting)}
    separator = reading.ask("How do the cells part?", ways) if len(ways) > 1 else fitting[0]
    forms = [tuple((at, not readings(row[at])) for at in row) for row in data[separator]]
    return separator, data[separator][forms.index(mode(reversed(forms)))]  # a title loses a tie


def _heading(rows: Rows, example: Row, reading: Reading) -> int:
    """Its row, or 0. Only a lone row of words, as wide as the data, is taken without asking."""
    top = dict(islice(rows.items(), list(rows.values()).index(example) + 1))
    worded = [n for n, row in top.items() if not any(map(NO_WORD.match, row.values()))]
    wide = [n for n in worded if max(top[n]) >= max(example)]
    if len(wide) == 1 and not any(_is_data(top[n]) for n in top if n < wide[0]):
        return wide[0]
    options = {f"Row {n:,}, {_shown(row)}": n for n, row in top.items()}
    return reading.ask("Which row holds the headings?", {**options, "There are none": 0})


def _rows(text: str, separator: str, most: int) -> Rows:
    lines = io.StringIO(text.removeprefix("# ") if separator == " " else text, newline=None)
    reader = enumerate(csv.reader(lines, delimiter=separator, skipinitialspace=True), start=1)
    rows = ((n, {at: c for at, c in enumerate(map(str.strip, cells)) if c}) for n, cells in reader)
    try:
        return dict(islice(((n, row) for n, row in rows if row), most))
    except csv.Error:
        raise Refusal("A cell is far too long. Is a quotation mark open?") from None


def _is_data(row: Row) -> bool:
    cells = row.values()
    return len(row) > 1 and any(map(readings, cells)) and not any(c.endswith(",") for c in cells)


def _joined(row: Row, at: int) -> Row:
    """With the comma after this cell taken as part of a number."""
    whole = ",".join(row[c] for c in (at, at + 1) if c in row)
    return {c - (c > at): cell for c, cell in row.items()} | {at: whole}


def _shown(row: Row) -> str:
    return quote(" | ".join(row.values()))
