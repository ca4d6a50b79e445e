import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridx.reading.content_index.citations import citations

seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)


def pages_of(text, kinds=(None, "this", "sustainability")):
    """The pages that the text cites in documents of these kinds, by default the report itself."""
    cited = [it for it in citations(text) if (it.document.kind if it.document else None) in kinds]
    return sorted({number for citation in cited for pages in citation.ranges for number in pages})


@pytest.mark.parametrize(
    ("text", "pages"),
    [
        ("34 - 35; 42", [34, 35, 42]),
        ("39 to 40, 43", [39, 40, 43]),
        ("12 -14", [12, 13, 14]),
        ("60–61", [60, 61]),
        ("102 - 103", [102, 103]),
        ("123-25", [123, 124, 125]),
        ("41,45", [41, 45]),
        ("98,102", [98, 102]),
        ("12-14-20", [12, 14, 20]),
        ("04/05", [4, 5]),
        ("Energy (p. 15, 17)", [15, 17]),
        ("Section (pg 32, 33-34)", [32, 33, 34]),
        ("Diversity, Pages 12-\n13", [12, 13]),
        ("Compliance, pages\n6-7", [6, 7]),
        ("pp. 8 & 10", [8, 10]),
        ("p.12-p.13", [12, 13]),
        ("P7", [7]),
        ("da pag. 12 a pag. 14", [12, 13, 14]),
        ("pagg. 4 e 9", [4, 9]),
        ("págs. 4 y 9", [4, 9]),
        ("pages 4 à 6", [4, 5, 6]),
        ("S. 12f., 20 ff.", [12, 13, 20, 21, 22]),
        ("Who we are, 4-5", [4, 5]),
        ("Our people 21\nSafety 30", [21, 30]),
        ("6, 7 - Nota\nMetodologica", [6, 7]),
        ("17 (924 GWh)", [17]),
        ("78, We engage 300 providers", [78]),
        ("Page 12, 95% of staff", [12]),
        ("45, 1,500 employees", [45]),
        ("3.2 Energy, p. 45 (Table 3)", [45]),
        ("4. Governance, 32", [32]),
        ("Scope 1 and 2 emissions, page 9", [9]),
        ("32; The value at 31st of\nDecember 2019 is 645,03 millions", [32]),
        ("No incidents were reported in the year. See page 14 for details", [14]),
        ("14, 305-1", [14]),
        ("9-10,12,101", [9, 10, 12, 101]),
        ("12 (1)", [12]),
        ("Appendix 45-46", [45, 46]),
        ("Page 12 – 2019 Highlights", [12]),
        ("Model 231, p. 12", [12]),
    ],
)
def test_pages_are_read_as_reports_write_them(text, pages):
    assert pages_of(text) == pages


@pytest.mark.parametrize(
    "text",
    [
        "2017",
        "2011-2013",
        "100%",
        "0",
        "31 December 2023",
        "December 31, 2023",
        "31/12/2023",
        "1,234",
        "450 Employees",
        "18,7 €/milioni",
        "We have approximately\n41 workers",
        "The number of incidents in the year was 3.",
        "63 Chulia Street, #10-00 Centre East, Singapore 049514",
        "Via Roma, 12 - 20121 Milano",
        "SR Section 6.3",
        "3.5.4.2. / 3.6.",
        "Chapter 4",
        "SDG 7, 13",
        "ISO 14001",
        "COVID-19",
        "see 2-7",
        "Refer to 102-14",
        "GRI 2-7",
        "1) policy\n2) training",
        "1-999999999",
        "Appendix 2",
        "https://example.org/page/12",
    ],
)
def test_other_numbers_are_not_pages(text):
    assert pages_of(text) == []


@pytest.mark.parametrize(
    ("text", "own", "annual"),
    [
        ("9, AR 2015 (34-35)", [9], [34, 35]),
        ("23\nAR 2015 (117)", [23], [117]),
        ("SR 12, AR 34", [12], [34]),
        ("AR19: 34; SR19: 12", [12], [34]),
        ("12 SR, 34 AR", [12], [34]),
        ("page 10, Annual Report", [], [10]),
        ("Profile, page 1, Annual Report 2023\nWater, page 9, Sustainability\nReport 2023", [9], [1]),
        ("pages 10 to 11 of our 2023 Annual Report", [], [10, 11]),
        ("Annual Report 2021 - Page 26\nPage 10", [10], [26]),
        ("Annual Report:\n• Board, p. 12\n• Risk, p. 30\nSustainability Report:\n• Ethics, p. 5", [5], [12, 30]),
        ("• Refer to the\nAnnual Report for details.\n• Governance, Page 19", [19], []),
        ("Profile (AR p. 2), Our business (p. 5)", [5], [2]),
        ("44; Annual Report", [44], []),
        ("Page 4\nAnnual Report, page 30", [4], [30]),
    ],
)
def test_pages_belong_to_the_document_named_with_them(text, own, annual):
    assert (pages_of(text), pages_of(text, ("annual",))) == (own, annual)


@st.composite
def written_lists(draw):
    """A list of pages as some report might write it, and the pages meant."""
    spans = draw(st.lists(st.tuples(st.integers(4, 95), st.integers(0, 4)), min_size=1, max_size=5))
    to = draw(st.sampled_from(["-", " - ", "–", " -", " to ", "-\n", "−"]))
    separator = draw(st.sampled_from([", ", "; ", " and ", ",\n", " / ", " & "]))
    text = separator.join(f"{first}{to}{first + more}" if more else str(first) for first, more in spans)
    return text, sorted({page for first, more in spans for page in range(first, first + more + 1)})


@seeded
@given(written_lists(), st.sampled_from(["{}", "Pages {}", "Energy (pp. {})", "pag. {}", "Our people, {}", "S. {}"]))
def test_any_written_list_is_read_back(written, frame):
    text, pages = written
    assert pages_of(frame.format(text)) == pages


@seeded
@given(
    written_lists(),
    written_lists(),
    st.sampled_from(["{}, AR 2015 ({})", "p. {}\n\npages {}, Annual Report 2023", "{}; Form 10-K (pages {})"]),
)
def test_another_documents_pages_never_join_the_reports(own, other, frame):
    assert pages_of(frame.format(own[0], other[0])) == own[1]


@seeded
@given(st.text(alphabet="0123456789 -–,;.\n()pfARS%", max_size=40))
def test_any_text_gives_only_possible_pages(text):
    ranges = [pages for citation in citations(text) for pages in citation.ranges]
    assert all(1 <= pages.start < pages.stop < 2000 for pages in ranges)
