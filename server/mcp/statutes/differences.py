"""Differences as Markdown: ~~removed~~ and **added**."""

from legal.history.wording_diff import changed_runs, paired_lines
from legal.layout.spans import Mark, MarkedText

_MARKS = {Mark.REMOVED: "~~", Mark.ADDED: "**"}
_PARAGRAPH = "**第"  # how legal.layout.law_markdown heads a 項


def drawn(marked: MarkedText) -> str:
    return "".join(_drawn(text, _MARKS[spans[0].mark]) if spans else text for text, spans in marked.pieces())


def _drawn(text: str, mark: str) -> str:
    """Markdown does not take a mark that has a space on its inner side."""
    words = text.strip()
    return text.replace(words, f"{mark}{words}{mark}", 1) if words else text


def markdown_diff(before: list[str], after: list[str]) -> str:
    """Of two texts in Markdown: the changed lines only, each under the number of its 項."""
    old, new = ([line for line in lines if line] for lines in (before, after))
    old_words, new_words = ([line.replace("**", "") for line in lines] for lines in (old, new))
    out: list[str] = []
    shown_paragraph = ""
    for removed, added in changed_runs(old, new):
        paragraph = next((line for line in reversed(new[: added.start]) if line.startswith(_PARAGRAPH)), "")
        first = old[removed.start] if removed else new[added.start]
        if paragraph != shown_paragraph and not first.startswith(_PARAGRAPH):
            out.append(f"［{paragraph.strip('*')}］")
            shown_paragraph = paragraph
        out += (drawn(change.merged) for change in paired_lines(old_words, new_words, (removed, added)))
    return "\n".join(out)
