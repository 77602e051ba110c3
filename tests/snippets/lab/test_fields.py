import pytest
from hypothesis import given
from hypothesis import strategies as st

from snippets.lab.actions import Lab
from snippets.lab.fields import number, spell, whole
from snippets.lab.refusal import Refusal

FIELDS = {
    "bias": lambda lab, text: lab.edit(1, 0, text)["frame"]["parameters"][1][0],
    "point": lambda lab, text: lab.pick(1, text)["frame"]["probe"]["point"][1],
    "rate": lambda lab, text: float(lab.configure({"rate": text})["setup"]["fields"]["rate"]),
    "noise": lambda lab, text: float(lab.configure({"noise": text})["setup"]["fields"]["noise"]),
}


@pytest.mark.parametrize("field", FIELDS.values(), ids=FIELDS)
def test_every_field_reads_by_the_same_rule(field):
    for text in ["0,5", "0.5", ",5", " .5 ", "+0,500", "5e-1", "5e−1", "50%"]:
        assert field(Lab(), text) == 0.5
    for text in ["", "0,5,1", "0 5", "1_0", "nan", "half"]:
        with pytest.raises(Refusal, match="must be a number"):
            field(Lab(), text)
    with pytest.raises(Refusal, match=r"Type 1\.0000 or 1000"):
        field(Lab(), "1,000")


def test_a_point_is_in_doubt_only_where_thousands_are_likely():
    lab = Lab()
    assert lab.pick(0, "1.250")["frame"]["probe"]["point"][0] == 1.25
    lab.open_table("rent,size\n950,45\n1250,60\n1700,80", {}, [])
    with pytest.raises(Refusal, match=r"Type 1\.2500 or 1250"):
        lab.pick(0, "1.250")


def test_a_count_has_thousands_and_no_decimals():
    assert {whole(text, "It", 0, 10**6) for text in ["8000", "8,000", "8.000", "8 000"]} == {8000}
    for text in ["8,5", "8.5", "-1", "100%", "1e999"]:
        with pytest.raises(Refusal, match="whole number"):
            whole(text, "It", 0, 10**6)


@given(st.floats(-1e100, 1e100) | st.integers(-9_999, 9_999).map(lambda n: n / 1_000))
def test_what_the_lab_writes_it_reads_back_exactly(value):
    assert number(spell(value), "It", -1e100, 1e100) == value
