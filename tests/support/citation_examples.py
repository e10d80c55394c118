"""Texts with what the grammar should read in them, and a library of a few laws to read them with."""

from legal.address import LawRef
from legal.citations.models import AuthorityCitation, ClauseCitation, DocumentCitation
from legal.citations.prose import Dictionary, read_prose
from legal.dates import law_number_key

_TITLES = ("凧法", "凧法施行令", "糸法", "凧ノ尾ニ関スル件", "凧揚式", "凧法第一条の糸を定める政令")
_NUMBERS = {"昭和40年法律第34号": "法人税法", "令和2年法律第1号": "凧法"}


class FewLaws(Dictionary):
    def titled(self, title):
        return (LawRef(title),) if title in _TITLES else super().titled(title)

    def abbreviated(self, name):
        return (LawRef("法人税法"),) if name == "340AC0000000034" else super().abbreviated(name)

    def numbered(self, law_num):
        return tuple(
            LawRef(title)
            for number, title in _NUMBERS.items()
            if law_number_key(number) == law_number_key(law_num)
        )

    def reach(self, words):
        return len(words)


def spelled(citation):
    """`?` marks a guess, and `<` the amendment that the text meant comes before."""
    if isinstance(citation, AuthorityCitation):
        return citation.kind + ("!" if citation.is_impossible else "")
    if isinstance(citation, DocumentCitation):
        given = " ".join(
            str(value) for key, value in vars(citation.address).items() if value and key != "era"
        )
        return given + ("!" if citation.is_impossible else "")
    guess = "?" if citation.is_inferred else ""
    if isinstance(citation, ClauseCitation):
        return citation.address.cite + guess if citation.address else f"{citation.why} {citation.number}"
    if not citation.place:
        return f"{citation.why} {citation.name}{citation.numbers.label}"
    return citation.place.cite + guess + "".join(f"<{each.law_num or each.year}" for each in citation.before)


def read(text):
    return " ".join(spelled(each) for each in read_prose(text, FewLaws()).citations)


