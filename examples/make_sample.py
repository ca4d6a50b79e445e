"""Write the sustainability report of a fictional company: python examples/make_sample.py sample.pdf

The company and its figures are invented. The content index omits 305-3 with a reason, and claims 304-2 for a page that
says nothing of biodiversity, so that an audit has something to find.
"""

import io
import sys
from collections.abc import Sequence
from pathlib import Path

import pymupdf

Frames = Sequence[tuple[float, float, float, float]]

TITLE = "Brindlemoor Ceramics Sustainability Report 2024"
PAGE = pymupdf.paper_rect("a4")
LEFT, RIGHT, GUTTER = 56, 539, 22
GREEN = (0.08, 0.33, 0.29)
CSS = """
body {font-family: sans-serif; font-size: 10.5pt; line-height: 1.4; margin: 0; color: #222}
h1 {font-size: 24pt; color: #14544a; margin: 0}
h2 {font-size: 13pt; color: #14544a; margin: 0 0 5pt 0}
p {margin: 0 0 11pt 0}
p.lead-in {margin-bottom: 3pt}
ul {margin: 0 0 11pt 0; padding-left: 16pt}
sup {font-size: 7pt; line-height: 0}
small {font-size: 8pt; color: #555}
table {width: 100%; border-collapse: collapse; font-size: 9.5pt}
th {color: #14544a; border-bottom: 1.2pt solid #14544a}
td {border-bottom: 0.5pt solid #b9c9c5}
th, td {padding: 3pt 6pt; text-align: left}
.figures th + th, .figures td + td {text-align: right}
.cover, .cover h1 {color: white; font-size: 20pt}
.cover h1 {font-size: 38pt}
"""

