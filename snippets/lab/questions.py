"""How the table reader asks, and what it has made of a table so far."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeVar

Meaning = TypeVar("Meaning")
Row = dict[int, str]  # the cells that hold anything, by column
Rows = dict[int, Row]  # by number, as a spreadsheet counts: from 1, empty rows included


class Unanswered(Exception):
    """The table can be read no further until the reader answers `Reading.question`."""


@dataclass
class Reading:
    """The page shows all of this, whether the table was read, refused, or is in question."""

    answers: Mapping[str, str]  # by the question's own words
    roles: list[str]  # "input", "target" or "unused" for each column; empty until they are known
    names: Row = field(default_factory=dict)
    rows: Rows = field(default_factory=dict)
    passed_over: list[str] = field(default_factory=list)
    question: str = ""
    options: list[str] = field(default_factory=list)

    def ask(self, question: str, options: Mapping[str, Meaning]) -> Meaning:
        """The meaning of the reader's answer. The table is read from the top after each one."""
        if self.answers.get(question) in options:
            return options[self.answers[question]]
        self.question, self.options = question, list(options)
        raise Unanswered(question)
