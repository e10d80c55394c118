"""Finding an amending law's 附則, which e-Gov prints inside each law that it amended."""

from datetime import date

from legal import numbering
from legal.search.folding import fold
from legal.supplements import year_spellings
from store.reader import Reader
from store.search.expressions import phrase


def laws_printing(reader: Reader, year: int, article: str, day: date) -> list[int]:
    """Those that may hold that 条 of a 附則 of that year; with no 条, any of its provisions."""
    if not (years := " OR ".join(phrase(fold(each)) for each in year_spellings(year))):
        return []
    title = f" AND body : {phrase(fold(numbering.kanji_label(article.partition('_')[0])))}" if article else ""
    return reader.values(
        "SELECT DISTINCT provisions.law FROM provision_index"
        " CROSS JOIN provisions ON provisions.id = provision_index.rowid"
        " CROSS JOIN provision_spans ON provision = provisions.id"
        " WHERE provision_index MATCH ?1 AND supplementary AND ?2 IN ('', num) AND since <= ?3 AND until > ?3",
        f"headings : ({years}){title}",
        article,
        day.isoformat(),
    )
