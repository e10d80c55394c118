"""The derivations of the tables of references: what a provision or a document cites, as rows."""

import json
import re
from bisect import bisect_right
from itertools import accumulate

from legal.address import JudgmentAddress
from legal.citations.dictionary import Dictionary
from legal.citations.everyday.judgments import find_judgments
from legal.citations.everyday.patterns import fold_citations
from legal.citations.reporters import ReportedAt
from legal.citations.targets import APPENDICES, MAIN, supplement_part
from legal.guidance.citations import citations_in_guidance, guidance_targets
from legal.law_tree import ProvisionKind
from legal.sources import DocType
from legal.tracing.reference_edges import edges_in
from store.citations.judgments import day_key
from store.codec import decompress
from store.ingest.derived_rows import DerivedRow, ParsedProvision
from store.reader import Reader

GuidanceRow = tuple[str, str, str, int, int]  # as in guidance_references
_OWN_PARTS = (MAIN, APPENDICES, supplement_part(None))  # any other is the 附則 of an amending act
# Each starts with a literal, which lets the search skip ahead.
_MAY_CITE = [re.compile(each.encode()) for each in ("条(?<!この条)(?!件|例|約)", "別表")]
# In an amending act's 附則, a bare 第三条 is of that act's 本則, which we do not hold. One after a name or 附則 counts.
_MAY_CITE_FROM_AN_AMENDING_ACT = [
    re.compile(each.encode())
    for each in (
        "第(?:(?<=法第)|(?<=令第)|(?<=律第)|(?<=）第)|(?<=則第))(?:(?!号)...){1,6}?条",
        "別表",
        "前(?:...)?条",
        "次条",
    )
]


def statute_rows(provision: ParsedProvision) -> list[DerivedRow]:
    """One for each 条, 項 or 別表 that it cites, other than itself."""
    if not _may_cite(provision):
        return []
    law, held = provision.law, provision.held
    is_article = held.kind is ProvisionKind.ARTICLE
    own_part = supplement_part(provision.amending_act) if held.suppl_index else MAIN
    itself = (0 if provision.amending_act else law.id, own_part, "", held.num) if is_article else None
    edges = edges_in(
        provision.passages, held.caption, law.law_type, is_in_main=is_article and own_part == MAIN
    )
    rows: list[DerivedRow] = []
    for (cited_law, part, last, article, paragraph), (
        answer,
        relation,
        item,
        from_paragraph,
    ) in edges.items():
        is_amending_act = part not in _OWN_PARTS
        key = 0 if is_amending_act else cited_law.key
        if (key or is_amending_act) and (key, part, last, article) != itself:
            rows.append(
                (key, part, last, article, paragraph, int(answer), int(relation), item, from_paragraph)
            )
    return rows


def _may_cite(provision: ParsedProvision) -> bool:
    """A look at the bytes, which spares most provisions from being parsed."""
    body = max(0, provision.xml.find(b"</ArticleTitle>"))
    patterns = _MAY_CITE_FROM_AN_AMENDING_ACT if provision.amending_act else _MAY_CITE
    return any(pattern.search(provision.xml, body) for pattern in patterns)


def guidance_rows(reader: Reader, document: int) -> list[GuidanceRow]:
    """A 改正通達 is left out: it cites the law as it stood in its year."""
    row = reader.row("SELECT doc_type, taxonomies FROM documents WHERE id = ?", document)
    doc_type, taxonomy = DocType(row["doc_type"]), next(iter(json.loads(row["taxonomies"])), "")
    if doc_type.source.amends:
        return []
    passages = reader.rows("SELECT id, text FROM passages WHERE document = ? ORDER BY id", document)
    texts = {each["id"]: decompress(each["text"]).decode() for each in passages}
    # A clause stands alone. In any other document, a short name holds to its last page.
    readings = [[key] for key in texts] if doc_type is DocType.TSUTATSU else [list(texts)]
    rows: set[GuidanceRow] = set()
    for keys in readings:
        text = "\n".join(texts[key] for key in keys)
        ends = list(accumulate(len(texts[key]) + 1 for key in keys))
        targets = guidance_targets(text, citations_in_guidance(text, Dictionary(), doc_type, taxonomy))
        rows.update((*target, keys[bisect_right(ends, start)]) for start, target in targets)
    return sorted(rows)


def letter_rows(reader: Reader, document: int) -> list[DerivedRow]:
    """Of a 改正通達's covering text, without its PDFs."""
    doc_type = DocType(reader.value("SELECT doc_type FROM documents WHERE id = ?", document))
    if not doc_type.source.amends:
        return []
    rows: list[DerivedRow] = []
    for passage in reader.rows("SELECT id, text FROM passages WHERE document = ? AND pdf IS NULL", document):
        text = decompress(passage["text"]).decode()
        targets = guidance_targets(text, citations_in_guidance(text, Dictionary(), doc_type, ""))
        rows += ((passage["id"], *target) for _, target in targets)
    return rows


def judgment_rows(reader: Reader, document: int) -> list[DerivedRow]:
    """A short name, such as 最高裁平成7年判決, only repeats a citation and is left out."""
    rows: list[DerivedRow] = []
    for passage in reader.rows("SELECT id, text FROM passages WHERE document = ?", document):
        for citation in find_judgments(fold_citations(decompress(passage["text"]).decode())):
            cited = citation.address
            assert isinstance(cited, JudgmentAddress)
            if cited.court and cited.decided.year and cited.decided.day and not citation.is_short_name:
                reported = (not cited.serial and cited.reported) or ReportedAt("", cited.volume)
                place = passage["id"], citation.start, citation.end
                rows.append(
                    (
                        *place,
                        cited.court.name,
                        day_key(cited.decided),
                        cited.is_order,
                        *reported,
                        cited.serial,
                    )
                )
    return rows
