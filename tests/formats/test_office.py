from io import BytesIO

import pytest
from PIL import Image
from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.util import Cm

from formats.office.excel import read_excel
from formats.office.package import Package
from formats.office.powerpoint import read_powerpoint
from formats.office.word import read_word
from tests.support.office import docx, field, paragraph, raw_xlsx, run, table, xlsx

STYLES = (
    '<w:style w:styleId="up"><w:rPr><w:vertAlign w:val="superscript"/></w:rPr></w:style>'
    '<w:style w:styleId="mark"><w:basedOn w:val="up"/></w:style>'
    '<w:style w:styleId="hidden"><w:rPr><w:vanish/></w:rPr></w:style>'
    '<w:style w:styleId="1"><w:name w:val="heading 1"/></w:style>'
    '<w:style w:styleId="q"><w:name w:val="Quote"/></w:style>'
    '<w:style w:styleId="article"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
    '<w:style w:styleId="mine"><w:basedOn w:val="article"/></w:style>'
)


def word(*blocks, **parts):
    return read_word(Package(docx(*blocks, styles=STYLES, **parts)), "word/document.xml")


def excel(data):
    return read_excel(Package(data), "xl/workbook.xml", lambda _: None)


def styled(style, text):
    return paragraph(f'<w:pPr><w:pStyle w:val="{style}"/></w:pPr>', text)


def unread(document):
    return [(each.kind, each.place.english) for each in document.unread]


def texts(cells):
    return [cell.text.text for cell in cells]


def either(choice, fallback):
    return (
        f"<mc:AlternateContent><mc:Choice>{choice}</mc:Choice>"
        f"<mc:Fallback>{fallback}</mc:Fallback></mc:AlternateContent>"
    )


@pytest.mark.parametrize(
    ("xml", "shown"),
    [
        ("<w:r>" + either('<w:symEx w:font="明朝" w:char="2468"/>', "<w:t>⑨</w:t>") + "</w:r>", "⑨"),
        ("<w:r>" + either("<w:unknown/>", "<w:t>⑨</w:t>") + "</w:r>", "⑨"),
        ('<w:r><w:sym w:font="Wingdings" w:char="F083"/></w:r>', "③"),
        ('<w:r><w:sym w:font="Wingdings 2" w:char="F06B"/></w:r>', "②"),
        (run("\uf084", '<w:rFonts w:ascii="Wingdings"/>'), "④"),
        (field(r" eq \o\ac(", "○", ",2", "3)"), "㉓"),
        (field(r"EQ \o\ac(\s\up 2(○),４)"), "④"),
        (r'<w:fldSimple w:instr="eq \o\ac(○,5)"/>', "⑤"),
        (field(r'EQ \* jc2 \* "Font:明朝" \o\ad(\s\up 9(', "じょう", "),", "条", ")"), "条"),
        (field("REF a", result=run("の2")), "の2"),
        (field('SYMBOL 130 \\f "Wingdings" \\s 10'), "②"),
        (run("1", "<w:strike/>") + run("2", "<w:dstrike/>") + run("条", '<w:strike w:val="0"/>'), "条"),
        (run("*", '<w:rStyle w:val="mark"/>') + run("1", '<w:rStyle w:val="mark"/>'), ""),
        ('<w:r><w:footnoteReference w:customMarkFollows="1" w:id="1"/><w:t>1</w:t></w:r>', ""),
        (run("9", '<w:rStyle w:val="hidden"/>'), ""),
        (run("条", '<w:rStyle w:val="hidden"/><w:vanish w:val="0"/>'), "条"),
        (run("、50m") + run("2", '<w:rStyle w:val="up"/>'), "、50m²"),
    ],
)
def test_word_reads_what_the_page_shows(xml, shown):
    assert word(paragraph("法法22", xml, "による")).shown == f"法法22{shown}による\n"


def level(at, text, form="decimal", start=1):
    return (
        f'<w:lvl w:ilvl="{at}"><w:start w:val="{start}"/><w:numFmt w:val="{form}"/>'
        f'<w:lvlText w:val="{text}"/></w:lvl>'
    )


