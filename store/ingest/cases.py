"""Writing the facts by which 裁決 and judgments are found and filtered."""

import json

from legal.guidance.cases import CaseFacts
from store.cases import case_of
from store.documents import every_document
from store.tables import guidance as tables
from store.writer import Transaction


def save_case(tx: Transaction, document: int, case: CaseFacts | None) -> None:
    for table in ("cases", "earlier_decisions"):
        tx.run(f"DELETE FROM {table} WHERE document = ?", document)
    if case:
        row = (document, case.serial or None, json.dumps(case.outcomes), json.dumps(case.taxes))
        tx.insert_many(tables.cases, [row])
        tx.insert_many(
            tables.earlier_decisions, [(each.serial, document) for each in case.below if each.serial]
        )


def rebuild_cases(tx: Transaction) -> None:
    for held in every_document(tx):
        save_case(tx, held.id, case_of(tx, held))
