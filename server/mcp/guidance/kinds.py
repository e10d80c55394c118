"""The six kinds of guidance: their names, their force in law, and how fresh the store's copy is."""

from dataclasses import asdict, dataclass

from legal.sources import DocType
from server.mcp.errors import Json
from server.mcp.tool import Call, Need
from store.clock import days_since
from store.documents import Extent, has_documents
from store.reader import Reader, State, StoreUnavailable
from store.sources import staleness


@dataclass(frozen=True)
class Kind:
    doc_type: DocType
    tool_suffix: str

    @property
    def label(self) -> str:
        return self.doc_type.source.label

    @property
    def weight(self) -> float:
        return self.doc_type.source.weight

    @property
    def need(self) -> Need:
        return Need(self.label, self.doc_type.source.load)

    @property
    def search_tool(self) -> str:
        return f"nta_search_{self.tool_suffix}"

    @property
    def legal_status(self) -> Json:
        return asdict(self.doc_type.source.legal_status)

    def store(self, call: Call) -> Reader:
        if not has_documents(call.store, self.doc_type):
            raise StoreUnavailable(State.NOT_LOADED)
        return call.store

    def freshness(self, call: Call, extent: Extent) -> Json:
        days = days_since(extent.oldest_fetched_at) if extent.oldest_fetched_at else None
        answer: Json = {
            "oldest_fetched_at": extent.oldest_fetched_at,
            "newest_fetched_at": extent.newest_fetched_at,
            "staleness": None if days is None else staleness(days),
            "days_since_oldest": days,
            "db_path": call.location.shown,
        }
        if answer["staleness"] == "outdated":
            answer["warning"] = self.age_warning(call, days or 0)
        return answer

    def age_warning(self, call: Call, days: int) -> str:
        return f"取得から {days} 日たっています。`{call.location.command(*self.need.load)}` で最新にできます"


TSUTATSU = Kind(DocType.TSUTATSU, "tsutatsu")
KAISEI = Kind(DocType.KAISEI, "kaisei_tsutatsu")
BUNSHOKAITOU = Kind(DocType.BUNSHOKAITOU, "bunshokaitou")
JIMU_UNEI = Kind(DocType.JIMU_UNEI, "jimu_unei")
QA = Kind(DocType.QA, "qa")
TAX_ANSWER = Kind(DocType.TAX_ANSWER, "tax_answer")
KINDS = {kind.doc_type: kind for kind in (TSUTATSU, KAISEI, BUNSHOKAITOU, JIMU_UNEI, QA, TAX_ANSWER)}
