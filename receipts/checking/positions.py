"""A box with sliders. Each position is checked as the page that a reader would see there."""

from itertools import product
from pathlib import Path

from receipts.checking.claims import check_binding
from receipts.checking.outputs import Outcomes, check_block
from receipts.page import Box, Page, Problem
from receipts.redraft import redraft
from receipts.report import Explored, Position, Receipt, Report
from receipts.run.steps import Outcome
from receipts.scan import scan


def check_box(report: Report, box: Box, outcomes: Outcomes, root: Path) -> None:
    page, sliders = report.page, [outcomes.get(id(slider), Outcome()) for slider in box.sliders]
    for slider, outcome in zip(box.sliders, sliders, strict=True):
        if outcome.error:
            report.complain(slider.line, f"the slider for {slider.name} failed: {outcome.error}")
    lines = range(page.line_at(box.span.start), page.line_at(box.span.end) + 1)
    if not all(each.stops for each in sliders) or any(p.line in lines for p in report.problems):
        return  # the fault at its start would only be repeated
    inside = _Inside(page, box)
    if len(inside.bindings) != len(inside.excerpt.bindings):
        advice = "a box must start at the left margin, and hold whole sentences"
        report.complain(lines.start, advice)
        return
    explored = Explored(box, [s.stops for s in sliders], [s.start for s in sliders], [])
    for index, stops in enumerate(product(*explored.stops)):
        position, problems = inside.at(index, outcomes, root)
        if problems:
            where = ", ".join(f"{s.name} = {at}" for s, at in zip(box.sliders, stops, strict=True))
            report.complain(problems[0].line, f"at {where}: {problems[0].message}")
            return
        explored.positions.append(position)
    report.explored.append(explored)


class _Inside:
    """A box's text as a page of its own; its blocks and bindings by their places on the page."""

    def __init__(self, page: Page, box: Box) -> None:
        self._page, self._lines_above = page, page.line_at(box.span.start) - 1
        self.excerpt = scan(page.path, box.span.of(page.text), page.dialect)
        self.blocks = {n: each for n, each in enumerate(page.blocks) if box.holds(each.span)}
        self.bindings = {n: each for n, each in enumerate(page.bindings) if box.holds(each.comment)}

    def at(self, index: int, outcomes: Outcomes, root: Path) -> tuple[Position, list[Problem]]:
        found = Report(self._page, ran=True)
        for block in self.blocks.values():
            check_block(found, block, outcomes[id(block)].positions[index], root)
        results = [
            outcomes[id(each)].positions[index] if id(each) in outcomes else Outcome()
            for each in self.bindings.values()
        ]
        pairs = zip(self.excerpt.bindings, results, strict=True)
        drafts = [Receipt(binding, outcome.value) for binding, outcome in pairs]
        moved, _, left = redraft(self.excerpt, drafts, groups_thousands=True)
        shown = Report(moved, ran=True)
        for binding, outcome in zip(moved.bindings, results, strict=True):
            check_binding(shown, binding, outcome)
        reason = "".join(f" (it cannot follow the slider: {why})" for _, why in left[:1])
        for problem in shown.problems:
            found.complain(problem.line + self._lines_above, problem.message + reason)
        texts = ([part.span.of(moved.text) for part in each.parts] for each in moved.bindings)
        position = Position(
            dict(zip(self.blocks, found.outputs, strict=True)),
            dict(zip(self.bindings, shown.receipts, strict=True)),
            dict(zip(self.bindings, texts, strict=True)),
        )
        return position, found.problems