NUMBERS = [
    ("刑法二〇四条、二一一条一項", "刑法第204条 刑法第211条第1項"),
    ("民法第三九八条ノ一一", "民法第398条の11"),
    ("民法§415①、§416", "民法第415条第1項 民法第416条"),
    ("会社法429I", "会社法第429条第1項"),
    ("法人税法22条2、3項", "法人税法第22条第2項 法人税法第22条第3項"),
    ("民法第90、91条", "民法第90条 民法第91条"),
    ("所法9③、①", "所得税法第9条第3項 所得税法第9条第1項"),
    ("所法9①三イ、ロ、四", "所得税法第9条第1項第3号イ 所得税法第9条第1項第3号ロ 所得税法第9条第1項第4号"),
    ("消法2①9の2。", "消費税法第2条第1項第9号の2"),
    ("凧法第2条第1号イの(1)(i)", "凧法第2条第1号イ（1）（i）"),
    ("凧法第2条ノ規定", "凧法第2条"),
    ("凧法第2条《定義》（凧に限る。）第3項", "凧法第2条第3項"),
    ("凧法第2条（第3項を除く。）", "凧法第2条 凧法第2条第3項"),
    ("消法2-1-9", "hyphenated 消法"),
]
NAMES = [
    ("（相15②）", "相続税法第15条第2項"),
    ("税通23条", "国税通則法第23条"),
    ("新会社法331条と改正民法415条", "会社法第331条 民法第415条"),
    ("イ所得税法第9条", "所得税法第9条"),
    ("令和2年法律第1号第3条", "凧法第3条"),
    ("糸法（令和2年法律第1号）第3条", "ambiguous_law 糸法第3条"),
    ("凧ノ尾ニ関スル件第1条、凧揚式第2条", "凧ノ尾ニ関スル件第1条 凧揚式第2条"),
    ("凧法（以下、タコ法）1条。タコ法2条", "凧法第1条 凧法第2条"),
    ("凧に係る個人情報の保護に関する法律2条", "uncertain_name 凧に係る個人情報の保護に関する法律第2条"),
    ("ドイツ民法823条", "not_a_statute ドイツ民法第823条"),
    ("GDPR第6条", "uncertain_name GDPR第6条"),
    ("証券取引法166条", "former_text 証券取引法第166条"),
]
LOOKING_BACK = [
    ("凧法1条とは別に、糸法上の責任（同法2条）", "凧法第1条 糸法第2条"),
    ("凧法1条は竹に関する法律による竹を除き、同法2条も同じ", "凧法第1条 凧法第2条"),
    ("凧法1条の定額法と同法2条", "凧法第1条 凧法第2条"),
    ("凧法1条と竹籤法の定め（同法2条）", "凧法第1条 unknown_law 竹籤法第2条"),
    ("凧法施行令1条と同法2条", "凧法施行令第1条 凧法第2条"),
    ("凧法1条2項。同条項本文", "凧法第1条第2項 凧法第1条第2項"),
    ("凧法1条の糸（糸法2条の糸をいう。）と同条2項", "凧法第1条 糸法第2条 凧法第1条第2項"),
    ("凧法1条に反する（糸法2条）。同条2項", "凧法第1条 糸法第2条 糸法第2条第2項"),
    ("凧法1条は、糸法2条の糸を用いる旨規定し、同条2項は", "凧法第1条 糸法第2条 凧法第1条第2項"),
    (
        "凧法1条の特例（以下「本件特例」という。）\n糸法2条\n本件特例は同条による",
        "凧法第1条 糸法第2条 凧法第1条",
    ),
    ("凧法1条\n凧を売る（第○条）。代金を払う（同条第2項）。", "凧法第1条"),
    ("同法第1条", "no_antecedent 同法第1条"),
]
GUESSES = [
    ("凧法は糸の長さを定める（3条1項）。", "凧法第3条第1項?"),
    (
        "凧法1条2項は、糸法5条の糸を第3条により、前項の凧とする",
        "凧法第1条第2項 糸法第5条 凧法第3条? 凧法第1条第1項?",
    ),
    ("イ 糸法\n(イ) 第2条は、凧法1条による。\n(ロ) 第3条は", "糸法第2条? 凧法第1条 糸法第3条?"),
    ("凧法1条は、次のものを掲げる。\nA 大凧（第1号）", "凧法第1条 凧法第1条第1号?"),
    ("凧法1条を受けて、施行令2条は", "凧法第1条 凧法施行令第2条?"),
    ("凧法と糸法がある。\n第3条による", "no_law 第3条"),
    ("本件契約第5条は凧法1条と異なる。第6条も同じ。", "凧法第1条"),
]
EARLIER_TEXTS = [
    ("凧法（令和3年法律第2号による改正前のもの）1条。凧法2条", "凧法第1条<令和3年法律第2号 凧法第2条"),
    (
        "凧法（令和3年法律第2号による改正前のもの。以下同じ。）1条。凧法2条。現行凧法3条",
        "凧法第1条<令和3年法律第2号 凧法第2条<令和3年法律第2号 凧法第3条",
    ),
    (
        "凧法（令3法2による改正前のもの。以下「旧法」という。）の定め。旧法1条、凧法2条",
        "凧法第1条<令和3年法律第2号 凧法第2条",
    ),
    ("凧法1条（令和3年法律第2号による改正前のもの）2項及び3条", "凧法第1条第2項<令和3年法律第2号 凧法第3条"),
    (
        "凧法（令3法2による改正前のもの。以下、断らない限り同じ。）の定め。凧法1条（現行法の2条）",
        "凧法第1条<令和3年法律第2号 凧法第2条?",
    ),
    ("令和3年改正前凧法1条", "凧法第1条<2021"),
    ("旧凧法1条、当時の糸法2条", "former_text 旧凧法第1条 former_text 糸法第2条"),
    ("法基通9-2-9（注：平成24年改正前通達）", "former_text 9-2-9"),
]
SUPPLEMENTS = [
    ("消法 平28改正法附則52①、53", "消費税法2016年改正法附則第52条第1項 消費税法2016年改正法附則第53条"),
    ("28年改正法附則52、5年改正法附則3", "2016年改正法附則第52条 2023年改正法附則第3条"),
    ("平成30年改正消費税法施行令附則22条", "消費税法施行令2018年改正令附則第22条"),
    ("凧法附則（平成28年3月31日法律第15号）第2条", "凧法附則（平成28年法律第15号）第2条"),
    ("凧法（平成28年法律第15号）附則第2条", "凧法附則（平成28年法律第15号）第2条"),
    (
        "凧法の一部を改正する法律（平成28年法律第15号。以下「改正法」という。）附則2条。改正法附則3条",
        "附則（平成28年法律第15号）第2条 附則（平成28年法律第15号）第3条",
    ),
    ("凧法の一部を改正する法律（平成28年法律第15号）第2条", "amending_law 凧法の一部を改正する法律第2条"),
    ("改正法附則2条", "amending_law 改正法附則第2条"),
]
CLAUSES = [
    (
        "法人税基本通達（昭和44年5月1日付直審（法）25。以下「基本通達」という。）9-2-9。基本通達9-2-10",
        "法基通9-2-9 法基通9-2-10",
    ),
    (
        "法基通9-2-9の(1)及び(3)、9-2-11もしくは9-2-12",
        "法基通9-2-9(1) 法基通9-2-9(3) 法基通9-2-11 法基通9-2-12",
    ),
    ("評価通達178と同通達179、同180", "評基通178 評基通179 評基通180"),
    ("評価通達7は地目を定め、同項(1)は", "評基通7 評基通7(1)?"),
    ("所得税法9条と同法基本通達9-1", "所得税法第9条 所基通9-1"),
    ("所基通 23~35 共-1", "所基通23~35共-1"),
    ("法基通9-2-9、65歳以上", "法基通9-2-9"),
    ("凧揚通達3の(2)", "no_law 3"),
]
AUTHORITIES = [
    ("タックスアンサー No.1120「医療費」、No.1122", "tax-answer 1120 tax-answer 1122"),
    ("昭60.6.5直資2-58ほか", "直資2-58 1985 6 5"),
    ("平成21年11月16日付資産課税課情報第17号", "資産課税課情報第17号 2009 11 16"),
    ("令和5年国税庁告示第五号第2項", "kokuji 国税庁告示第5号 2023"),
    ("令和6年4月11日裁決（裁決事例集No.135）", "saiketsu 2024 4 11 135"),
    ("令和6年2月30日裁決", "saiketsu 2024 2 30!"),
    ("質疑応答事例「凧の代金」", "qa-jirei 凧の代金"),
    ("「凧に係る所得税の取扱いについて」", "凧に係る所得税の取扱いについて"),
    ("最高裁平成11年（行ツ）第7号同12年1月10日大法廷判決・民集53巻8号1441頁", "judgment"),
    ("東京地判H28.4.22、大阪高裁平成3年9月26日判決（税資186号635頁）", "judgment judgment"),
    ("最判平成31年6月1日", "judgment!"),
    ("平成30年厚生労働省告示第323号、昭和63年3月14日基発第150号", "kokuji circular"),
    ("企業会計基準第29号第35項、インボイスQ&A問1", "accounting_standard publication"),
]
NO_CITATIONS = [
    (text, "")
    for text in (
        "民法3大原則、会社3社、会社法2005、民法 1 総則",
        "札幌市北3条西5丁目の三条さん",
        "議案第3号、甲第5号証、台風第10号、2項道路",
        "令和7年（行ヒ）第12号の事件で、令和3年4月1日付で裁決をした",
        "別表1及び別表2のとおり、売買契約書第5条による",
    )
]
EXAMPLES = [
    *NUMBERS,
    *NAMES,
    *LOOKING_BACK,
    *GUESSES,
    *EARLIER_TEXTS,
    *SUPPLEMENTS,
    *CLAUSES,
    *AUTHORITIES,
    *NO_CITATIONS,
]
