"""What is known of a judgment that we do not hold, as JSON and as text for a terminal."""

from collections.abc import Iterator

from render.answers import notice_entry, parts_of, present
from render.reading import ReadAnswer
from research.reading.second_hand import CitingExcerpt, SecondHandReading


def second_hand_answer(reading: SecondHandReading) -> ReadAnswer:
    judgment = reading.judgment
    return ReadAnswer(
        cite=judgment.cite,
        title=reading.title,
        text="\n".join(
            [reading.summary, *(f"{_heading(each)}\n{each.text.text}" for each in reading.excerpts)]
        ),
        url=reading.excerpts[0].document.url,  # of the first that cites it
        notices=[notice_entry(notice) for notice in reading.notices],
        **parts_of(judgment.address),
        **present(
            {
                "second_hand": True,
                "reporter": judgment.reporter or None,
                "cited_by_count": judgment.cited_by_count,
                "cited_by": [{"cite": each.cite, "title": each.source} for each in reading.excerpts],
            }
        ),
    )


def second_hand_lines(reading: SecondHandReading) -> Iterator[str]:
    yield reading.title
    yield ""
    yield from (f"! {notice.kind}: {notice.message}" for notice in reading.notices)
    yield ""
    yield reading.summary
    for each in reading.excerpts:
        yield from ("", _heading(each), each.text.text)


def _heading(excerpt: CitingExcerpt) -> str:
    return f"［{excerpt.cite}（{excerpt.source}）による引用］"
