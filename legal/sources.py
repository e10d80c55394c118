"""Every source, declared once: where it is published, what reads it, and how its documents are cited and ranked."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto


@dataclass(frozen=True)
class Host:
    name: str
    origin: str
    variable: str  # replaces the origin when fetching
    text_ids: tuple[str, ...] = ()  # of the HTML elements that hold a page's own text
    error_page: str | None = None  # where a missing page redirects to


EGOV_HOST = Host("e-Gov", "https://laws.e-gov.go.jp", "HOUKI_EGOV_URL")
NTA_HOST = Host("国税庁", "https://www.nta.go.jp", "HOUKI_NTA_URL", ("bodyArea",), "/error/404.htm")
KFS_HOST = Host("国税不服審判所", "https://www.kfs.go.jp", "HOUKI_KFS_URL", ("main", "saiketsu"))


def law_url(law_id: str) -> str:
    return f"{EGOV_HOST.origin}/law/{law_id}"


class DocType(StrEnum):
    TSUTATSU = "tsutatsu"  # one page of a 通達; what is read and searched is its clauses
    KAISEI = "kaisei"
    BUNSHOKAITOU = "bunshokaitou"
    JIMU_UNEI = "jimu-unei"
    QA = "qa-jirei"
    TAX_ANSWER = "tax-answer"
    KOBETSU = "kobetsu"
    KOKUJI = "kokuji"
    JOHO = "joho"
    SAIKETSU = "saiketsu"
    HANKETSU = "hanketsu"

    @property
    def source(self) -> "GuidanceSource":
        return _BY_DOC_TYPE[self]


@dataclass(frozen=True)
class LegalStatus:
    note: str
    binds_tax_office: bool = False
    binds_citizens: bool = False
    binds_courts: bool = False


class CiteStyle(Enum):
    """Each has an address type in `legal.address`. A cite that fits several documents gives way to the URL."""

    CIRCULAR = auto()  # 昭和60年6月5日付直資2-58
    NOTICE = auto()  # 令和6年国税庁告示第15号
    SERIAL = auto()  # the source's label and the document's id: タックスアンサーNo.5211
    RULING = auto()  # the date and the source's noun: 令和6年4月11日裁決
    JUDGMENT = auto()  # the volume and the 順号: 税資273号順号13799
    URL = auto()


@dataclass(frozen=True)
class Source:
    name: str  # in `houki crawl`
    label: str
    host: Host
    spider: str  # named and not imported, so that only a crawl loads Scrapy


@dataclass(frozen=True, kw_only=True)
class GuidanceSource(Source):
    doc_type: DocType
    legal_status: LegalStatus
    group: str  # its heading and its filter on the search page
    rank: int  # lists of what cites a provision start with the lowest, which binds most
    cite_style: CiteStyle
    weight: float  # of its hits in a search, from 0 to 1
    prominence: float = 1.0  # a further factor where its hits are listed beside other kinds
    noun: str = "文書"  # for one of its documents
    label_pattern: str = ""  # a regular expression, if writers spell the label in several ways
    is_cited_by_title: bool = False  # as in 質疑応答事例「…」
    is_faq: bool = False  # short answers filed by tax, in which a bare 法 means that tax's Act
    states_rules: bool = False  # its figures are the law's as it stands, and not those of one case
    amends: bool = False  # its documents amend others, and cite the law as it stood in their year
    decides_cases: bool = False  # its documents apply the law to one dispute, and do not explain it
    is_searched_apart: bool = False  # its documents are so many and so long that they would fill any list
    is_final: bool = False  # a document is never reworded once it is published
    is_published_late: bool = False  # its documents appear months after their own dates
    reprints: DocType | None = None  # the kind whose documents it may print again, under the same number
    taxonomy_spellings: tuple[tuple[str, ...], ...] = ()  # folder names that mean the same tax
    keeps_pdf_bytes: bool = (
        True  # if not, its PDFs are large files of plain prose, and only their lines are kept
    )
    narrowed_by: str = ""  # a word for its taxonomies, which --only takes in place of its name: year=2023
    old_flag: str = ""  # the flag of houki-nta-mcp that loads it, which hints still use

    @property
    def load(self) -> tuple[str, ...]:
        """The `houki` arguments that mirror it."""
        return (self.old_flag,) if self.old_flag else ("crawl", self.name)

    def spellings_of(self, taxonomy: str) -> tuple[str, ...]:
        return next((each for each in self.taxonomy_spellings if taxonomy in each), (taxonomy,))

    def url_of(self, path: str) -> str:
        return self.host.origin + path


def _internal(label: str) -> LegalStatus:
    return LegalStatus(
        f"{label}は行政内部の文書で、納税者・裁判所を直接は拘束しません。"
        "税務署員は職務としてこれを守ります（最高裁 昭和43.12.24）。",
        binds_tax_office=True,
    )


def _explanatory(label: str) -> LegalStatus:
    return LegalStatus(
        f"{label}は国税庁による解説で、法的な拘束力はありません。根拠は法令と通達で確認してください。"
    )


ALL_LAWS = Source("laws", "全法令", EGOV_HOST, "crawler.egov.laws.LawsSpider")
TAX_LAWS = Source("tax-laws", "国税の法令", EGOV_HOST, "crawler.egov.laws.TaxLawsSpider")
HISTORY = Source("history", "過去の条文", EGOV_HOST, "crawler.egov.history.HistorySpider")

# A first crawl takes their past texts and their orders', and a briefing starts with them. 措法 is much the largest.
MAIN_TAX_ACTS = ("所得税法", "法人税法", "消費税法", "相続税法", "国税通則法", "租税特別措置法")

# Each tuple is in the order of a crawl.
STATUTE_SOURCES = (ALL_LAWS, TAX_LAWS, HISTORY)
GUIDANCE_SOURCES = (
    GuidanceSource(
        name="kaisei",
        label="改正通達",
        host=NTA_HOST,
        spider="crawler.nta.kaisei.KaiseiSpider",
        doc_type=DocType.KAISEI,
        legal_status=_internal("通達"),
        group="通達",
        rank=45,
        cite_style=CiteStyle.CIRCULAR,
        weight=0.95,
        amends=True,
        is_final=True,
        old_flag="--bulk-download-kaisei",
    ),
    GuidanceSource(
        name="tsutatsu",
        label="基本通達",
        host=NTA_HOST,
        spider="crawler.nta.tsutatsu.TsutatsuSpider",
        doc_type=DocType.TSUTATSU,
        legal_status=_internal("通達"),
        group="通達",
        rank=10,
        cite_style=CiteStyle.URL,
        weight=1.0,
        prominence=1.1,
        old_flag="--bulk-download-all",
    ),
    GuidanceSource(
        name="qa",
        label="質疑応答事例",
        host=NTA_HOST,
        spider="crawler.nta.qa.QaSpider",
        doc_type=DocType.QA,
        legal_status=_explanatory("質疑応答事例"),
        group="Q&A",
        rank=50,
        cite_style=CiteStyle.URL,
        weight=0.7,
        is_cited_by_title=True,
        is_faq=True,
        old_flag="--bulk-download-qa",
    ),
    GuidanceSource(
        name="tax-answer",
        label="タックスアンサー",
        host=NTA_HOST,
        spider="crawler.nta.tax_answer.TaxAnswerSpider",
        doc_type=DocType.TAX_ANSWER,
        legal_status=_explanatory("タックスアンサー"),
        group="Q&A",
        rank=60,
        cite_style=CiteStyle.SERIAL,
        weight=0.6,
        prominence=1.15,  # an overview is read first
        label_pattern="タックス・?アンサー",
        states_rules=True,
        is_faq=True,
        old_flag="--bulk-download-tax-answer",
    ),
    GuidanceSource(
        name="jimu-unei",
        label="事務運営指針",
        host=NTA_HOST,
        spider="crawler.nta.jimu_unei.JimuUneiSpider",
        doc_type=DocType.JIMU_UNEI,
        legal_status=_internal("事務運営指針"),
        group="通達",
        rank=40,
        cite_style=CiteStyle.CIRCULAR,
        weight=0.85,
        is_cited_by_title=True,
        old_flag="--bulk-download-jimu-unei",
    ),
    GuidanceSource(
        name="bunshokaitou",
        label="文書回答事例",
        host=NTA_HOST,
        spider="crawler.nta.bunshokaitou.BunshokaitouSpider",
        doc_type=DocType.BUNSHOKAITOU,
        legal_status=LegalStatus(
            "文書回答事例は個別の事案への回答で、一般的な法的効力はありません。根拠は法令と通達で確認してください。"
        ),
        group="Q&A",
        rank=70,
        cite_style=CiteStyle.CIRCULAR,
        weight=0.9,
        is_cited_by_title=True,
        is_final=True,
        reprints=DocType.KOBETSU,
        # The regional bureaus spell some folders their own way.
        taxonomy_spellings=(
            ("sozoku", "souzoku"),
            ("gensen", "gensenshotoku"),
            ("joto-sanrin", "joto_sanrin"),
        ),
        old_flag="--bulk-download-bunshokaitou",
    ),
    GuidanceSource(
        name="kobetsu",
        label="個別通達",
        host=NTA_HOST,
        spider="crawler.nta.kobetsu.KobetsuSpider",
        doc_type=DocType.KOBETSU,
        legal_status=_internal("個別通達"),
        group="通達",
        rank=20,
        cite_style=CiteStyle.CIRCULAR,
        weight=0.9,
        reprints=DocType.KOBETSU,  # once under each tax that it concerns
    ),
    GuidanceSource(
        name="kokuji",
        label="国税庁告示",
        host=NTA_HOST,
        spider="crawler.nta.kokuji.KokujiSpider",
        doc_type=DocType.KOKUJI,
        legal_status=LegalStatus(
            "国税庁告示は、法令の委任に基づくものはその範囲で法令を補い、納税者も拘束します。"
            "掲載されているのは告示した時点の文言で、その後の改正は別の告示で確認してください。",
            binds_tax_office=True,
            binds_citizens=True,
            binds_courts=True,
        ),
        group="通達",
        rank=30,
        cite_style=CiteStyle.NOTICE,
        weight=0.8,
    ),
    GuidanceSource(
        name="joho",
        label="法令解釈に関する情報",
        host=NTA_HOST,
        spider="crawler.nta.joho.JohoSpider",
        doc_type=DocType.JOHO,
        legal_status=_explanatory("情報（趣旨説明・Ｑ＆Ａ）"),
        group="Q&A",
        rank=80,
        cite_style=CiteStyle.CIRCULAR,
        weight=0.7,
    ),
    GuidanceSource(
        name="saiketsu",
        label="公表裁決事例",
        host=KFS_HOST,
        spider="crawler.kfs.saiketsu.SaiketsuSpider",
        doc_type=DocType.SAIKETSU,
        legal_status=LegalStatus(
            "裁決は国税不服審判所による個別の事案の判断です。その事案では関係行政庁を拘束しますが（国税通則法第102条）、"
            "他の事案や裁判所は拘束しません。その後の訴訟で結論が変わっていることがあり、公表されるのは裁決の一部です。"
        ),
        group="裁決",
        rank=90,
        cite_style=CiteStyle.RULING,
        weight=0.7,
        prominence=0.62,  # long, and titled by a whole headnote, so it matches much by chance
        noun="裁決",
        decides_cases=True,
        is_final=True,
        is_published_late=True,
    ),
    GuidanceSource(
        name="sosho",
        label="税務訴訟資料",
        host=NTA_HOST,
        spider="crawler.nta.sosho.SoshoSpider",
        doc_type=DocType.HANKETSU,
        legal_status=LegalStatus(
            "判決は裁判所による個別の事件の判断です。その事件の当事者を拘束し、処分を取り消す判決は関係行政庁も拘束しますが"
            "（行政事件訴訟法第33条）、他の事件では先例として参照されるものです。上級審で結論が変わっていることがあります。"
            "上級審の「棄却」は上訴を退けたという意味で、上訴したのが国の場合もあります。"
        ),
        group="判決",
        rank=95,
        cite_style=CiteStyle.JUDGMENT,
        weight=0.7,
        prominence=0.55,  # longer still than a 裁決
        noun="判決",
        decides_cases=True,
        is_final=True,
        is_published_late=True,
        is_searched_apart=True,
        keeps_pdf_bytes=False,
        narrowed_by="year",
    ),
)
SOURCES: dict[str, Source] = {source.name: source for source in (*STATUTE_SOURCES, *GUIDANCE_SOURCES)}
HOSTS = tuple(dict.fromkeys(source.host for source in SOURCES.values()))
GUIDANCE_BY_NAME = {source.name: source for source in GUIDANCE_SOURCES}
_BY_DOC_TYPE = {source.doc_type: source for source in GUIDANCE_SOURCES}
RANKED_SOURCES = tuple(sorted(GUIDANCE_SOURCES, key=lambda source: source.rank))
# The kinds in each group, and the groups themselves, by rank.
GROUPS = {
    source.group: tuple(each.doc_type for each in RANKED_SOURCES if each.group == source.group)
    for source in RANKED_SOURCES
}
# The kinds whose citations the store keeps.
CITING_KINDS = tuple(source.doc_type for source in RANKED_SOURCES if not source.amends)
