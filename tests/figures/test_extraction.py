"""Model-written sentences and tables, in the five languages."""

import pytest

from gridx.figures.extraction import Reading
from gridx.figures.indicators import load_indicators
from gridx.records import Paragraph, Span, Table, TableRow


def prose(text, page=1, heading=""):
    return Paragraph(text=text, pdf_page=page, printed_page=page + 10, heading=heading)


def table(text, page=1, heading=""):
    """From a header line, whose first cell is the caption, and rows."""
    lines = [line.strip() for line in text.strip().split("\n")]
    (caption, *columns), *rows = ([cell.strip() for cell in line.split("|")] for line in lines)
    rows = [TableRow(label=label, cells=cells, line=line) for line, (label, *cells) in enumerate(rows, 1)]
    cells = Table(caption=caption, columns=columns, rows=rows)
    return Paragraph(text="\n".join(lines), kind="table", table=cells, pdf_page=page, heading=heading)


def periods(name, *paragraphs):
    indicators = load_indicators()
    return Reading(paragraphs, indicators).figures(indicators[name])


def values(*paragraphs):
    latest = (periods(name, *paragraphs)[0] for name in load_indicators())
    return {it.indicator: it.value for it in latest if it.value is not None}


SENTENCES = {
    "Scope 1 emissions fell by 6% to 310 t CO2e in 2023 (2022: 330 t).": {"scope1": 310},
    "We emitted 4,100 tCO2e of Scope 1 and 2,250.5 tCO2e of Scope 2 emissions.": {"scope1": 4100, "scope2": 2250.5},
    "Scope 1: 1.2 Mt CO2e; Scope 2: 340 ktCO₂e; Scope 3: 18 million tonnes": {
        "scope1": 1.2e6,
        "scope2": 340_000,
        "scope3": 18e6,
    },
    "Scope 1 emissions were 5,200 MT CO2e.": {"scope1": 5200},
    "Our Scope 1 and Scope 2 emissions were 900 t and 400 t CO2e, respectively.": {"scope1": 900, "scope2": 400},
    "Emissions totalled 4,600 t CO2e, including 1,200 t (Scope 1) and 3,400 t (Scope 2).": {
        "scope1": 1200,
        "scope2": 3400,
    },
    "Scope 1 emissions, which come mainly from our vehicle fleet, were 1,200 tCO2e.": {"scope1": 1200},
    "Women accounted for 38% (2022: 36%) of the total workforce.": {"women_share": 38},
    "Of our 650 employees, 247 (38%) are women.": {"employees": 650, "women_share": 38},
    "Average training hours per employee rose from 18.0 in 2022 to 21.5 in 2023.": {"training_hours": 21.5},
    "Energy use rose from 3,000 GJ in 2022 to 3,600 GJ in 2023.": {"energy": 1000},
    "Total energy consumption across our operations was 1.4 TWh, of which 31% was renewable.": {"energy": 1.4e6},
    "In FY2022/23 we withdrew 7.5 megalitres of water.": {"water_withdrawal": 7500},
    "The company had 2040 employees at the end of the year.": {"employees": 2040},
    "With around 11,500 employees worldwide, we serve customers in 40 countries.": {"employees": 11_500},
    "At year-end, our workforce stood at 742, of whom 31% were women.": {"employees": 742, "women_share": 31},
    "Women make up 38% of our employees and 21% of our managers.": {"women_share": 38},
    "The ratio of male to female employees is 64% to 36%.": {"women_share": 36},
    "We delivered 9,000 hours of training, or 18 hours per employee.": {"training_hours": 18},
    "We did not record any work-related fatalities in 2023.": {"fatalities": 0},
    "Sadly, two of our employees lost their lives at work in 2023.": {"fatalities": 2},
    "In 2023 there was one employee fatality and three contractor fatalities.": {"fatalities": 1},
    "In 2023, 59% of our 1,821 employees were women.": {"employees": 1821, "women_share": 59},
    "Our workforce is made up of 120 males (60%) and 80 females (40%).": {"women_share": 40},
    "9 (64%) employees are male and 5 (36%) employees are female.": {"women_share": 36},
    "The proportion of women in the Group was 27.3 percent (previous year: 26.9 percent).": {"women_share": 27.3},
    "At the end of 2023, 6,782 people worked for the Group.": {"employees": 6782},
    "We gave 120,000 hours of training, equivalent to 22 hours per person.": {"training_hours": 22},
    "The number of work-related fatalities was nil.": {"fatalities": 0},
    "Total building energy consumption was 41.5 million kWh.": {"energy": 41_500},
    "We withdrew a total of 45.2 ML of water from third-party sources.": {"water_withdrawal": 45_200},
    "Our energy use and Scope 2 emissions were 52,000 kWh and 21 t CO2e respectively.": {"energy": 52, "scope2": 21},
    "Women are 54% of the staff population.": {"women_share": 54},
    "At 31 December 2021, total headcount was 4,120 (3,950 at 31 December 2020).": {"employees": 4120},
    "Sono state generate dal Gruppo 18 mila tonnellate di rifiuti.": {"waste": 18_000},
    "Abbiamo generato rifiuti per 1.250 tonnellate.": {"waste": 1250},
    "Sono state erogate 31 ore di formazione per ciascun dipendente.": {"training_hours": 31},
    "Nel 2019 il Gruppo ha prodotto 1.204,5 tonnellate di rifiuti.": {"waste": 1204.5},
    "Al 31 dicembre 2019 il Gruppo conta 1.498 dipendenti, di cui il 24% è donna.": {
        "employees": 1498,
        "women_share": 24,
    },
    "Nel corso dell'anno non si sono verificati infortuni mortali.": {"fatalities": 0},
    "En 2018, la consommation d’énergie du Groupe s’élève à 5\u202f678 GWh.": {"energy": 5_678_000},
    "Les émissions directes (scope 1) s’élèvent à 1 202 milliers de tonnes équivalent CO2.": {"scope1": 1_202_000},
    "Le Groupe compte 214 458 collaborateurs, dont 52 % de femmes.": {"employees": 214_458, "women_share": 52},
    "En moyenne, chaque salarié a bénéficié de 17,5 heures de formation.": {"training_hours": 17.5},
    "Aucun accident mortel n’est à déplorer en 2018.": {"fatalities": 0},
    "Le Groupe a généré 84 300 tonnes de déchets et prélevé 2,1 millions de m³ d’eau.": {
        "waste": 84_300,
        "water_withdrawal": 2.1e6,
    },
    "Der Gesamtenergieverbrauch sank 2023 um 4 % auf 21.500 MWh (Vorjahr: 22.400 MWh).": {"energy": 21_500},
    "Die Scope-1-Emissionen betrugen 1,3 Mio. t CO2e.": {"scope1": 1.3e6},
    "Zum Jahresende beschäftigte der Konzern 4.377 Mitarbeitende.": {"employees": 4377},
    "Der Frauenanteil in der Belegschaft lag bei 27,4 Prozent.": {"women_share": 27.4},
    "Im Berichtsjahr gab es keine tödlichen Arbeitsunfälle.": {"fatalities": 0},
    "Im Berichtsjahr fielen insgesamt 3.120 Tonnen Abfall an.": {"waste": 3120},
    "Im Durchschnitt entfielen 14,2 Weiterbildungsstunden auf jeden Mitarbeiter.": {"training_hours": 14.2},
    "Las emisiones de alcance 2 fueron de 12.345 toneladas de CO2e en 2024.": {"scope2": 12_345},
    "En 2024 el consumo total de agua fue de 845.000 metros cúbicos.": {"water_withdrawal": 845_000},
    "Al cierre del año contamos con 7.912 colaboradores, de los cuales el 39% son mujeres.": {
        "employees": 7912,
        "women_share": 39,
    },
    "Se impartió un promedio de 32 horas de formación por empleado.": {"training_hours": 32},
    "Durante el año no se presentaron accidentes mortales.": {"fatalities": 0},
}