ABOUT = """
<h2>Who we are</h2>
<p>Brindlemoor Ceramics makes floor and wall tiles at two factories and sells them to builders and retailers in eleven
countries. The company is privately owned and had 1,240 employees at the end of the year.</p>
<p>This report covers both factories and the head office from 1 January to 31 December 2024. We publish it once a year,
with reference to the GRI Standards. It has not been externally assured.</p>
<h2>Governance</h2>
<p>The board of directors has seven members, three of whom are independent. Its sustainability committee meets every
quarter, approves our environmental and social targets, and reviews this report before it is published.</p>
<h2>What matters most</h2>
<p class="lead-in">We asked employees, customers, suppliers and neighbours about our impacts, and the board confirmed
four material topics:</p>
<ul><li>energy use and greenhouse gas emissions;</li><li>water and waste;</li><li>safe and fair work;</li>
<li>honest business conduct.</li></ul>
<p>We believe in a brighter tomorrow and strive to be a force for good. Sustainability is at the heart of everything we
do, and we remain committed to caring for the planet wherever possible.</p>
"""
CLIMATE = """
<h2>Energy</h2>
<p>Our factories consumed 412,000 gigajoules of energy in 2024. Natural gas for the kilns and dryers made up 78% of the
total, and purchased electricity the rest.</p>
<p>We installed heat recovery on both kilns in March, which reduced energy consumption by 21,500 gigajoules. Solar
panels on the warehouse roof now supply 9% of our electricity.</p>
<h2>Greenhouse gas emissions</h2>
<p>Direct (Scope 1) greenhouse gas emissions fell by 6% to 18,240 tonnes of CO2 equivalent, because the kilns burned
less gas. Indirect (Scope 2) emissions from purchased electricity were 5,310 tonnes.<sup>1</sup></p>
<p>We plan to replace the older kiln with an electric one by 2028, and we aim to halve our Scope 1 and Scope 2 emissions
by 2030 against a 2020 baseline.</p>
"""
EMISSIONS = [
    ("Source", "2022", "2023", "2024"),
    ("Direct emissions (Scope 1)", "20,110", "19,400", "18,240"),
    ("Purchased electricity (Scope 2)", "6,020", "5,760", "5,310"),
    ("Total", "26,130", "25,160", "23,550"),
]
FOOTNOTE = "<small><sup>1</sup> Location-based, using the national grid emission factor for 2023.</small>"
RESOURCES = """
<h2>Water</h2>
<p>We withdrew 96,500 m³ of water in 2024, mostly to mill clay and to wash the glazing lines. Neither factory is in an
area of water stress. A new settling plant lets us reuse 64% of our process water, and the rest is treated and tested
before it is discharged to the public sewer.</p>
<h2>Waste</h2>
<p>Production generated 3,850 tonnes of waste, of which 42 tonnes were hazardous glaze sludge. We recycled 3,120 tonnes
by grinding broken tiles back into raw material, and sent 688 tonnes to landfill.</p>
<p>We intend to stop sending production waste to landfill by 2027. We are also exploring ways to make our packaging
greener.</p>
"""
WATER = [
    ("Source", "2022", "2023", "2024"),
    ("Municipal supply", "71,200", "66,900", "61,300"),
    ("Groundwater", "38,400", "37,000", "35,200"),
    ("Total water withdrawal", "109,600", "103,900", "96,500"),
]
PEOPLE = """
<h2>Health and safety</h2>
<p>There were no work-related fatalities in 2024. We recorded nine work-related injuries, mostly cuts and strains, which
is a rate of 4.1 per million hours worked. We fitted dust extraction to every press to protect workers from silica.</p>
<h2>Training</h2>
<p>Employees received an average of 26 hours of training each, and 18 apprentices completed our three-year programme in
kiln operation and maintenance.</p>
<h2>Diversity</h2>
<p>Women make up 38% of our employees, 31% of our managers and three of the seven members of the board. We will
introduce a mentoring programme for women in production roles next year.</p>
"""
INJURIES = [
    ("Indicator", "2022", "2023", "2024"),
    ("Fatalities", "0", "0", "0"),
    ("Recordable injuries", "15", "12", "9"),
    ("Injury rate per million hours worked", "7.0", "5.5", "4.1"),
]
CONDUCT = """
<h2>Anti-corruption</h2>
<p>All directors and 97% of employees completed training on our anti-corruption policy, which forbids bribes and
facilitation payments. There were no confirmed incidents of corruption in 2024.</p>
<h2>Suppliers</h2>
<p>We spent 58% of our procurement budget with local suppliers, meaning those within 150 kilometres of a factory. We
always try to work with partners who share our values.</p>
<h2>Legal notice</h2>
<p>This document contains forward-looking statements, which involve risks and uncertainties. Actual results may differ
materially from those expressed or implied. Nothing in it is an offer to buy or sell securities, and the company accepts
no liability for any reliance placed on it.</p>
"""
CHAPTERS = [
    ("About us", ABOUT, 255, None),
    ("Energy and climate", CLIMATE, 215, ("Greenhouse gas emissions (tCO2e)", EMISSIONS)),
    ("Water and waste", RESOURCES, 170, ("Water withdrawal by source (m³)", WATER)),
    ("Our people", PEOPLE, 190, ("Work-related injuries", INJURIES)),
    ("Business conduct", CONDUCT, 210, None),
]
INDEX_STATEMENT = """
<p>Brindlemoor Ceramics has reported the information cited in this GRI content index for the period 1 January to
31 December 2024 with reference to the GRI Standards. GRI 1 used: GRI 1: Foundation 2021.</p>
"""
INDEX = [
    ("GRI Standard", "Disclosure", "Page"),
    ("GRI 2: General Disclosures 2021", "2-1 Organizational details", "1"),
    ("", "2-3 Reporting period, frequency and contact point", "1"),
    ("", "2-9 Governance structure and composition", "1"),
    ("GRI 3: Material Topics 2021", "3-2 List of material topics", "1"),
    ("GRI 204: Procurement Practices 2016", "204-1 Proportion of spending on local suppliers", "5"),
    ("GRI 205: Anti-corruption 2016", "205-2 Training about anti-corruption policies", "5"),
    ("", "205-3 Confirmed incidents of corruption", "5"),
    ("GRI 302: Energy 2016", "302-1 Energy consumption within the organization", "2"),
    ("", "302-4 Reduction of energy consumption", "2"),
    ("GRI 303: Water and Effluents 2018", "303-3 Water withdrawal", "3"),
    ("GRI 304: Biodiversity 2016", "304-2 Significant impacts on biodiversity", "5"),
    ("GRI 305: Emissions 2016", "305-1 Direct (Scope 1) GHG emissions", "2"),
    ("", "305-2 Energy indirect (Scope 2) GHG emissions", "2"),
    ("", "305-3 Other indirect (Scope 3) GHG emissions", "Omitted: information unavailable"),
    ("GRI 306: Waste 2020", "306-3 Waste generated", "3"),
    ("GRI 403: Occupational Health and Safety 2018", "403-9 Work-related injuries", "4"),
    ("GRI 404: Training and Education 2016", "404-1 Average hours of training per employee", "4"),
    ("GRI 405: Diversity and Equal Opportunity 2016", "405-1 Diversity of governance bodies and employees", "1, 4"),
]
TOP = 130


