"""The six kinds of guidance: their names, their force in law, and how fresh the store's copy is."""

<<<<<<< Updated upstream
from dataclasses import asdict, dataclass

from legal.sources import DocType
from server.mcp.errors import Json
from server.mcp.tool import Call, Need
=======
from dataclasses import dataclass

from legal.guidance import DocType
from server.errors import Json
from server.tool import Call, Need
>>>>>>> Stashed changes
from store.clock import days_since
from store.documents import Extent, has_documents
from store.reader import Reader, State, StoreUnavailable
from store.sources import staleness

<<<<<<< Updated upstream
=======
_INTERNAL = (
    "{}は行政内部の文書で、納税者・裁判所を直接は拘束しません。"
    "税務署員は職務としてこれを守ります（最高裁 昭和43.12.24）。"
)
_ONE_CASE = (
    "文書回答事例は個別の事案への回答で、一般的な法的効力はありません。根拠は法令と通達で確認してください。"
)
_EXPLANATORY = "{}は国税庁による解説で、法的な拘束力はありません。根拠は法令と通達で確認してください。"

>>>>>>> Stashed changes

@dataclass(frozen=True)
class Kind:
    doc_type: DocType
<<<<<<< Updated upstream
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
=======
    label: str
    tool_suffix: str
    weight: float
    binds_tax_office: bool
    note: str
    flag: str

    @property
    def need(self) -> Need:
        return Need(self.label, (f"--bulk-download-{self.flag}",))
>>>>>>> Stashed changes

    @property
    def search_tool(self) -> str:
        return f"nta_search_{self.tool_suffix}"

    @property
    def legal_status(self) -> Json:
<<<<<<< Updated upstream
        return asdict(self.doc_type.source.legal_status)
=======
        binds = {"binds_citizens": False, "binds_courts": False, "binds_tax_office": self.binds_tax_office}
        return binds | {"note": self.note}
>>>>>>> Stashed changes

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


<<<<<<< Updated upstream
TSUTATSU = Kind(DocType.TSUTATSU, "tsutatsu")
KAISEI = Kind(DocType.KAISEI, "kaisei_tsutatsu")
BUNSHOKAITOU = Kind(DocType.BUNSHOKAITOU, "bunshokaitou")
JIMU_UNEI = Kind(DocType.JIMU_UNEI, "jimu_unei")
QA = Kind(DocType.QA, "qa")
TAX_ANSWER = Kind(DocType.TAX_ANSWER, "tax_answer")
=======
TSUTATSU = Kind(DocType.TSUTATSU, "基本通達", "tsutatsu", 1.0, True, _INTERNAL.format("通達"), "all")
KAISEI = Kind(DocType.KAISEI, "改正通達", "kaisei_tsutatsu", 0.95, True, _INTERNAL.format("通達"), "kaisei")
BUNSHOKAITOU = Kind(
    DocType.BUNSHOKAITOU, "文書回答事例", "bunshokaitou", 0.9, False, _ONE_CASE, "bunshokaitou"
)
JIMU_UNEI = Kind(
    DocType.JIMU_UNEI, "事務運営指針", "jimu_unei", 0.85, True, _INTERNAL.format("事務運営指針"), "jimu-unei"
)
QA = Kind(DocType.QA, "質疑応答事例", "qa", 0.7, False, _EXPLANATORY.format("質疑応答事例"), "qa")
TAX_ANSWER = Kind(
    DocType.TAX_ANSWER,
    "タックスアンサー",
    "tax_answer",
    0.6,
    False,
    _EXPLANATORY.format("タックスアンサー"),
    "tax-answer",
)
>>>>>>> Stashed changes
KINDS = {kind.doc_type: kind for kind in (TSUTATSU, KAISEI, BUNSHOKAITOU, JIMU_UNEI, QA, TAX_ANSWER)}
