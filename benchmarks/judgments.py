"""Whether every judgment is held with its facts, its 主文 and its reasons, and is linked to the courts below."""

import re
from collections import Counter

from benchmarks.support import report, share, store_parser
from legal.guidance.documents import Document, SectionKind
from legal.sources import DocType
from legal.text.folding import fold_width
from research.documents import document_cite
from research.guidance.appeals import appeal_history, appeal_notices
from store.documents import HeldDocument, body_of, newest_documents
from store.reader import Reader, open_reader

# Signs of each section that do not depend on how the parser finds it.
_SIGNS = {
    SectionKind.ORDER: re.compile(r"主\s*文"),
    SectionKind.REASONS: re.compile(r"裁判所の判断|争点に対する判断|理\s+由|第２\s?理由|主文のとおり"),
}


def has(body: Document, kind: SectionKind) -> bool:
    return bool(body.paragraphs_of(kind))


def named_below(held: HeldDocument, body: Document) -> set[str]:
    head = "".join(fold_width("".join(body.paragraphs_of(SectionKind.BODY))).split())
    return set(re.findall(r"順号(\d+)", head)) - {held.doc_id}


def measure(reader: Reader) -> None:
    judgments = newest_documents(reader, DocType.HANKETSU)
    serials = {held.doc_id for held in judgments}
    totals = Counter[str]()
    misses: dict[str, list[str]] = {name: [] for name in ("facts", *_SIGNS, "courts below")}
    notices = Counter[str]()

    def score(name: str, doc_id: str, *, is_right: bool) -> None:
        totals[name] += 1
        misses[name] += [] if is_right else [doc_id]

    for held in judgments:
        body = body_of(reader, held)
        case, text = body.case, body.text
        score(
            "facts",
            held.doc_id,
            is_right=bool(case and case.volume and case.court and case.decided_on and case.outcome),
        )
        for kind, sign in _SIGNS.items():
            if sign.search(text):
                score(kind, held.doc_id, is_right=has(body, kind))
        linked = {each.held.doc_id for each in appeal_history(reader, held) if each.held}
        for serial in named_below(held, body) & serials:
            score("courts below", f"{held.doc_id}>{serial}", is_right=serial in linked)
        notices.update(notice.kind.value for notice in appeal_notices(reader, held))
    for name, missed in misses.items():
        report(name, share(totals[name] - len(missed), totals[name]), listed=missed)
    report("notices", dict(notices))
    decisions = [*judgments, *newest_documents(reader, DocType.SAIKETSU)]
    by_url = [held.doc_id for held in decisions if "://" in document_cite(reader, held)]
    report(
        "decisions with a cite that is no URL",
        share(len(decisions) - len(by_url), len(decisions)),
        listed=by_url,
    )


def main() -> None:
    with open_reader(store_parser(__doc__).parse_args().store) as reader:
        measure(reader)


if __name__ == "__main__":
    main()
