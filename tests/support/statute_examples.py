"""A small family of laws. The titles are real, so that the dictionary knows them; the words are ours."""

from tests.support.law_xml import (
    appendix,
    article,
    columns,
    division,
    item,
    paragraph,
    subitem,
    supplement,
    table,
)

ACT_ID = "340AC0000000034"
AMENDED_ON, ANNOUNCED_FOR = "2023-10-01", "2027-04-01"
FIGURE = '<FigStruct><Fig src="./pict/tako.pdf"/></FigStruct>'
_LIST = "<List><ListSentence><Sentence>糸の長さ</Sentence></ListSentence></List>"


def _act(penalty, *added):
    definitions = paragraph(
        1,
        "この法律において、次の各号に掲げる用語の意義は、当該各号に定めるところによる。",
        item(1, columns("凧", "糸で揚げる物をいう。")),
        item(2, columns("凧師", "次に掲げる者をいう。"), subitem(1, "イ", "凧を作る者")),
    )
    general = [
        article(1, "趣旨", "この法律は、失<Ruby>踪<Rt>そう</Rt></Ruby>した凧について定める。"),
        article(2, "定義", definitions),
    ]
    taxation = [
        article(
            22,
            "所得の金額",
            "所得の金額は、益金から損金を控除した金額とする。",
            "前項の益金は、政令で定める収益の額とする。ただし、十万円未満の寄附金を除く。",
            "第二項に規定する収益は、同項の規定にかかわらず、民法第一条の例による。",
            "前二項の規定は、第三十四条第一項中「第二項」とあるのは「第三項」と読み替えて適用する。",
        ),
        article(23, "", "削除"),
        article(
            34, "役員給与の損金不算入", "第二項の給与は、損金に算入しない。", "前条の承認は、取り消せる。"
        ),
        article(
            127, "青色申告の承認の取消し", paragraph(1, "次の事項を偽つたときは、承認を取り消す。", _LIST)
        ),
        *added,
        article(159, "罰則", f"偽つた者は、{penalty}に処する。"),
    ]
    return [
        division("Chapter", 1, "第一章　総則", *general),
        division("Chapter", 2, "第二章　課税", *taxation),
        supplement(
            article(1, "施行期日", "この法律は、凧の日から施行する。"), article(300, "", "従前の例による。")
        ),
        supplement(
            article(1, "経過措置", "罰則は、なお従前の例による。"), amend="令和七年三月三一日法律第一号"
        ),
        appendix(1, table(("大凧", "百分の十"), ("小凧", "百分の五")), FIGURE, related="第二条関係"),
    ]


def add_examples(egov):
    act = egov.add("法人税法", *_act("懲役"), law_id=ACT_ID)
    registration = article("127_2", "適格請求書発行事業者の登録", "凧師は、登録を受けることができる。")
    act.amend(AMENDED_ON, *_act("拘禁刑", registration))
    act.amend(ANNOUNCED_FOR, *_act("罰金", registration))
    act.amend("2030-01-01", *_act("科料", registration), comment="政令で定める日")
    egov.add(
        "法人税法施行令",
        article(
            1, "定義", "この政令において「凧」とは、法人税法（以下「法」という。）第二条第一号の凧をいう。"
        ),
        article(
            18, "収益の額", "法第二十二条第二項（所得の金額）に規定する政令で定める収益は、凧の代金とする。"
        ),
    )
    egov.add("法人税法施行規則", article(8, "書類", "令第十八条の代金は、青色申告の書類に記載する。"))
    egov.add(
        "租税特別措置法",
        article(
            61, "凧の特例", "法人税法第二条に規定する凧については、同法第二十二条第二項の規定は、適用しない。"
        ),
    )
    egov.add("凧揚げの日を定める法律", paragraph(1, "今般凧揚ノ儀ハ元日トス"), tax=False)
    egov.add("民法", article(1, "基本原則", "凧は、譲り合つて揚げる。"), law_id="129AC0000000089", tax=False)
    for title in (
        "凧協同組合法",
        "凧の収用に関する命令",
        "凧法施行法　抄",
        "民法第一条の凧を定める政令",
        "たこ\n  糸法",
    ):
        egov.add(title, article(1, "目的", "見本とする。"), tax=False)
    egov.add("凧税法", article(1, "趣旨", "凧に課税する。")).repealed = "2022-04-01"
    egov.add("長文法", *(article(n, "長文", *["凧を揚げる。" * 100] * 9) for n in range(1, 31)))
    return act