TRAPS = [
    "We aim to cut Scope 1 emissions to 3,000 t CO2e by 2030.",
    "Scope 1 emissions intensity was 0.4 t CO2e per tonne of product.",
    "Scope 1 emissions fell by 1,200 t CO2e.",
    "Scope 1 and 2 emissions were 8,400 t CO2e.",
    "Scope 1+2 emissions: 8,400 t CO2e",
    "In our baseline year, Scope 1 emissions were 9,000 t CO2e.",
    "Our subsidiary in Brazil consumed 4,000 MWh of energy.",
    "New lighting saved 350 MWh of energy.",
    "We used 900 MWh of renewable energy.",
    "We generated 42 tonnes of hazardous waste.",
    "Waste generated in operations accounted for 187 tCO2e.",
    "This reduced our water consumption by an estimated 4,000 m3.",
    "Every year, 8 million tonnes of waste end up in the sea.",
    "We discharged 5,000 m³ of water.",
    "In total, 1,200 employees attended the course.",
    "We hired 310 employees.",
    "Women hold 40% of the seats on the board.",
    "The number of female staff increased by 135 or 4.4%.",
    "Managers received an average of 40 hours of training.",
    "Our goal is zero fatalities.",
    "We have not been able to eliminate all fatal incidents.",
    "A van struck a pedestrian, resulting in one fatality.",
    "Over the past three years there were two fatal accidents.",
    "Each employee is entitled to 40 hours of training per year.",
    "We collected 25 tonnes of waste during the beach clean-up.",
    "Water use was 12 m3 per 100 employees.",
    "La part des femmes dans l’encadrement est de 41 %.",
    "Bis 2030 sollen die Scope-1-Emissionen auf 500 t CO2e sinken.",
]


