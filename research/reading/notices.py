"""What a reader must be told about a text: repeal, abolition, amendments, and the limits of our copy."""

from collections.abc import Iterator
from datetime import date

from legal.text.messages import worded
from legal.text.periods import Period
from research.addresses import Found, FoundClause, FoundDocument, FoundStatute
from research.guidance.appeals import appeal_notices, finality_note
from research.guidance.documents import age_warnings, lacking_parts, orphan_note, unread_parts
from research.history.differences import cited_by
from research.history.gap_cautions import gap_caution
from research.history.last_days import expiry, suspended
from research.history.pending import later_amendments
from research.mirror import Mirror
from research.periods.notices import transitional
from research.provenance import Notice, NoticeKind, by_weight, warnings
from research.tracing.coverage import not_held
from research.tracing.edition_cache import EditionCache
from research.tracing.notices import overridden
from store.clock import as_date, today
from store.documents import HeldDocument, body_of, document_by_key


def withdrawal(mirror: Mirror, found: Found, day: date) -> list[Notice]:
    if isinstance(found, FoundDocument):
        return list(_of_document(found.document, day))
    if isinstance(found, FoundClause):
        tsutatsu = found.address.tsutatsu
        if (abolished := as_date(tsutatsu.abolished)) and abolished <= day:
            message = worded("{}は {} に廃止されています", tsutatsu.title, abolished)
            return [Notice(NoticeKind.WITHDRAWN, message, date=abolished)]
        pages = [document_by_key(mirror.store, each.document) for each in found.clauses[:1]]
        return [notice for page in pages for notice in _of_document(page, day)]
    law = found.edition.law
    if law.is_repealed(day):
        message = worded(
            "{}は {} に廃止されています。これは廃止前の最後の本文です", found.edition.title, law.repealed_on
        )
        return [Notice(NoticeKind.WITHDRAWN, message, date=law.repealed_on)]
    lasting = law.lasting_effect_note(day)
    return [Notice(NoticeKind.WITHDRAWN, lasting, date=law.repealed_with_effect_on)] if lasting else []


def _of_document(document: HeldDocument, day: date) -> Iterator[Notice]:
    abolished = as_date(document.abolished_on)
    if document.abolition and (abolished or day) <= day:
        yield Notice(NoticeKind.WITHDRAWN, f"廃止されています（{document.abolition}）", date=abolished)
    elif document.orphaned_at:
        yield Notice(NoticeKind.WITHDRAWN, orphan_note(document), date=as_date(document.orphaned_at[:10]))


def cautions(mirror: Mirror, found: Found, day: date) -> list[Notice]:
    if isinstance(found, FoundStatute):
        withdrawn = [notice.message for notice in withdrawal(mirror, found, day)]
        notes = [note for note in [found.doubt, *warnings(found.edition)] if note and note not in withdrawn]
        if (
            found.suppl_index
            and not found.provision
            and found.edition.outline.supplements[found.suppl_index - 1].extract
        ):
            notes.append("e-Gov の抄録です。ここに無い条が存在しないとは限りません")
    elif isinstance(found, FoundClause):
        notes = [
            note
            for each in found.clauses[:1]
            for note in age_warnings(mirror, each.tsutatsu.source.doc_type, each.fetched_at)
        ]
        if found.clauses[1:]:
            notes.append(
                f"同じ番号の条項が {len(found.clauses)} 件あります。どれを指すかは見出しで確かめてください"
            )
        if any(block.images for each in found.clauses for block in each.clause.blocks):
            notes.append("算式や図の画像があります。原文のページで確認してください")
    else:
        document = found.document
        notes = age_warnings(mirror, document.doc_type, document.fetched_at)
        notes += lacking_parts(document, body_of(mirror.store, document))
        notes += [
            *unread_parts(mirror.store, document),
            *filter(None, [finality_note(mirror.store, document)]),
        ]
        if document.doc_type.source.decides_cases:  # its words are the same on any day
            day = today()
    if not isinstance(found, FoundStatute) and day != today():
        notes.append(worded("通達などは最後に取得した本文です。{} の時点の文言とは異なることがあります", day))
    return [Notice(NoticeKind.CAUTION, note) for note in notes]


def history_notices(mirror: Mirror, found: Found, day: date, period: Period | None = None) -> list[Notice]:
    """What time does to a statute; `basis_changed` for guidance."""
    if not isinstance(found, FoundStatute):
        from research.history.basis import basis_changed  # slow to load, and a statute has no use for it

        return basis_changed(mirror, found, day)
    cited = cited_by(found)
    gaps = [Notice(NoticeKind.CAUTION, caution)] if (caution := gap_caution(cited)) else []
    return [
        *gaps,
        *later_amendments(mirror, found, period),
        *suspended(cited, period),
        *expiry(cited, period),
    ]


def notices_on(
    mirror: Mirror,
    found: Found,
    day: date,
    editions: EditionCache | None = None,
    *,
    period: Period | None = None,
) -> list[Notice]:
    """The weightiest first. For many texts, share one `editions`, so that each law is opened once."""
    notices = [*withdrawal(mirror, found, day), *history_notices(mirror, found, day, period)]
    if isinstance(found, FoundDocument):
        notices += appeal_notices(mirror.store, found.document)
    if isinstance(found, FoundStatute) and found.provision:
        editions = editions or EditionCache(mirror, day)
        interim = transitional(mirror, found, day, period)
        told = tuple(each.cite for each in interim if each.cite)
        notices += [
            *interim,
            *overridden(mirror, found, editions, period, told),
            *not_held(editions, found),
        ]
    return by_weight(notices)
