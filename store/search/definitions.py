"""Provisions that may define a term, found through the search index."""

from datetime import date
from typing import NamedTuple

from legal.defining.definitions import Form
from legal.search.folding import fold, token_character
from store.editions import Edition
from store.laws import TAX_CATEGORY
from store.reader import Reader
from store.search.expressions import any_of, phrase


class PossibleDefinition(NamedTuple):
    """A provision that may define a term."""

    id: int
    law: int
    standing: int  # legal.search.standing
    form: Form  # the fullest that its words allow


def may_define(reader: Reader, term: str, day: date) -> list[PossibleDefinition]:
    """In any law. The index has no punctuation, but it knows where a word ends, as a term does at 」 or （."""
    word = fold(term).strip()
    is_listing = f"caption : {any_of(['定義', '意義'])} OR body : {phrase('語の')}"
    as_headword = f"{_ending(word)} OR {any_of(word + joint for joint in '又及若')}"
    in_full = (
        f"body : {any_of([f'{word} とは', f'{word}とは'])}",
        f"(body : ({as_headword}) AND ({is_listing}))",
        f"(caption : {phrase(word)} AND body : {phrase(f'{word}とする')})",
    )
    by_form = {
        Form.ENTRY: " OR ".join(in_full),
        Form.NAMING: f"body : {phrase(f'{word} とい')}",
        Form.GLOSS: f"body : ({_ending(word)} AND {phrase('をい')})",
    }
    found: dict[int, PossibleDefinition] = {}
    for form, expression in by_form.items():
        for row in reader.rows(
            "SELECT provision, law, standing FROM provision_index"
            " CROSS JOIN provision_spans ON provision = provision_index.rowid"
            " WHERE provision_index MATCH ?1 AND since <= ?2 AND until > ?2",
            expression,
            day.isoformat(),
        ):
            found.setdefault(
                row["provision"], PossibleDefinition(row["provision"], row["law"], row["standing"], form)
            )
    return list(found.values())


def _ending(word: str) -> str:
    last = f'"{token_character(word[-1])}"'
    return f"{phrase(word)} + {last}" if len(word.split()[-1]) > 1 else last


def may_define_in(edition: Edition, term: str, suppl_index: int) -> list[int]:
    """Those of the 本則, and of that 附則, in which the term ends a word, or goes on as in a definition."""
    word = fold(term).strip()
    keys = edition.reader.values(
        "SELECT provision FROM placements WHERE revision = ? AND suppl_index IN (0, ?)",
        edition.revision.id,
        suppl_index,
    )
    ends = " OR ".join(f'"{token_character(word[-1])}{next_letter}"' for next_letter in ("", *"と又及若"))
    # Rows outside the range are skipped without being read.
    matching = edition.reader.values(
        "SELECT rowid FROM provision_index WHERE provision_index MATCH ? AND rowid BETWEEN ? AND ?",
        f"body : ({phrase(word)} AND ({ends}))",
        min(keys, default=0),
        max(keys, default=0),
    )
    return sorted(set(keys).intersection(matching))


def tax_laws(reader: Reader) -> set[int]:
    return set(reader.values("SELECT id FROM laws WHERE category = ?", TAX_CATEGORY))
