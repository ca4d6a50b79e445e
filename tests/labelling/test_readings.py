import numpy as np
import pytest

from gridx.labelling.readings import Reading, read, rows_alone


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("Plain prose.\nA second line.", {}),
        ("Water\nSource | 2024\nRivers | 12", {2: "Water\nSource | 2024\nRivers | 12"}),
        ("Men | 120\nWomen | 45%", {0: "Men | 120", 1: "Women | 45%"}),
        ("| 2024\nWaste\nBurnt | 1 | 2 | 3 | 4", {2: "| 2024\nWaste\nBurnt | 1 | 2 | 3"}),
        (
            "Kind | 2024\nWaste\nBurnt | 1\nWater\nWells | 2",
            {2: "Kind | 2024\nWaste\nBurnt | 1", 4: "Kind | 2024\nWater\nWells | 2"},
        ),
    ],
)
def test_a_row_keeps_the_caption_header_and_sub_header_above_it(text, rows):
    assert rows_alone(text) == rows


def test_a_reading_survives_packing(scorer):
    prose, table = read(["Tax", "Emissions | 2023\nScope 1, tCO2e | 18,240"], scorer.network)[1]
    assert len(table.lines) > len(prose.lines) == 0
    for reading in (prose, table):
        for before, after in zip(reading, Reading.unpacked(reading.packed(), len(reading.logits)), strict=True):
            np.testing.assert_array_equal(before, after)
