import pytest

from gridx.labelling.text_evidence import named_flows, reports_quantity, share_of_aims, statements_of


@pytest.mark.parametrize(
    ("text", "flows"),
    [
        ("The scope of this report", set()),
        ("Scope 1 | 2,310 | 3,100", {"1"}),
        ("Scopes 1 and 2; Scope3", set("123")),
        ("scope 1+2", set("12")),
        ("Scope 1–3", set("123")),
        ("Energy consumption | 9\nWater withdrawal | 20", {"withdrawn"}),
        ("We consumed 90 m3 of water and discharged 60 m3.", {"consumed", "discharged"}),
        ("Emisiones de alcance 1 y 2", set("12")),
        ("Prelievo idrico | 20\nScarichi | 14", {"withdrawn", "discharged"}),
        ("La consommation d’eau a baissé.", {"consumed"}),
        ("Wasserentnahme und Abwasser", {"withdrawn", "discharged"}),
    ],
)
def test_named_flows(text, flows):
    assert named_flows(text) == flows


@pytest.mark.parametrize(
    ("text", "reports"),
    [
        ("Scope 1 was 4,100 t, and we aim to halve it by 2030.", True),
        ("There were no fatalities.", True),
        ("Next year we plan to give 30 hours of training.", False),
        ("Figure 4: Scope 2 emissions in FY23 (tCO2e)", False),
        ("Injury rate = No. of injuries x 200,000 / hours worked.", False),
        ("The rate was 0.4 per 1,000,000 hours worked.", True),
        ("It covers (1) business travel and (2) commuting, following ISO 14064.", False),
        ("Ozone-depleting substances, in CFC-11 equivalents", False),
        ("Fatalities (2) | 1", True),
        ("Es gab zwei tödliche Unfälle.", True),
        ("Le groupe n'a pas été condamné.", True),
        ("Gráfico 3: emisiones de alcance 1", False),
        ("Nel 2024 la società erogherà 30 ore di formazione.", False),
        ("Bis 2030 wollen wir 40 % weniger Strom verbrauchen.", False),
        ("Emissions are due to the plant's boilers.", False),
    ],
)
def test_a_quantity_counts_unless_it_is_an_aim_or_a_name(text, reports):
    assert reports_quantity(statements_of(text)) == reports


@pytest.mark.parametrize(
    ("text", "share"),
    [("", 0), ("Fatalities | 1", 0), ("Waste fell by 4%. Our goal is to halve it.", 0.5), ("We will audit them.", 1)],
)
def test_aims_are_counted_by_sentence(text, share):
    assert share_of_aims(statements_of(text)) == share
