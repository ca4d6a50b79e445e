"""Write the reports of three fictional companies: python examples/make_peers.py FOLDER"""

import sys
from pathlib import Path

from make_sample import band, chapter, make_sample, typeset

HALLOWFIELD = """
<h2>Our year</h2>
<p>Hallowfield Glass makes bottles and jars at three furnaces. At the end of 2024 Hallowfield Glass employed 2,310
people, of whom 27% were women.</p>
<p>We aim to bring our Scope 1 emissions down to 90 kt CO2e by 2030, mainly by melting more recycled glass.</p>
"""
HALLOWFIELD_DATA = [
    ("Indicator", "Unit", "2024", "2023"),
    ("Scope 1 emissions", "kt CO2e", "141.6", "150.2"),
    ("Scope 2 emissions, location-based", "kt CO2e", "22.4", "24.9"),
    ("Total energy consumption", "GWh", "688", "715"),
    ("Total water withdrawal", "megalitres", "312", "330"),
]
QUERNSTONE = """
<h2>Climate</h2>
<p>Quernstone Bricks fires clay bricks at one works. In 2024 our Scope 1 emissions were 41,800 tonnes of CO2e, or 0.19
tonnes for each tonne of bricks.</p>
<h2>People</h2>
<p>Quernstone Bricks had 410 employees in 2024. There were no work-related fatalities during the year.</p>
"""
PEERS = {
    "Hallowfield Glass": (HALLOWFIELD, ("Environmental data", HALLOWFIELD_DATA)),
    "Quernstone Bricks": (QUERNSTONE, None),
}


def make_peers(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    make_sample(folder / "brindlemoor-2024.pdf")
    for company, (text, figures) in PEERS.items():
        cover = [(f"<h1>{company}</h1><p>Sustainability Report 2024</p>A fictional company", band(300))]
        pages = [cover, chapter("Performance", text, 150, figures)]
        (folder / f"{company.split()[0].lower()}-2024.pdf").write_bytes(typeset(pages))


if __name__ == "__main__":
    make_peers(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
