import pytest

from tests.reading.drafts import ENERGY, WATER, font, wrapped

FALL = "Emissions from the kilns fell to 18,240 tonnes in 2024."


@pytest.mark.parametrize("zero", [0xF730, 0xF643])
def test_digits_in_private_codes_are_digits(draft, zero):
    draft.recoded(50, 150, [FALL], {str(digit): chr(zero + digit) for digit in range(10)})
    assert draft.texts() == [FALL]


def test_ligatures_in_private_codes_are_spelled_out(draft):
    draft.recoded(50, 150, ["The #rst @ue gas #lter made the kiln more ef#cient."], {"#": "\uf001", "@": "\uf002"})
    assert draft.texts() == ["The first flue gas filter made the kiln more efficient."]


def test_an_unknown_ligature_is_spelled_as_the_report_does_elsewhere(draft):
    draft.line(50, 100, "All of our production runs on power from the grid.")
    draft.recoded(50, 150, ["We cut the waste from produc#on by a third."], {"#": "\ue01f"})
    document = draft.read()
    assert document.paragraphs[1].text == "We cut the waste from production by a third."
    assert document.unreadable_pages == []


def test_a_letter_that_cannot_be_known_is_marked_and_its_page_named(draft, caplog):
    draft.recoded(50, 150, ["We cut the waste from produc#on by a third."], {"#": "\ue01f"})
    document = draft.read()
    assert document.paragraphs[0].text == "We cut the waste from produc\ufffdon by a third."
    assert document.unreadable_pages == [1]
    assert "garbles some or all of the text on PDF page 1. Read it with --ocr" in caplog.text


def test_signs_of_the_symbol_font_are_kept(draft):
    signs = {"#": "\uf02d", "@": "\uf0a3", "~": "\uf06d", "$": "\uf0b1"}
    draft.recoded(50, 150, ["Dust changed by #7% and stayed @ 18 ~g, $2, all year."], signs, name="SymbolMT")
    assert draft.texts() == ["Dust changed by −7% and stayed ≤ 18 μg, ±2, all year."]


def test_hyphens_that_are_coded_as_soft_are_kept(draft):
    lines = [
        "Under GRI 305-1 our long-term emissions changed by -12% over 8-",
        "10 years, as is shown in GRI 305-",
        "2.",
    ]
    draft.recoded(50, 150, lines, {"-": "\xad"})
    text = "Under GRI 305-1 our long-term emissions changed by -12% over 8-10 years, as is shown in GRI 305-2."
    assert draft.texts() == [text]


@pytest.mark.parametrize("gap", [0, 3.4, 5])
def test_subscripts_and_exponents_that_are_printed_last_go_in_their_places(draft, gap):
    first = draft.line(50, 150, "The kilns released 18,240 tonnes of CO")
    second = draft.line(first + (gap or 3.4), 150, "e and the presses used 9,300 m")
    third = draft.line(second + 6.2, 150, "of water and gave off some SO")
    draft.line(50, 163, "in the course of the year.")
    draft.line(first, 151.5, "2", size=6)
    draft.raised(second, 150, "3")
    draft.line(third, 151.5, "2", size=6)
    text = (
        "The kilns released 18,240 tonnes of CO2e and the presses used 9,300 m³ of water and gave off some SO2 in the"
    )
    assert draft.texts() == [f"{text} course of the year.".replace("CO2e", "CO2 e" if gap == 5 else "CO2e")]


@pytest.mark.parametrize("is_accent_first", [True, False])
def test_accents_that_are_printed_over_their_letters_join_them(draft, is_accent_first):
    e, a = ("(´) 444 (e)", "(`) 444 (a)") if is_accent_first else ("(e) 444 (´) -111", "(a) 444 (`) -111")
    e, a = (f"-111 {it}" if is_accent_first else it for it in (e, a))
    draft.content(
        f"BT /helv 10 Tf 50 700 Td [(Les ) {e} (missions li) {e} (es ) {a} ( nos fours ont diminu) {e} (.)] TJ ET"
    )
    assert draft.texts() == ["Les émissions liées à nos fours ont diminué."]


def test_combining_accents_join_their_letters(draft):
    draft.line(50, 150, "Les e\u0301missions lie\u0301es a\u0300 nos fours ont baisse\u0301.")
    assert draft.texts() == ["Les émissions liées à nos fours ont baissé."]


@pytest.mark.parametrize("spacing", [1.4, 1.6, 2, 3])
@pytest.mark.parametrize("has_spaces", [True, False])
def test_letter_spaced_text_is_read_as_words(draft, spacing, has_spaces):
    lines = ["We cut the emissions of our kilns by 12% in a", "year, and we did so without closing a", "line."]
    shown = (line if has_spaces else line.replace(" ", ") -400 (") for line in lines)
    draft.content(f"BT /helv 10 Tf {spacing} Tc 13 TL 50 700 Td {' '.join(f'[({it})] TJ T*' for it in shown)} ET")
    assert draft.texts() == [" ".join(lines)]