def test_word_numbers_paragraphs_as_word_does():
    def numbered(list_id, at=0):
        return paragraph(
            f'<w:pPr><w:numPr><w:ilvl w:val="{at}"/><w:numId w:val="{list_id}"/></w:numPr></w:pPr>', "文。"
        )

    def entry(list_id, definition, override=""):
        overrides = f'<w:lvlOverride w:ilvl="0">{override}</w:lvlOverride>'
        return f'<w:num w:numId="{list_id}"><w:abstractNumId w:val="{definition}"/>{overrides}</w:num>'

    levels = level(0, "第%1条") + level(1, "第%1条の%2", start=2) + level(2, "%3", "decimalEnclosedCircle")
    numbering = (
        f'<w:abstractNum w:abstractNumId="0"><w:styleLink w:val="L"/>{levels}</w:abstractNum>'
        '<w:abstractNum w:abstractNumId="1"><w:numStyleLink w:val="L"/></w:abstractNum>'
        + entry(1, 0)
        + entry(2, 1)
        + entry(3, 0, '<w:startOverride w:val="10"/>')
        + entry(4, 0, level(0, "第%1条", "japaneseCounting"))
    )
    lists = [(1, 1), (1, 2), (1, 2), (2, 0), (1, 1), (3, 0), (3, 0), (4, 0), (0, 0)]
    document = word(styled("mine", "文。"), *(numbered(*each) for each in lists), numbering=numbering)
    labels = "第1条 第1条の2 ① ② 第2条 第2条の2 第10条 第11条 第十二条 "
    assert [each.label for each in document.blocks] == labels.split(" ")


def test_words_are_traced_to_their_runs():
    data = docx(
        paragraph("前置き"),
        paragraph("法法", run("9", "<w:strike/>"), "22", "による"),
        table(["一", "所法36"]),
    )
    document = read_word(Package(data), "word/document.xml")
    for words, expected in [("法法22", ["法法", "22"]), ("法36", ["所法36"])]:
        start = document.shown.index(words)
        elements = list(Package(data).xml(document.place_of(start).member).iter("{*}r"))
        runs = document.runs_over(start, start + len(words))
        assert ["".join(elements[each.number].itertext()) for each in runs] == expected
        assert [document.shown[each.start : each.end] for each in runs] == expected


def test_word_has_headings_quotations_and_merged_cells():
    def row(*cells):
        cells = (f"<w:tc><w:tcPr>{settings}</w:tcPr>{paragraph(text)}</w:tc>" for text, settings in cells)
        return f"<w:tr>{''.join(cells)}</w:tr>"

    start, go_on = '<w:vMerge w:val="restart"/>', "<w:vMerge/>"
    rows = (
        row(("区分", start), ("控除額", '<w:gridSpan w:val="2"/>'))
        + row(("", go_on), ("所得税", ""), ("住民税", ""))
        + row(("障害者", start), ("27万円", ""), ("26万円", ""))
        + row(("", go_on), ("40万円", ""), ("30万円", ""))
    )
    document = word(
        styled("1", "所得控除"), styled("q", "居住者が"), f"<w:tbl>{rows}</w:tbl>", footer=paragraph("下")
    )
    assert [each.kind for each in document.blocks] == ["heading", "quotation", "table", "text"]
    context = document.context_at(document.shown.index("30万"))
    assert (context.heading.text.text, context.place.english) == ("所得控除", "table 1, row 4, column 3")
    assert (texts(context.row), texts(context.column_titles)) == (
        ["障害者", "40万円", "30万円"],
        ["控除額", "住民税"],
    )
    assert document.context_at(document.shown.index("下")).heading is None


def test_word_reads_smartart_and_names_what_it_cannot_read():
    def drawing(content, cm=10):
        size = cm * 360_000
        return paragraph(
            f'<w:r><w:drawing><inline><extent cx="{size}" cy="{size}"/>{content}</inline></w:drawing></w:r>'
        )

    document = word(
        drawing('<relIds dm="diagramData"/>'),
        drawing('<blip embed="a"/>'),
        drawing('<blip embed="a"/>', cm=2),
        paragraph("<w:r><w:object/></w:r>"),
        diagramData="<pt><t><p><r><t>法法22</t></r></p></t></pt>",
    )
    assert (document.shown, document.place_of(0).english) == ("法法22\n", "paragraph 1, diagram")
    assert unread(document) == [
        ("picture", "paragraph 2"),
        ("small_picture", "paragraph 3"),
        ("embedded", "paragraph 4"),
    ]


