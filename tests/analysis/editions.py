"""One fictional report, with its content index in the codes of 2016, of 2021 and of 2025."""

from examples.make_sample import band, chapter, table, typeset

OWNERSHIP = "Marrowby Paper is a private limited company, wholly owned by the Marrowby family, and is based in Kendal."
SCOPE_1 = "Our direct (Scope 1) greenhouse gas emissions were 7,450 tonnes of CO2 equivalent in 2026."
ENERGY = "Total energy consumption within the organization was 52,000 MWh in 2026, from natural gas and electricity."
HABITATS = "We restored 14 hectares of wetland habitat beside the mill, and protect 30 hectares of ancient woodland."
AIR_EMISSIONS = (
    "Emissions of nitrogen oxides (NOx) were 41 tonnes, and emissions of sulphur oxides (SOx) were 3 tonnes."
)
PAGES = {"About us": OWNERSHIP, "Climate": SCOPE_1, "Energy": ENERGY, "Nature": HABITATS, "Air": AIR_EMISSIONS}

_OLD_TOPICS = [
    ("GRI 305: Emissions 2016", "305-1 Direct (Scope 1) GHG emissions", "2"),
    ("GRI 302: Energy 2016", "302-1 Energy consumption within the organization", "3"),
    ("GRI 304: Biodiversity 2016", "304-3 Habitats protected or restored", "4"),
]
_NEW_TOPICS = [
    ("GRI 102: Climate Change 2025", "102-5 Scope 1 GHG emissions", "2"),
    ("GRI 103: Energy 2025", "103-2 Energy consumption and self-generation within the organization", "3"),
    ("GRI 101: Biodiversity 2024", "101-2 Management of biodiversity impacts", "4"),
]
_AIR = ("GRI 305: Emissions 2016", "305-7 Nitrogen oxides (NOx), sulfur oxides (SOx)", "5")
_GENERAL_2021 = [
    ("GRI 2: General Disclosures 2021", "2-1 Organizational details", "1"),
    ("", "2-2 Entities included in the sustainability reporting", "1"),
    ("GRI 3: Material Topics 2021", "3-3 Management of material topics", "2"),
]
_GENERAL_2016 = [
    ("GRI 102: General Disclosures 2016", "102-1 Name of the organization", "1"),
    ("", "102-5 Ownership and legal form", "1"),
    ("GRI 103: Management Approach 2016", "103-2 The management approach and its components", "2"),
]
INDEXES = {
    "2016.pdf": [*_GENERAL_2016, *_OLD_TOPICS, _AIR],
    "2021.pdf": [*_GENERAL_2021, *_OLD_TOPICS, _AIR],
    "2025.pdf": [*_GENERAL_2021, *_NEW_TOPICS, _AIR],
}


def write_editions(folder):
    for name, rows in INDEXES.items():
        pages = [chapter(title, f"<p>{text}</p>", 150, None) for title, text in PAGES.items()]
        index = table([("GRI Standard", "Disclosure", "Page"), *rows], "index")
        pages.append([("<h1>GRI content index</h1>", band(80)), (index, band(130))])
        numbered = [[*page, (f"<small>{number}</small>", band(770))] for number, page in enumerate(pages, 1)]
        (folder / name).write_bytes(typeset(numbered))
    return folder
