"""Small Word and Excel files for tests.

docx(paragraph("法法", "22②"), footnotes='<w:footnote w:id="2">…</w:footnote>')
xlsx({"調書": {"B3": "法法22②"}})
"""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

_NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)
_OPEN_XML = "http://schemas.openxmlformats.org"


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*pieces):
    """Each piece is XML, or the text of a run."""
    return f"<w:p>{''.join(each if each.startswith('<') else run(each) for each in pieces)}</w:p>"


def table(*rows):
    cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def zipped(members):
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for path, content in members.items():
            archive.writestr(path, content)
    return packed.getvalue()


def _links(targets):
    links = "".join(
        f'<Relationship Id="{kind}" Type="{_OPEN_XML}/officeDocument/2006/relationships/{kind}" Target="{path}"/>'
        for kind, path in targets.items()
    )
    return f'<Relationships xmlns="{_OPEN_XML}/package/2006/relationships">{links}</Relationships>'


def docx(*blocks, **parts):
    """`parts` has the content of header, footer, footnotes, numbering and the like."""
    members = {
        "[Content_Types].xml": f'<Types xmlns="{_OPEN_XML}/package/2006/content-types">'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        '<Override PartName="/word/document.xml" ContentType="application/vnd.openxmlformats-officedocument.'
        'wordprocessingml.document.main+xml"/></Types>',
        "_rels/.rels": _links({"officeDocument": "word/document.xml"}),
        "word/_rels/document.xml.rels": _links({kind: f"{kind}.xml" for kind in parts}),
        "word/document.xml": f"<w:document {_NAMESPACES}><w:body>{''.join(blocks)}</w:body></w:document>",
    }
    for kind, content in parts.items():
        members[f"word/{kind}.xml"] = f"<w:{kind} {_NAMESPACES}>{content}</w:{kind}>"
    return zipped(members)


def field(*instruction, result=""):
    """Each piece of the instruction is a run of its own, as Word splits them."""
    mark = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'.format
    pieces = "".join(f"<w:r><w:instrText>{each}</w:instrText></w:r>" for each in instruction)
    return mark("begin") + pieces + (mark("separate") + result if result else "") + mark("end")


def raw_xlsx(rows, namespace=f"{_OPEN_XML}/spreadsheetml/2006/main", after="", drawing="", **parts):
    """One sheet, S, from its XML. `parts` has the content of sharedStrings and styles."""
    spaces = f'xmlns="{namespace}" xmlns:r="r" {_NAMESPACES}'
    members = {
        "_rels/.rels": _links({"officeDocument": "xl/workbook.xml"}),
        "xl/workbook.xml": f'<workbook {spaces}><sheets><sheet name="S" r:id="worksheet"/></sheets></workbook>',
        "xl/_rels/workbook.xml.rels": _links({kind: f"{kind}.xml" for kind in ("worksheet", *parts)}),
        "xl/worksheet.xml": f"<worksheet {spaces}><sheetData>{rows}</sheetData>{after}</worksheet>",
        "xl/_rels/worksheet.xml.rels": _links({"drawing": "drawing.xml"}),
    }
    for kind, content in (parts | {"drawing": drawing}).items():
        members[f"xl/{kind}.xml"] = f"<{kind} {spaces}>{content}</{kind}>"
    return zipped(members)


def xlsx(sheets):
    book = Workbook()
    book.remove(book.active)
    for title, cells in sheets.items():
        sheet = book.create_sheet(title)
        for name, value in cells.items():
            sheet[name] = value
    packed = BytesIO()
    book.save(packed)
    return packed.getvalue()