def test_excel_in_the_strict_form_with_odd_fonts_and_struck_text():
    box = "<sp><txBody><p><r><t>箱</t></r></p></txBody></sp>"
    data = raw_xlsx(
        '<row><c t="s"><v>0</v></c><c t="s" s="1"><v>1</v></c><c t="str"><f>A1</f></c>'
        '<c t="str"><f>""</f><v></v></c></row>',
        "http://purl.oclc.org/ooxml/spreadsheetml/main",
        drawing=f"<twoCellAnchor>{either(box, box)}</twoCellAnchor>",
        sharedStrings="<si><r><t>法法</t></r><r><rPr><strike/></rPr><t>2</t></r><r><t>3</t></r>"
        '<r><rPr><vertAlign val="superscript"/></rPr><t>1</t></r><rPh><t>ホウ</t></rPh></si><si><t>所法9</t></si>',
        styles='<fonts><font><family val="18"/></font><font><strike/></font></fonts>'
        '<cellXfs><xf fontId="0"/><xf fontId="1"/></cellXfs>',
    )
    document = excel(data)
    assert (document.shown, unread(document)) == ("法法3\n箱\n", [("formula", "S!C1")])


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        ("0.10210000000000001", "0.00%", "10.21%"),
        ("8000000", "#,##0&quot;円&quot;;[Red]-#,##0", "8,000,000円"),
        ("8000000", "#,##0,&quot;千円&quot;", "8,000千円"),
        ("22", "&quot;第&quot;General&quot;条&quot;", "第22条"),
        ("45748", "yyyy/m/d", "2025年4月1日"),
        ("45748", "[$-411]ggge&quot;年&quot;m&quot;月&quot;d&quot;日&quot;", "2025年4月1日"),
        ("100", "General", "100"),
        ("100", "@", "100"),
    ],
)
def test_a_number_reads_as_its_format_shows_it(value, number_format, shown):
    styles = f'<numFmts><numFmt numFmtId="200" formatCode="{number_format}"/></numFmts><cellXfs><xf numFmtId="200"/></cellXfs>'
    assert excel(raw_xlsx(f"<row><c><v>{value}</v></c></row>", styles=styles)).shown == f"{shown}\n"


def test_a_sheet_is_tables_under_their_titles():
    cells = {"B1": "早見表", "B2": "項目", "D2": "内容", "F2": "根拠", "B3": "交際費", "F3": "措法61の4"}
    document = excel(xlsx({"表": cells, "別紙": {"A5": "法法22による。"}}))
    context = document.context_at(document.shown.index("措法"))
    assert (context.heading.text.text, context.place.cell) == ("早見表", "F3")
    assert (texts(context.row), texts(context.column_titles)) == (["交際費", "", "措法61の4"], ["根拠"])
    assert document.context_at(document.shown.index("法法")).heading is None


def test_slides_with_tables_groups_charts_notes_and_pictures():
    deck, box = Presentation(), (Cm(1), Cm(1), Cm(10), Cm(10))
    slide = deck.slides.add_slide(deck.slide_layouts[1])
    slide.shapes.title.text, slide.placeholders[1].text = "交際費", "措法61の4"
    slide.shapes.add_group_shape().shapes.add_textbox(*box).text = "法法22"
    slide.notes_slide.notes_text_frame.text = "所法36"
    shapes = deck.slides.add_slide(deck.slide_layouts[6]).shapes
    shapes.add_table(1, 2, *box).table.cell(0, 1).text = "消法30"
    series = CategoryChartData()
    series.categories = ["相法15"]
    series.add_series("", [1])
    shapes.add_chart(XL_CHART_TYPE.PIE, *box, series)
    picture, packed = BytesIO(), BytesIO()
    Image.new("1", (1, 1)).save(picture, "png")
    shapes.add_picture(picture, *box)
    deck.save(packed)
    document = read_powerpoint(packed.getvalue(), Package(packed.getvalue()), lambda _: None)
    assert {
        line: document.place_of(document.shown.index(line)).english for line in document.shown.split()
    } == {
        "交際費": "slide 1",
        "措法61の4": "slide 1",
        "法法22": "slide 1",
        "所法36": "slide 1, speaker notes",
        "消法30": "slide 2, table 1, row 1, column 2",
        "相法15": "slide 2, chart",
    }
    assert (document.blocks[0].kind, unread(document)) == ("heading", [("picture", "slide 2")])
