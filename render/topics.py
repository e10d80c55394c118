"""A topic as the answer of `read`, and as text for a terminal."""

from collections.abc import Iterator

from legal.text.dates import era_date
from legal.text.messages import clipped
from render.answers import Json, notice_entry, present
from render.reading import ContentsEntry, ReadAnswer
from research.history.figures import DatedFigure
from research.provenance import Notice, NoticeKind
from research.topics import (
    MODEL_WRITTEN,
    TopicFigure,
    TopicGuidance,
    TopicProvision,
    TopicReading,
)
from research.tracing.guidance import CitingGuidance

_MOST_FIGURES = 16  # of a provision
_MOST_ORDERS = 8
_MOST_NOTICES = 4  # of a provision, besides its last days and coming changes
_LONGEST_TITLE = 70


def topic_answer(reading: TopicReading, lines: list[str], start: int, end: int) -> ReadAnswer:
    """`lines` are those of `topic_lines`. Notices stand in the text too, under the provision that they are about."""
    topic, provisions, is_first = reading.topic, reading.provisions, start == 0
    about: Json = {
        "topic": {"name": topic.name, "tax": topic.tax, "names": list(topic.names), "model_written": True},
        "period": reading.period.label if reading.period else None,
    }
    return ReadAnswer(
        cite=topic.name,
        title=f"トピック {topic.name}（{topic.tax}）",
        text="\n".join(lines[start:end]),
        contents=[ContentsEntry(cite=each.cite, title=each.title) for each in provisions if is_first] or None,
        url=provisions[0].url if provisions else "",
        notices=[notice_entry(each) for each in _leading_notices(reading) if is_first],
        next_cursor=str(end) if end < len(lines) else None,
        **present(about),
    )


def _leading_notices(reading: TopicReading) -> Iterator[Notice]:
    yield Notice(NoticeKind.CAUTION, MODEL_WRITTEN)
    for chief in reading.provisions[:1]:
        for each in (*chief.last_days[:2], *chief.coming[:2], *chief.notices[:2]):
            yield Notice(each.kind, f"{chief.cite}：{each.message}", each.cite or chief.cite, each.date)


def topic_lines(reading: TopicReading) -> list[str]:
    provisions = reading.provisions
    when = f"{reading.period.label}について" if reading.period else f"{era_date(reading.day)}時点"
    orders = [f"{each.cite}{each.caption}" for each in reading.orders]
    sections = {
        f"主な条文（{when}）": [
            *(line for each in provisions for line in _provision(each)),
            *reading.absent,
            *reading.unread,
        ],
        "期限": [f"{each.cite}：{_said(one, each)}" for each in provisions for one in each.last_days],
        "この後の改正": [f"{each.cite}：{_said(one, each)}" for each in provisions for one in each.coming],
        "金額・率（条文の文言のまま）": [line for each in provisions for line in _figures(each)],
        f"政令・省令 {len(orders)} 件": orders[:_MOST_ORDERS],
        "この規定についての通達の目次": [f"{each.cite}：{each.title}" for each in reading.divisions],
        **{
            f"{each.doc_type.source.label} {each.total} 件": list(_guidance(each))
            for each in reading.guidance
            if each.leading
        },
        "同じ規定を引用する、そのほかの資料": [
            f"{each.doc_type.source.label} {each.total} 件" for each in reading.guidance if not each.leading
        ],
        "調べられていない範囲": reading.limits,
    }
    return [line for heading, lines in sections.items() if lines for line in (f"【{heading}】", *lines)]


def topic_terminal_lines(reading: TopicReading) -> Iterator[str]:
    yield from (f"{reading.topic.name}（{reading.topic.tax}）", "", f"! caution: {MODEL_WRITTEN}", "")
    yield from topic_lines(reading)


def _said(notice: Notice, provision: TopicProvision) -> str:
    is_elsewhere = notice.cite and notice.cite != provision.cite and notice.cite not in notice.message
    return f"{notice.message}（{notice.cite}）" if is_elsewhere else notice.message


def _provision(provision: TopicProvision) -> Iterator[str]:
    yield f"{provision.cite}：{provision.title}"
    if provision.applies:
        yield f"  適用：{provision.applies}"
    yield from (f"  ! {_said(each, provision)}" for each in provision.notices[:_MOST_NOTICES])
    if rest := provision.notices[_MOST_NOTICES:]:
        yield f"  ! ほかに注意が {len(rest)} 件あります。この条文を読んで確かめてください"


def _figures(provision: TopicProvision) -> Iterator[str]:
    if provision.figures and provision.doubt:
        yield f"! {provision.cite}：{provision.doubt}"
    yield from map(_figure, provision.figures[:_MOST_FIGURES])
    if rest := provision.figures[_MOST_FIGURES:]:
        yield f"{provision.cite}には、ほかに {len(rest)} 件あります"


def _figure(figure: TopicFigure) -> str:
    line = f"{figure.cite}：{figure.text}「{figure.role}」"
    return f"{line} 推移：{' → '.join(map(_dated, figure.history.values))}" if figure.history else line


def _dated(value: DatedFigure) -> str:
    if value.is_undated:
        return f"{value.text}（施行日未定）"
    since = f"{'遅くとも' if value.is_oldest_held else ''}{era_date(value.since)}から"
    return f"{value.text}（{'。'.join(filter(None, [since, value.applies]))}）"


def _guidance(group: TopicGuidance) -> Iterator[str]:
    yield from map(_entry, group.leading)
    if group.total > len(group.leading):
        yield "件数は、次の規定を引用するものを含みます。すべては、その引用元にあります：" + "、".join(
            f"{cite}（{count} 件）" for cite, count in group.counts.items()
        )


def _entry(entry: CitingGuidance) -> str:
    remarks = [
        "廃止" if entry.abolished else "",
        entry.case.outcome if entry.case else "",
        "当時の条番号による" if entry.may_mean_another else "",
    ]
    return f"{entry.cite}：{clipped(entry.title, _LONGEST_TITLE)}" + "".join(
        f"［{each}］" for each in remarks if each
    )