@pytest.mark.parametrize(("text", "expected"), SENTENCES.items())
def test_a_sentence_gives_its_figures_and_no_others(text, expected):
    assert values(prose(text)) == pytest.approx(expected)


@pytest.mark.parametrize("text", TRAPS)
def test_what_only_looks_like_a_figure_gives_none(text):
    assert values(prose(text)) == {}


TABLES = {
    """Emissions ('000 t CO2e) | 2023 | 2022 | Target 2030
    Scope 1 | 4.1 | 4.6 | 2.0
    Scope 2 > Market-based | 1.0 | 1.2 | 0.5
    Scope 2 > Location-based | 2.5 | 2.7 | 1.5
    Scope 2 > Total | 6.6 | 7.3 | 3.5""": {"scope1": 4100, "scope2": 2500},
    """Emissions (t CO2e) | 2022 Scope 1 | 2022 Scope 2 | 2023 Scope 1 | 2023 Scope 2 | 2023 Total
    North | 10 | 20 | 11 | 21 | 32
    South | 5 | 6 | 7 | 8 | 15
    Total | 15 | 26 | 18 | 29 | 47""": {"scope1": 18, "scope2": 29},
    """Key figures | Unit | FY21 | FY22
    Energy consumption | TJ | 34 | 36
    Energy intensity | GJ/t | 2.1 | 2.0
    Water consumption | m³ | 400 | 300
    Water withdrawal | 1,000 m³ | 51 | 48
    Employees | | 1987 | 2040
    Fatalities | | 1 | –""": {"energy": 10_000, "water_withdrawal": 48_000, "employees": 2040, "fatalities": 0},
    """GHG emissions (tCO2eq) | Base year 2019 | 2023 | 2024 | % 2024/2023 | 2025
    Gross Scope 1 GHG emissions | 800 | 550 | 500 | -9% | 450
    Total gross indirect (Scope 3) GHG emissions | 90,000 | 72,000 | 70,000 | -3% | """: {
        "scope1": 500,
        "scope3": 70_000,
    },
    """By asset class (t CO2e) | 2022
    Scope 1 | 950
    Scope 2 | 15
    Scope 1 | 354
    Scope 2 | 375""": {},
    """Safety | 2023 | 2022
    Fatalities | 3 | 1
    Fatalities > Employees | 1 | 0
    Fatalities > Contractors | 2 | 1""": {"fatalities": 1},
    """Dipendenti per genere | 2019 Uomini | 2019 Donne | 2019 Totale
    Dirigenti | 30 | 10 | 40
    Impiegati | 1.170 | 790 | 1.960
    Totale | 1.200 | 800 | 2.000""": {"employees": 2000},
    """Employee turnover by gender | 2023
    Men | 11%
    Women | 13%""": {},
    """Energieverbrauch und Energiemix | Vorjahr | Berichtsjahr
    Gesamtverbrauch fossiler Energie (MWh) | 7.000 | 6.000
    Gesamtverbrauch erneuerbarer Energie (MWh) | 2.000 | 2.500
    Gesamtenergieverbrauch (MWh) | 9.000 | 8.500""": {"energy": 8500},
    """Indicateurs | Unité | 2017 | 2018
    Effectif total au 31 décembre | Nombre | 226 606 | 220 060
    Effectif total au 31 décembre > Femmes | % | 52 | 51
    Nombre moyen d’heures de formation par personne | Heures | 19 | 22
    Émissions de GES, scope 2 | téqCO2 | 340 000 | 281 000""": {
        "employees": 220_060,
        "women_share": 51,
        "training_hours": 22,
        "scope2": 281_000,
    },
    """Residuos generados (t) | 2023 | 2024
    Peligrosos | 12,5 | 10,5
    No peligrosos | 1.300,0 | 1.250,0
    Total | 1.312,5 | 1.260,5""": {"waste": 1260.5},
    """Inventory (t CO2e) | 2022 | 2023 (base year)
    Scope 1 | 2,004 | 2,110""": {"scope1": 2110},
    """Source | FY21 | Emissions (t CO2e) FY22 | FY23
    Scope 1 | 2,400 | 2,700 | 2,650""": {"scope1": 2650},
    """Energy (GJ) | 1 October 2017 / 30 September 2018 | 1 October 2018 / 30 September 2019
    Total energy consumption | 45,000 | 36,000""": {"energy": 10_000},
    """Employees by gender (% female) | 2022 | 2023
    Board | 40% | 43%
    Total workforce | 18.1% | 18.4%""": {"women_share": 18.4},
    """Distribution of value added (EUR thousand) | 2018 | 2019
    Employees | 116,000 | 118,500""": {},
    """Environment | Unit | 2023
    Water and sewage > Water consumption | m³ | 4,200
    Water discharged > Total water | m³ | 5,100""": {"water_withdrawal": 4200},
    """Emissions | Unit | 2023
    Scope 1 > CO2 from generating electricity | t | 7,000,000""": {},
    """At year end, total headcount was 4,120. Their pay was as follows: | 2023
    Wages | 221.8""": {"employees": 4120},
    """People | At 31.12. | Unit
    Women among employees | 30.6 | %""": {"women_share": 30.6},
    """Water (m³) | 2024
    Total water consumption in areas at water risk, including areas of high water stress | 9,100""": {},
    """Learning | 2023
    Overall > Average training hours per employee | 5.5
    Male > Average training hours per employee | 6.5""": {"training_hours": 5.5},
    """Training | Average hours per employee | Total hours
    2022 | 12.5 | 2,500
    2023 | 14.0 | 2,940""": {"training_hours": 14},
}


