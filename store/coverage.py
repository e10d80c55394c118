"""Which laws the store mirrors, and what it still lacks of them."""

from store.laws import Law, select_laws
from store.reader import Reader


def mirrored_laws(reader: Reader) -> list[Law]:
    return select_laws(reader, "WHERE id IN (SELECT law FROM revisions) ORDER BY law_id")


def all_laws(reader: Reader) -> list[Law]:
    return select_laws(reader, "ORDER BY law_id")


def laws_in_category(reader: Reader, category: str) -> list[Law]:
    return select_laws(reader, "WHERE category = ? ORDER BY law_id", category)


def laws_keeping_history(reader: Reader) -> list[Law]:
    return select_laws(reader, "WHERE keeps_history ORDER BY law_id")


def lacks_texts(reader: Reader, law: Law) -> bool:
    """Whether a revision is known only by name, or one unknown to us may lie between two that we hold."""
    gap = "(fetched_at IS NULL OR vouched_until IS NOT NULL)"
    return bool(reader.value(f"SELECT 1 FROM revisions WHERE law = ? AND NOT withdrawn AND {gap}", law.id))


def laws_of_unknown_order(reader: Reader) -> list[Law]:
    """Those with revisions of one day, whose order only e-Gov's list can tell."""
    twins = (
        "SELECT law FROM revisions WHERE NOT withdrawn GROUP BY law, enforced_on"
        " HAVING count(*) > 1 AND min(listed_order) = 0"
    )
    return select_laws(reader, f"WHERE id IN ({twins}) ORDER BY law_id")


def laws_with_placeholders(reader: Reader) -> list[Law]:
    undated = (
        "SELECT law FROM revisions WHERE unenforced_on IS NOT NULL AND enforcement_comment IS NOT NULL"
        " AND NOT withdrawn"
    )
    return select_laws(reader, f"WHERE id IN ({undated}) ORDER BY law_id")


def laws_lacking_announced_texts(reader: Reader) -> list[Law]:
    lacking = (
        "SELECT law FROM revisions WHERE fetched_at IS NULL AND unenforced_on IS NOT NULL AND NOT withdrawn"
    )
    return select_laws(reader, f"WHERE id IN ({lacking}) ORDER BY law_id")
