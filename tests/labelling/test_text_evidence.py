import pytest

from gridx.labelling.text_evidence import named_flows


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
    ],
)
def test_named_flows(text, flows):
    assert named_flows(text) == flows
