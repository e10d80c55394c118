"""Laws by the words of their titles, best first."""

from legal.standing import law_standing
from legal.text import fold_name
from store.clock import today
from store.law_lookup import look_up_law
from store.laws import Law, laws_with_name_holding
from store.reader import Reader


def laws_matching(
    reader: Reader, keyword: str, words: list[str], law_type: str | None
) -> tuple[list[Law], list[Law]]:
    """Those that the keyword names outright, and the others whose names hold every word."""

    def order(law: Law) -> tuple[object, ...]:
        title = fold_name(law.title)
        in_title = all(fold_name(word) in title for word in words)
        leads = title.startswith(fold_name(words[0]))
        return (
            law.is_repealed(today()),
            not in_title,
            not leads,
            -law_standing(law.title, law.law_type),
            len(title),
            law.law_id,
        )

    named = look_up_law(reader, keyword, today()).laws
    others = [law for law in laws_with_name_holding(reader, words) if law not in named] if words else []
    exact, rest = (
        [law for law in laws if not law_type or law_type in law.law_type.split(",")]
        for laws in (named, others)
    )
    return exact, sorted(rest, key=order)
