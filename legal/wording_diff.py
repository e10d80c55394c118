"""What changed between two wordings of a provision, as Markdown: ~~removed~~ and **added**."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

# Japanese has no spaces; a run of one script is near enough to a word. Numbers and their units stand alone.
_WORD = re.compile(
    r"第?[〇一二三四五六七八九十百千万億]+[条項号年月日円]?|(?:(?!第)[一-鿿々])+|[ぁ-ゖ]+|[ァ-ヺー]+|[0-9０-９A-Za-z]+|.",
    re.DOTALL,
)
_SAME_LINE_FROM = 0.4
_MOST_PAIRS = 2500


def marked_diff(before: list[str], after: list[str]) -> str:
    """Changed lines only, each under the number of its 項."""
    old, new = ([line for line in lines if line] for lines in (before, after))
    out: list[str] = []
    shown_paragraph = ""
    for tag, i, i_end, j, j_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if tag == "equal":
            continue
        paragraph = next((line for line in reversed(new[:j]) if line.startswith("**第")), "")
        if paragraph != shown_paragraph and not (old[i:i_end] or new[j:j_end])[0].startswith("**第"):
            out.append(f"［{paragraph.strip('*')}］")
            shown_paragraph = paragraph
        out += _changed_lines(old[i:i_end], new[j:j_end])
    return "\n".join(out)


def _changed_lines(old: list[str], new: list[str]) -> Iterator[str]:
    """Pairs each old line with the new one most like it, keeping their order."""
    old_words, new_words = ([_WORD.findall(line.replace("**", "")) for line in lines] for lines in (old, new))
    taken = 0
    for words in old_words:
        ahead = range(taken, min(len(new), taken + max(1, _MOST_PAIRS // len(old))))
        likeness, partner = max(((_likeness(words, new_words[k]), -k) for k in ahead), default=(0, 0))
        if likeness < _SAME_LINE_FROM and not len(old) == len(new) == 1:
            yield _mark("~~", words)
            continue
        yield from (_mark("**", added) for added in new_words[taken:-partner])
        yield _changed_words(words, new_words[-partner])
        taken = 1 - partner
    yield from (_mark("**", added) for added in new_words[taken:])


def _likeness(old: list[str], new: list[str]) -> float:
    return 2 * len(set(old) & set(new)) / (len(set(old)) + len(set(new)) or 1)


def _changed_words(old: list[str], new: list[str]) -> str:
    matcher = SequenceMatcher(None, old, new, autojunk=len(new) > 1500)
    return "".join(
        "".join(new[j:j_end]) if tag == "equal" else _mark("~~", old[i:i_end]) + _mark("**", new[j:j_end])
        for tag, i, i_end, j, j_end in matcher.get_opcodes()
    )


def _mark(mark: str, words: list[str]) -> str:
    text = "".join(words)
    return text.replace(text.strip(), f"{mark}{text.strip()}{mark}", 1) if text.strip() else text