@pytest.mark.parametrize(("text", "expected"), TABLES.items(), ids=[text.split(" |")[0] for text in TABLES])
def test_a_table_gives_its_figures_and_no_others(text, expected):
    assert values(table(text)) == pytest.approx(expected)


def test_a_table_stored_without_cells_is_read_from_its_lines():
    text, expected = list(TABLES.items())[2]
    assert values(table(text).model_copy(update={"table": None})) == pytest.approx(expected)


def test_a_figure_keeps_its_spelling_its_row_and_its_pages():
    text = """Emissions in kt CO2e | 2021/22 | 2022/23
    Scope 2 (market-based) | 1,310.5 | 1,204.5"""
    latest, earlier = periods("scope2", table(text, page=41).model_copy(update={"printed_page": 39}))
    assert (latest.value, latest.unit, latest.year, latest.basis) == (1_204_500, "t CO2e", 2023, "market-based")
    assert (latest.printed, latest.printed_unit) == ("1,204.5", "kt CO2e")
    assert (latest.pdf_page, latest.printed_page) == (41, 39)
    assert latest.quote == "Emissions in kt CO2e | 2021/22 | 2022/23\nScope 2 (market-based) | 1,310.5 | 1,204.5"
    assert (earlier.year, earlier.value) == (2022, 1_310_500)


