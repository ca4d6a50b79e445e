"""Short reports of fictional companies, each with a table of figures over several years."""

from collections.abc import Sequence
from pathlib import Path

from examples.make_sample import TOP, band, table, typeset

YEARS = (2021, 2022, 2023, 2024)
# Each company's size, and its Scope 1 emissions in each year.
COMPANIES = {
    "Ashgrove Glass": (3.1, (61_400, 58_900, 52_750, 47_320)),
    "Kestrel Paper": (1.9, (28_150, 30_480, 33_020, 31_870)),
}
# Each row's amount for a company of size 1, and how much of it is added each year.
ROWS = {
    "Scope 2 emissions (t CO2e)": (7_430, -0.06),
    "Total energy consumption (MWh)": (96_800, -0.02),
    "Total water withdrawal (m3)": (212_000, -0.04),
    "Total waste generated (t)": (2_870, 0.01),
}


def make_peer(path: Path, company: str, years: Sequence[int] = YEARS, restated: int = 0) -> Path:
    """A report on the last of `years`. It adds `restated` to the Scope 1 emissions of the year before."""
    size, emissions = COMPANIES[company]
    scope1 = [emissions[YEARS.index(year)] + restated * (year == years[-2]) for year in years]
    rows = [("Indicator", *map(str, years)), ("Scope 1 emissions (t CO2e)", *(f"{it:,}" for it in scope1))]
    for name, (amount, trend) in ROWS.items():
        rows.append((name, *(f"{amount * size * (1 + trend * size) ** (year - YEARS[0]):,.0f}" for year in years)))
    # Scope 3 was not measured at first, which leaves cells empty.
    rows.append(("Scope 3 emissions (t CO2e)", *[""] * (len(years) - 1), f"{88_400 * size:,.0f}"))
    text = f"""
    <h2>Our people</h2>
    <p>At the end of {years[-1]}, {company} had {int(930 * size):,} employees. Women made up {24 + len(company)}% of
    all employees.</p>
    <p>Employees received an average of {9 + 4 * size:.1f} hours of training each. There were no work-related
    fatalities in {years[-1]}.</p>
    <h2>Climate</h2>
    <p>We aim to halve our Scope 1 greenhouse gas emissions by 2035, and plan to replace our gas boilers with heat
    pumps.</p>
    <p class="lead-in"><b>Environmental performance</b></p>{table(rows, "figures")}
    """
    path.write_bytes(typeset([[(f"<h1>{company} {years[-1]}</h1>", band(80)), (text, band(TOP))]]))
    return path