def make_sample(path: str | Path) -> None:
    """Write the report. The same PyMuPDF always gives the same bytes."""
    cover = '<div class="cover"><h1>Brindlemoor Ceramics</h1><p>Sustainability Report 2024</p>A fictional company</div>'
    titles = [*(title for title, *_ in CHAPTERS), "GRI content index"]
    contents = [("Chapter", "Page"), *((title, str(number)) for number, title in enumerate(titles, 1))]
    pages = [
        [(cover, band(300))],
        [("<h1>Contents</h1>", band(80)), (table(contents, "figures"), band(TOP))],
        *(chapter(*parts) for parts in CHAPTERS),
        [("<h1>GRI content index</h1>", band(80)), (INDEX_STATEMENT + table(INDEX, "index"), band(TOP))],
    ]
    pages[3].append((FOOTNOTE, band(760)))
    for number, page in enumerate(pages[2:], 1):
        page += [(f"<small>{TITLE}</small>", band(32)), (f"<small>{number}</small>", [(RIGHT - 8, 800, 580, 830)])]
    with pymupdf.open(stream=typeset(pages)) as pdf:
        pdf[0].draw_rect(PAGE, color=None, fill=GREEN, overlay=False)
        for number in range(2, len(pdf)):
            pdf[number].draw_line((LEFT, 52), (RIGHT, 52), color=GREEN, width=0.6)
        pdf.set_metadata({"title": TITLE})
        pdf.save(path, garbage=3, deflate=True, no_new_id=True)


def chapter(
    title: str, text: str, height: float, figures: tuple[str, Sequence[Sequence[str]]] | None
) -> list[tuple[str, Frames]]:
    """A title, two columns of text, and perhaps a table below them."""
    middle, end = (LEFT + RIGHT) / 2, TOP + height
    columns = [(LEFT, TOP, middle - GUTTER / 2, end), (middle + GUTTER / 2, TOP, RIGHT, end + 60)]
    parts: list[tuple[str, Frames]] = [(f"<h1>{title}</h1>", band(80)), (text, columns)]
    if figures:
        caption, rows = figures
        parts.append((f'<p class="lead-in"><b>{caption}</b></p>{table(rows, "figures")}', band(end + 50)))
    return parts


def band(top: float) -> Frames:
    return [(LEFT, top, RIGHT, 795)]


def table(rows: Sequence[Sequence[str]], style: str) -> str:
    header = "".join(f"<th>{cell}</th>" for cell in rows[0])
    body = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows[1:])
    return f'<table class="{style}"><tr>{header}</tr>{body}</table>'


def typeset(pages: Sequence[Sequence[tuple[str, Frames]]]) -> bytes:
    """Flow each piece of HTML through its frames."""
    buffer = io.BytesIO()
    writer = pymupdf.DocumentWriter(buffer)
    for page in pages:
        device = writer.begin_page(PAGE)
        for html, frames in page:
            story = pymupdf.Story(html, user_css=CSS)
            for frame in frames:
                overflows, _ = story.place(frame)
                story.draw(device)
                if not overflows:
                    break
            else:
                raise ValueError(f"This text does not fit its frames: {html[:60]}")
        writer.end_page()
    writer.close()
    return buffer.getvalue()


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("Usage: python examples/make_sample.py OUT.pdf")
    make_sample(sys.argv[1])
