"""The rows of a list of 個別通達: 年月日等, 件名 and 備考. Only 備考 tells that one is abolished."""

import re
from dataclasses import dataclass, field

from crawler.guidance.page import Link, Page
from crawler.guidance.text import iso_date
from legal.text.dates import ERA_DATE

_ABOLITION = re.compile(
    rf"(?:{ERA_DATE.pattern}[^。|<()（）【】]{{0,40}}?)?(?<!一部)(?<!一部を)(?:廃止|失効)(?![)）]?について|する件|前)"
    rf"(?:\s*[(（]{ERA_DATE.pattern}(?![^()（）]*まで(?:更新|掲載))[^()（）]*[)）])?"
)


@dataclass
class ListRow:
    link: Link
    issued_on: str | None
    abolition: str | None
    amendments: Link | None = None
    related: list[Link] = field(default_factory=list)  # what else its 備考 links

    @property
    def abolished_on(self) -> str | None:
        return iso_date(self.abolition or "")


def rows_of(page: Page) -> list[ListRow]:
    rows: list[ListRow] = []
    for words, links in _lines(page):
        amendments = [link for link in links if link.text.strip().startswith("一部改正")]
        others = [link for link in links if link not in amendments]
        for link in links:
            words = words.replace(link.text.strip(), " ")
        if others:
            abolition = _ABOLITION.search(words)
            issued_on = iso_date(_ABOLITION.sub("", words))
            rows.append(
                ListRow(others[0], issued_on, abolition[0] if abolition else None, related=others[1:])
            )
        if amendments and rows and not rows[-1].amendments:
            rows[-1].amendments = amendments[0]
    return rows


def _lines(page: Page) -> list[tuple[str, list[Link]]]:
    """The words and links of each row, be it a table's, a list item, or one drawn with bars."""
    drawn = "".join(block.text for block in page.blocks if not block.rows)
    bar_rows = re.split(r"\|\|", drawn) if "||" in drawn else []
    lines: list[tuple[str, list[Link]]] = []
    place = 0
    unread = bar_rows[0] if bar_rows else ""
    for block in page.blocks:
        for link in block.links:
            text = link.text.strip()
            if not link.path or link.path == page.path or not text:
                continue
            words = link.context.replace("<br>", "")
            if bar_rows and not block.rows:
                while text not in unread and place + 1 < len(bar_rows):
                    place += 1
                    unread = bar_rows[place]
                words, unread = bar_rows[place], unread.partition(text)[2]
            if lines and lines[-1][0] == words:
                lines[-1][1].append(link)
            else:
                lines.append((words, [link]))
    return lines