def test_the_exact_value_is_cited_and_its_rounded_twin_adds_confidence():
    exact = table("People | 2023\nEmployees | 8,157", page=27)
    (alone,), (both,) = periods("employees", exact), periods("employees", prose("We have over 8,100 employees."), exact)
    assert (both.value, both.pdf_page) == (8157, 27)
    assert both.confidence > alone.confidence


def test_electricity_is_the_energy_only_where_no_fuel_is_reported():
    electricity = prose("In 2023 we consumed 500 MWh of electricity.")
    assert values(electricity) == {"energy": 500}
    (figure,) = periods("energy", electricity, prose("Our vans used 9,000 litres of diesel."))
    assert figure.value is None


@pytest.mark.parametrize(
    ("name", "texts", "reason"),
    [
        ("waste", ["We care about waste."], "not found"),
        ("waste", ["We generated 42 t of hazardous waste."], "only in parts"),
        ("employees", ["310 employees", "420 employees", "150 employees", "275 employees"], "unsure"),
        ("women_share", ["Women are 38% of our employees.", "Women are 45% of our employees."], "conflicting"),
    ],
)
def test_an_empty_value_says_why(name, texts, reason):
    (figure,) = periods(name, *map(prose, texts))
    assert (figure.value, figure.reason) == (None, reason)


def test_a_sentence_after_a_page_break_has_the_later_page():
    spans = [Span(pdf_page=4, box=(0, 700, 400, 740)), Span(pdf_page=5, box=(0, 50, 400, 90))]
    text = "We have 120 employees. " + "They matter a great deal to us. " * 4 + "We generated 80 t of waste."
    paragraph = prose(text, page=4).model_copy(update={"spans": spans})
    figures = [periods(name, paragraph)[0] for name in ("employees", "waste")]
    assert [(it.pdf_page, it.printed_page) for it in figures] == [(4, 14), (5, 15)]


def test_a_fiscal_year_that_ends_after_the_reports_usual_year_is_the_latest():
    fiscal = table("Waste (t) | 2022/23 | 2023/24\nTotal waste | 90 | 80")
    (latest, _) = periods("waste", *[prose("In 2023 we opened a shop.")] * 5, fiscal)
    assert (latest.year, latest.value) == (2024, 80)


def test_a_figure_that_the_report_gives_only_for_the_year_before_has_that_year():
    others = [prose(f"In 2023 we withdrew {amount} m3 of water.") for amount in (900, 900, 900)]
    (figure,) = periods("scope3", *others, prose("Our Scope 3 emissions in 2022 were 5,000 t CO2e."))
    assert (figure.year, figure.value) == (2022, 5000)