@pytest.mark.parametrize("offset", [0.2, 0.5, 0.9])
@pytest.mark.parametrize("is_last", [True, False])
def test_words_that_are_printed_twice_to_look_bold_are_read_once(draft, offset, is_last):
    start = draft.line(50, 150, "Emissions from the kilns fell to ")
    end = draft.line(start, 150, "18,240 tonnes")
    rest = [(start + offset, "18,240 tonnes"), (start + offset / 2, "18,240 tonnes"), (end, " in 2024.")]
    for x, text in rest[::-1] if is_last else rest:
        draft.line(x, 150, text)
    assert draft.texts() == [FALL]


@pytest.mark.parametrize(("size", "scale"), [(1, 0.01), (0.1, 0.1)])
def test_a_type_3_font_with_its_size_in_its_matrix_is_read(draft, size, scale):
    pdf, glyphs = draft.pdf, ""
    widths = [round(1000 * font("helv").glyph_advance(code)) for code in range(32, 127)]
    for code, width in enumerate(widths, 32):
        pdf.update_object(xref := pdf.get_new_xref(), "<<>>")
        pdf.update_stream(xref, f"{width} 0 0 0 {width} 700 d1 50 0 {width - 100} 700 re f".encode())
        glyphs += f"/uni{code:04X} {xref} 0 R"
    names = "".join(f"/uni{code:04X}" for code in range(32, 127))
    draft.paragraph(50, 100, WATER)
    draft.content(f"BT /T3 {size} Tf 13 TL 50 600 Td {' '.join(f'({it}) Tj T*' for it in wrapped(ENERGY))} ET")
    pdf.update_object(
        xref := pdf.get_new_xref(),
        f"<</Type/Font/Subtype/Type3/FontBBox[0 -200 1000 800]/FontMatrix[{scale} 0 0 {scale} 0 0]"
        f"/CharProcs<<{glyphs}>>"
        f"/Encoding<</Differences[32{names}]>>/FirstChar 32/LastChar 126/Widths[{' '.join(map(str, widths))}]>>",
    )
    pdf.xref_set_key(int(pdf.xref_get_key(draft.page.xref, "Resources")[1].split()[0]), "Font/T3", f"{xref} 0 R")
    assert draft.texts() == [WATER, ENERGY]


@pytest.mark.parametrize(
    ("name", "text", "language"),
    [
        (
            "china-s",
            "我们的两家工厂今年使用的天然气有所减少，因为每座窑炉的余热现在都被回收并送到烘干机。这项改造使全年的排放下降了一成。",
            "zh",
        ),
        (
            "japan",
            "当社の二つの工場では、窯の熱を回収して乾燥機に送るようになったため、今年は天然ガスの使用量が減りました。排出量も一割減りました。",
            "ja",
        ),
    ],
)
def test_chinese_and_japanese_lines_join_without_spaces(draft, name, text, language):
    for at in range(0, len(text), 21):
        draft.page.insert_text((50, 150 + 15 * at / 21), text[at : at + 21], fontname=name, fontsize=10)
    draft.page.insert_text((50, 240), text[:20] + "。", fontname=name, fontsize=10)
    document = draft.read()
    assert ([it.text for it in document.paragraphs], document.language) == ([text, text[:20] + "。"], language)


@pytest.mark.parametrize("shift", [-29, -3, -1, 1, 2, 3, 5, 13, 256])
def test_a_garbled_paragraph_is_left_out_and_its_page_named(draft, shift):
    draft.paragraph(50, 100, WATER)
    letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
    draft.recoded(50, 250, wrapped(ENERGY, 70)[:2], {letter: chr(ord(letter) + shift) for letter in letters})
    document = draft.read()
    assert ([paragraph.text for paragraph in document.paragraphs], document.unreadable_pages) == ([WATER], [1])


def test_a_number_that_a_chinese_line_breaks_stays_whole(draft):
    lines = ["我们的两家工厂今年使用的天然气减少了4,7", "30立方米，因为每座窑炉的余热现在都被回收。"]
    for at, line in enumerate(lines):
        draft.page.insert_text((50, 150 + 15 * at), line, fontname="china-s", fontsize=10)
    assert draft.texts() == ["".join(lines)]


def test_a_soft_hyphen_between_two_of_the_reports_words_is_kept(draft):
    draft.line(50, 100, "We sought more staff, and after a year we found them.")
    draft.recoded(50, 150, ["The plant now has many sought-", "after engineers on its staff."], {"-": "\xad"})
    assert draft.texts()[1] == "The plant now has many sought-after engineers on its staff."


def test_signs_of_a_symbol_font_that_has_lost_its_name_are_kept(draft):
    end = draft.line(50, 150, "Dust from the kilns stayed at ")
    draft.recoded(end, 150, ["#"], {"#": "\uf0a3"}, name="F3")
    draft.line(end + 5, 150, " 18 parts all year.")
    assert draft.texts() == ["Dust from the kilns stayed at ≤ 18 parts all year."]


def test_crosses_that_start_items_are_bullets(draft):
    draft.line(50, 150, "This year we did not manage to:")
    for y, item in ((163, "replace the oldest kiln"), (176, "reuse all rinse water")):
        draft.page.insert_text((50, y), "8", fontname="zadb", fontsize=10)
        draft.line(62, y, item)
    assert draft.texts() == ["This year we did not manage to:\n• replace the oldest kiln\n• reuse all rinse water"]
