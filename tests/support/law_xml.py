"""Building statute XML in e-Gov's schema. Wherever markup may go, plain text is taken as a sentence."""

from legal.numbering import kanji_label
from legal.text.numerals import to_kanji


def sentence(text):
    return text if text.startswith(("<Sentence", "<Column")) else f"<Sentence>{text}</Sentence>"


def columns(*texts):
    return "".join(f'<Column Num="{n}">{sentence(text)}</Column>' for n, text in enumerate(texts, 1))


def paragraph(num, text, *children):
    shown = "" if num == 1 else num
    return (
        f'<Paragraph Num="{num}"><ParagraphNum>{shown}</ParagraphNum>'
        f"<ParagraphSentence>{sentence(text)}</ParagraphSentence>{''.join(children)}</Paragraph>"
    )


def item(num, text, *children):
    title = kanji_label(str(num), "号").replace("第", "").replace("号", "")
    return (
        f'<Item Num="{num}"><ItemTitle>{title}</ItemTitle>'
        f"<ItemSentence>{sentence(text)}</ItemSentence>{''.join(children)}</Item>"
    )


def subitem(num, title, text, *children, level=1):
    tag = f"Subitem{level}"
    return (
        f'<{tag} Num="{num}"><{tag}Title>{title}</{tag}Title>'
        f"<{tag}Sentence>{sentence(text)}</{tag}Sentence>{''.join(children)}</{tag}>"
    )


def table(*rows):
    cells = ("".join(f"<TableColumn>{sentence(cell)}</TableColumn>" for cell in row) for row in rows)
    return (
        f"<TableStruct><Table>{''.join(f'<TableRow>{row}</TableRow>' for row in cells)}</Table></TableStruct>"
    )


def article(num, caption, *paragraphs):
    body = "".join(p if p.startswith("<Paragraph") else paragraph(n, p) for n, p in enumerate(paragraphs, 1))
    heading = f"<ArticleCaption>（{caption}）</ArticleCaption>" if caption else ""
    return (
        f'<Article Num="{num}">{heading}<ArticleTitle>{kanji_label(str(num))}</ArticleTitle>{body}</Article>'
    )


def division(tag, num, title, *children):
    return f'<{tag} Num="{num}"><{tag}Title>{title}</{tag}Title>{"".join(children)}</{tag}>'


def supplement(*children, amend=None, extract=False):
    attributes = (f' AmendLawNum="{amend}"' if amend else "") + (' Extract="true"' if extract else "")
    label = "<SupplProvisionLabel>附　則</SupplProvisionLabel>"
    return f"<SupplProvision{attributes}>{label}{''.join(children)}</SupplProvision>"


def appendix(num, *children, related=""):
    related = f"<RelatedArticleNum>（{related}）</RelatedArticleNum>" if related else ""
    title = f"<AppdxTableTitle>別表第{to_kanji(num)}</AppdxTableTitle>"
    return f'<AppdxTable Num="{num}">{title}{related}{"".join(children)}</AppdxTable>'


def law_xml(title, law_num, *children, abbrev=""):
    after = [child for child in children if child.startswith(("<SupplProvision", "<Appdx"))]
    before = [child for child in children if child.startswith(("<Preamble", "<EnactStatement"))]
    main = "".join(child for child in children if child not in after + before)
    return (
        f'<?xml version="1.0" encoding="UTF-8"?>\n<Law><LawNum>{law_num}</LawNum><LawBody>'
        f'<LawTitle Abbrev="{abbrev}">{title}</LawTitle>{"".join(before)}'
        f"<MainProvision>{main}</MainProvision>{''.join(after)}</LawBody></Law>"
    ).encode()
