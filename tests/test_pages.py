"""The real pages: their numbers, and the site's promises about them."""

import json
import re
import shutil
import subprocess
import sys
from collections import Counter
from itertools import pairwise

import pytest

from receipts import find_problems
from receipts.checking import check
from receipts.numbers.compare import holds
from receipts.numbers.number import Relation, splice
from receipts.numbers.words import to_words
from receipts.page import Role
from receipts.project import find_project
from receipts.run.pool import Pool
from receipts.scan import scan
from tests.conftest import DOCS, PAGES, ROOT, scanned


@pytest.fixture(scope="module")
def pool():
    with Pool(find_project(ROOT).settings) as pool:
        yield pool


@pytest.fixture(scope="module")
def ledger(site):
    return json.loads((site / "receipts.json").read_text("utf-8"))


@pytest.mark.parametrize("name", PAGES)
def test_the_numbers_hold_and_no_altered_one_would(name, pool):
    page = scanned(name)
    report = check(page, pool.run([page])[0], ROOT)
    assert not report.problems, "\n".join(map(str, report.problems))
    for receipt in report.receipts:
        if receipt.binding.relation is Relation.EQUAL:
            assert_alterations_are_caught(page, receipt.binding, receipt.value)


def test_pytest_collects_every_block_that_the_build_runs():
    command = [sys.executable, "-m", "pytest", "--collect-only", "--verbosity=-1", "docs"]
    listing = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    collected = re.findall(r"^docs/(\S+)::\[CodeFence#\d+\]\[line:(\d+)\]", listing, re.MULTILINE)
    run = [(name, str(block.line)) for name in PAGES for block in scanned(name).blocks]
    assert run and sorted(collected) == sorted(run)


def alterations(text, number):
    """The smallest slips: one more or less in the last digit, or the next number word."""
    if "words" in number.parts:
        span = number.parts["words"]
        yield span, to_words(int(number.value / number.scale) + 1, like=span.of(text))
    elif "digits" in number.parts:
        span = number.parts["digits"]
        for by in (1, -1):
            yield span, span.of(text)[:-1] + str((int(span.of(text)[-1]) + by) % 10)
    else:
        yield number.span, "987654"


def is_a_tie(first, second, value):
    """0.125 may be shown as 0.12 or as 0.13: both lie within half a unit."""
    pairs = zip(first.numbers, second.numbers, strict=True)
    middles = [float((a.value + b.value) / 2) for a, b in pairs if a.value != b.value]
    return len(middles) == 1 and repr(middles[0]) in re.findall(r"[-\d.e]+", json.dumps(value))


def assert_alterations_are_caught(page, binding, value):
    # Rescanning a binding's own paragraph, not its page, keeps this linear.
    start = page.text.rfind("\n\n", 0, binding.parts[0].span.start) + 1
    excerpt = re.sub(r"(?m)^[ >]+", "", page.text[start : binding.comment.end])
    original = scan(page.path, excerpt)
    claim = original.bindings[-1].claim
    for number in claim.numbers:
        for edit in alterations(excerpt, number):
            altered = scan(page.path, splice(excerpt, [edit]))
            if len(altered.bindings) != len(original.bindings):
                assert len(altered.problems) > len(original.problems), edit
            elif holds(altered.bindings[-1].claim, Relation.EQUAL, value):
                assert is_a_tie(claim, altered.bindings[-1].claim, value.data), edit


def test_at_most_a_fifth_of_the_bindings_are_compared_with_nothing(ledger):
    assert sum(record["value"] is None for record in ledger) <= len(ledger) / 5


@pytest.mark.parametrize("shown", ["[[19, 22], [43, 50]]", "0.1251", "−3", "28", "5,895", "10,664"])
def test_the_headline_results_are_computed(shown, ledger):
    assert [record for record in ledger if (record["text"], record["kind"]) == (shown, "computed")]


def test_there_are_exercises_throughout():
    roles = Counter(
        name.split("/")[0] for name in PAGES for b in scanned(name).blocks if b.role is Role.STARTER
    )
    assert roles["lesson"] and roles["article"] and roles["lesson"] + roles["article"] >= 15


def test_every_exercise_lists_a_wrong_answer():
    for name in PAGES:
        roles = [block.role for block in scanned(name).blocks]
        assert (Role.CHECK, Role.SOLUTION) not in pairwise(roles), name


def test_there_are_sliders_throughout():
    assert sum(len(scanned(name).boxes) for name in PAGES) >= 12


def test_the_glossary_finds_a_link_that_misses_its_definition(tmp_path):
    shutil.copytree(DOCS, tmp_path / "docs")
    (tmp_path / "mkdocs.yml").touch()
    glossary = tmp_path / "docs/reference/glossary.md"
    assert not find_problems(glossary)
    glossary.write_text(glossary.read_text("utf-8").replace("#term-relu", "#term-bias"), "utf-8")
    assert "needs one <dfn" in find_problems(glossary)[0].message
