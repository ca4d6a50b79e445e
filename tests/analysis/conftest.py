import shutil

import pymupdf
import pytest

import gridx
from gridx.records import Claim
from gridx.spreadsheets.writer import write_rows
from tests.analysis.editions import write_editions

HOSTILE = '</script><img src="x" onerror="document.title=1"><!-- <script>'
QUARRY_PAGES = [
    "Our quarries withdrew 52,300 cubic metres of water from wells and the municipal mains during the year.",
    "Scope 2 greenhouse gas emissions from purchased electricity were 8,120 tonnes of CO2 equivalent. There is no "
    "separate disclosure of direct Scope 1 greenhouse gas emissions.",
    "Preventing work-related injuries and accidents matters to us, and in 2023 we reviewed every injury with the "
    "crew, as page 12 of our ISO 45001 manual requires.",
    "Employees received an average of 14 hours of training each during the year, and managers received 22 hours.",
    None,
    f"There were no confirmed incidents of corruption or bribery during the year, and nobody was dismissed. {HOSTILE}",
    "The share of our procurement budget that we spent with local suppliers rose to 61% during the year.",
]
QUARRY_INDEX = """code,edition,pages,notes
G4-EN8,,1,
305-2,2016,2,
403-2,2016,3,
404-1,2016,1,
405-1,2016,5,
205-3,2016,6,
304-3,2016,7,
302-1,2016,,Omitted: information unavailable
201-1,2016,,See the Annual Report
"""
MILL_PAGES = [
    "Our direct Scope 1 greenhouse gas emissions from the boilers and lorries were 7,450 tonnes of CO2 equivalent.",
    "The mill generated 910 tonnes of waste during the year, of which 12 tonnes were hazardous waste.",
]


def write_pdf(path, texts):
    """A numbered page for each text. None gives a page that is only a picture."""
    with pymupdf.open() as pdf:
        for number, text in enumerate(texts, 1):
            page = pdf.new_page()
            if text is None:
                page.insert_image(page.rect, pixmap=pdf[0].get_pixmap(dpi=40))
                continue
            page.insert_textbox((72, 200, 520, 500), text, fontsize=11)
            page.insert_text((295, 810), str(number), fontsize=9)
        pdf.save(path)
    return path


@pytest.fixture(scope="session")
def hostile():
    return HOSTILE


@pytest.fixture(scope="session")
def peers(tmp_path_factory, sample_store):
    """The sample with three claims, a report whose index is full of faults, and one with no index. Never written to."""
    folder = tmp_path_factory.mktemp("peers")
    store = gridx.Store(shutil.copytree(sample_store.path, folder / "store"))
    (folder / "index.csv").write_text(QUARRY_INDEX)
    quarry, mill = write_pdf(folder / "quarry.pdf", QUARRY_PAGES), write_pdf(folder / "mill.pdf", MILL_PAGES)
    store.index(quarry, content_index=folder / "index.csv", company="=Quarry <b>", year=2023, sector="Minerals")
    store.index(mill)
    store.set_metadata("sample.pdf", company="Brindlemoor", year=2024, sector="minerals")
    paragraphs = store.show("sample.pdf")
    claims = {paragraph.passage: list(claims_in(paragraph.text)) for paragraph in paragraphs}
    store._db.add_claims(paragraphs[0].report_id, "fixed", claims)
    return store


@pytest.fixture(scope="session")
def editions(tmp_path_factory):
    """The same words under the codes of 2016, 2021 and 2025. Never written to."""
    folder = write_editions(tmp_path_factory.mktemp("editions"))
    store = gridx.Store(folder / "store")
    store.index(folder)
    return store


def claims_in(text):
    actions = {"heat recovery": "implemented", "electric one": "planning", "Scope 1 and Scope 2": "planning"}
    for aspect, action in actions.items():
        if (start := text.find(aspect)) >= 0:
            sentence = next(sentence for sentence in text.split(". ") if aspect in sentence)
            yield Claim(aspect=aspect, action=action, start=start, end=start + len(aspect), sentence=sentence)


@pytest.fixture
def emissions(sample_store):
    """The first annotation of the sample's paragraph on Scope 1, as a row of a review sheet."""
    row = next(row for row in sample_store.rows() if row["text"].startswith("Direct (Scope 1) greenhouse"))
    place = {field: row[field] for field in ("report", "pdf_page", "text", "gri")}
    return {"verdict": "", "note": "", "sdg": row["sdg_target"], **place}


@pytest.fixture
def sheet(tmp_path, emissions):
    """Writes a review sheet whose rows are `emissions` with these changes."""

    def write(*changes, name="review.csv"):
        write_rows([emissions | change for change in changes], tmp_path / name)
        return tmp_path / name

    return write
