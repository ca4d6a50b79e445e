import re
from pathlib import Path

import pytest

from gridx.errors import UsageError
from gridx.figures.disclosures import quantities_for
from gridx.figures.extraction import Reading
from gridx.figures.indicators import load_indicators
from gridx.figures.quantities import Measure, converted
from gridx.figures.vocabulary import UNIT, shipped_vocabulary
from gridx.records import Paragraph


def test_the_manuals_indicators_are_read_without_code(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "figures.md").read_text("utf-8")
    (tmp_path / "indicators.toml").write_text(re.findall("```toml(.*?)```", manual, re.DOTALL)[0], "utf-8-sig")
    indicators = load_indicators(tmp_path)
    table = """Key figures | 2022 | 2023
Total waste (kg) | 9,000 | 8,000
Hazardous waste (kg) | 700 | 500
Non-hazardous waste (kg) | 8,300 | 7,500
Lost days | 140 | 95"""
    reading = Reading([Paragraph(text=table, kind="table", pdf_page=1)], indicators)
    found = {name: reading.figures(indicators[name])[0].value for name in ("waste", "hazardous_waste", "lost_days")}
    assert found == {"waste": 8, "hazardous_waste": 0.5, "lost_days": 95}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[mine\n", "no TOML"),
        ('unit = "t"', "under no"),
        ('[mine]\nunit = "t"', r"\[mine\] names: Field required"),
        ('[mine]\nunit = "t"\nnames = ["x"]\nexclude = ["y"]', r"\[mine\] exclude"),
        ('[mine]\nunit = "t"\nnames = [" "]', r"\[mine\] names"),
        ('[mine]\nunit = "t"\nnames = ["x"]\ngri = "scope one"', r"\[mine\] gri"),
    ],
)
def test_a_faulty_file_is_named_with_its_fault(tmp_path, text, cause):
    (tmp_path / "indicators.toml").write_text(text)
    with pytest.raises(UsageError, match=f"indicators.toml.*{cause}"):
        load_indicators(tmp_path)


def test_the_shipped_indicators_use_only_known_terms():
    assert load_indicators().vocabulary is shipped_vocabulary()


def test_every_listed_unit_is_one_that_pint_knows():
    units = [term.removeprefix(UNIT) for term in shipped_vocabulary().phrases if term.startswith(UNIT)]
    in_mwh = {unit: converted(1, Measure(unit), "MWh") for unit in units}
    assert (in_mwh["toe"], in_mwh["GJ"], in_mwh["tonne"]) == (pytest.approx(11.63), pytest.approx(1 / 3.6), None)


@pytest.mark.parametrize(
    ("text", "disclosure", "printed"),
    [
        ("Scope 1 emissions fell by 12% to 310 t by 2023.", "305-1:2016", ["310"]),
        ("Scope 1 emissions fell by 12%.", "305-1:2016", []),
        ("We aim to cut Scope 1 emissions to 200 t.", "305-1:2016", []),
        ("We had 2040 employees in 2023.", "2-7:2021", ["2040"]),
    ],
)
def test_a_disclosure_takes_only_quantities_of_its_kind(text, disclosure, printed):
    assert [it.printed for it in quantities_for(Paragraph(text=text, pdf_page=1), disclosure)] == printed
