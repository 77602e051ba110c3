"""Sets what a page says beside what its code gave."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from receipts.checking.claims import check_binding
from receipts.checking.outputs import check_block, check_figures
from receipts.checking.positions import check_box
from receipts.formulas import BadFormulaError, to_mathml
from receipts.page import Page
from receipts.report import Report
from receipts.run.pool import Result
from receipts.run.sharing import shared_files
from receipts.run.steps import Outcome, in_order


def check_together(pages: Sequence[Page], results: Sequence[Result], root: Path) -> list[Report]:
    pairs = list(zip(pages, results, strict=True))
    reports = {page.path: check(page, result, root) for page, result in pairs}
    for problem in shared_files({page.path: result.touched for page, result in pairs}, root):
        report = reports[problem.path]
        reports[problem.path] = replace(report, ran=False, problems=[problem, *report.problems])
    return [reports[page.path] for page in pages]


def check(page: Page, result: Result, root: Path) -> Report:
    report = Report(page, not result.failed, problems=list(page.problems))
    outcomes = dict(zip(map(id, in_order(page)), result.outcomes, strict=False))
    for block in page.blocks:
        check_block(report, block, outcomes.get(id(block), Outcome()), root)
    check_figures(report, outcomes)
    for binding in page.bindings:
        check_binding(report, binding, outcomes.get(id(binding), Outcome()))
    for formula in () if page.dialect.draws_formulas else page.formulas:
        try:
            to_mathml(formula.tex, display=formula.display)
        except BadFormulaError as error:
            report.complain(formula.line, f"this formula is not valid TeX: {error}")
    for box in page.boxes:
        check_box(report, box, outcomes, root)
    report.problems.sort()
    return report
