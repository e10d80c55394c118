"""Whether a figure or a date belongs to a rule or to somebody's case, as far as the wording shows.

Each sign is a named rule, with rows that it must and must not match. Their order does not matter.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from legal.findings.statements import Bound, Statement
from legal.text.figures import Unit
from legal.text.patterns import compiled


class Voice(Enum):
    RULE = auto()
    UNCLEAR = auto()
    FACT = auto()


@dataclass(frozen=True)
class Sign:
    """In a row, 【】 marks the figure and § stands for a citation."""

    name: str
    voice: Voice
    applies: Callable[[Statement], object]
    must: tuple[str, ...]
    must_not: tuple[str, ...]
    is_decisive: bool = False  # it outweighs every sign of the other voice
    is_certain: bool = False  # and whatever the network makes of the sentence


_LIMIT = compiled(
    "[）」]?(?:間|相当額?|に相当する金額)?(?:[をが]経過|[をが](?:限度|上限)|の範囲|前(?:まで|の日)|の(?:割合|税率|みなし)|を乗じ"
    "|(?:の|を|が)?(?:特別|基礎|税額|所得)?(?:控除|償却)|で(?:時効|消滅|均等)|繰り?越|保存|加算|行使しな|[をが]?減額|が?非課税"
    "|(?:相当額)?が[一-鿿の]{0,10}(?:限度|税額|控除)|の(?:罰金|過料|割増|加算税)|増し|を?(?:損金|益金)(?:の額)?に?不?算入)"
)
_RELIEF = compiled("(?:の?特別)?控除(?:の特例|[はがをにの（）」])|の特別控除|の(?:軽減)?税率|のみなし仕入率")
_RULE_NOUN = (
    "税率|限度(?:額|面積)?|上限|下限|控除額?|控除率|期限|時効|法定利率|免税点|非課税(?:枠|額)?|基準額?|要件|加算税|延滞税|利子税|罰金"
    "|仕入率|割増率|償却率|相続分|遺留分|成年年齢|最大|最高額?|最長|最低(?:保障)?額?|少なくとも|原則|一律|減額割合"
    "|(?:保存|除斥|繰越|時効|申立|請求|控除|熟慮|予告|出訴|適用)期間|法定[一-鿿]{1,4}"
)
_NAMED_AS_A_RULE = compiled(
    f"(?:{_RULE_NOUN})(?:の(?:額|割合))?(?:（[^（）]*）)?(?:[はがも:（]|として|で)?、? ?(?:原則(?:として)?、?)?"
    "(?:[^、。はが]{1,22}(?:の|から|につき|当たり|で|に代えて))?(?:年間?|月額?)?$"
)
_PREDICATE = compiled(
    "[）」]?間?(?:である|です|と(?:する|され|な[るりっ]|規定|定め)|で[、あ]|だ[。（]|[（。\n]|$)"
)
_OUTCOME = compiled("[とに]な[るりっ]")
_PREMISE = compiled(
    "[0-9][人年](?:なので|なら|だから|の場合|のとき|であ[れるり]|で、)|円(?:なので|なら|だから)"
)
_RETELLS = compiled(
    "旨(?:を|、それぞれ)?(?:規定|定め)|と(?:規定|定め)(?:し|され|て|られ|る|する)|とされて(?:い|お)"
)
_PARTY = compiled(
    "本件|請求人|原告|被告|上告人|控訴人|原処分庁|[当弊貴御同]社|当法人|当方|私[はがの]|顧問先|依頼者|クライアント|お客様|照会|お尋ね|ご質問"
    "|(?<![A-Za-z&])[A-Z](?:社|氏|さん|[はがの])|[甲乙丙](?:社|[はがのに])|さん[はがの]|様[はがの]|今期|今回|今年|昨年|[当前]期(?!比|の所得)"
    "|例えば|たとえば|仮に|設例|（例[0-9]?）"
    "|この(?!場合|特例|規定|制度|とき|ため|うち|点|期間|届出|請求|控除|措置)[^、。]{1,8}[はがの]"
)
_HAPPENED = compiled(
    "(?:[しっいれんでめけえきり]た|ました|でした)(?:[。がの]|ため|ところ|から|ことから|$)"
    "|(?<!され)ており|ているので|であるから|なので|だから|ですので|のため"
)
# It sets the scene for a rule.
_IN_THIS_CASE = compiled("(?:本件|今回)(?:で|において|について|の場合)[はも]?")
_AMENDED = compiled("改正|引き?[上下]げ|延長され|短縮され|拡充|改められ")
_MADE = compiled("[とにへ](?:され|引き?[上下]げ|改め|拡[充大]|延長|短縮)")
_ARGUES = compiled("主張|(?:[すんう]か|ろ)。$|でしょう")  # a checklist asks with a plain か
_ARITHMETIC = compiled("[=＝×÷+＋－−]")
_WORD_AS_A_TERM = compiled("[×÷+＋] ?（?[一-鿿]|[一-鿿]{2}）? ?[×÷]")
_FACT_TITLE = compiled(
    "(?:取得価額|購入|簿価|帳簿価額|残高|実績|支払額|支給額|支出額|評価額|売上高?|時価|単価|地積)[^ ]{0,4}:$"
)
_LAST_DAY = compiled(
    "まで(?:の間|の[^、。]{1,12}(?:対象|限|適用)|の(?:時限)?措置|(?:[0-9]年間?)?延長|です|である|適用|[。（\n]|$)"
)
_ONLY_THEN = compiled("対象|に限[らりる]|必要|なければ|要件")
_MOST_DIGITS_IN_A_RULE = 3


def _is_in_a_sum(said: Statement) -> bool:
    return bool(_ARITHMETIC.search(said.before[-12:] + said.after[:12]))


def _is_in_a_formula(said: Statement) -> bool:
    """It has a word where somebody's sum would have a number."""
    if not _is_in_a_sum(said) or _PARTY.search(said.before):
        return False
    has_result = re.search("[=＝] ?[0-9]", said.before + said.written + said.after)
    return bool(_WORD_AS_A_TERM.search(said.before[-30:] + said.after[:30]) and not has_result)


def _is_an_outcome(said: Statement) -> bool:
    is_worked_out = _PREMISE.search(said.before) or (
        _OUTCOME.match(said.after) and not _AMENDED.search(said.before)
    )
    return said.unit is Unit.YEN and not said.bound and bool(is_worked_out)


def _has_happened(words: str, said: Statement) -> bool:
    return bool(_HAPPENED.search(words)) and not _AMENDED.search(said.before + said.after)


def _is_of_someone(said: Statement) -> bool:
    clause = (
        re.split("[、§]", re.sub("(?<!ついては)(?<!場合)、$", "", said.before))[-1]
        + said.after.partition("、")[0]
    )
    clause = _IN_THIS_CASE.sub("", clause)
    was_a_rule = _NAMED_AS_A_RULE.search(said.before[-50:]) and said.after.startswith(("でした", "だった"))
    return bool(_PARTY.search(clause)) or (_has_happened(clause, said) and not was_a_rule)


def _is_a_last_day(said: Statement) -> bool:
    is_named = said.before.endswith(("対象は", "適用は", "対象は、", "適用は、"))
    is_a_condition = said.bound is Bound.UNTIL and (is_named or _ONLY_THEN.search(said.after))
    is_a_window = said.bound is Bound.FROM and "までの間" in said.after[:25]
    return said.is_date and bool(_LAST_DAY.match(said.after) or is_a_condition or is_a_window)


SIGNS = (
    Sign(
        "an amount that is not round",
        Voice.FACT,
        lambda said: said.unit is Unit.YEN and len(str(int(said.value)).rstrip("0")) > _MOST_DIGITS_IN_A_RULE,
        must=("控除額は【1,234,500円】である。",),
        must_not=("限度額は【2,350万円】である。",),
        is_decisive=True,
    ),
    Sign(
        "an argument or a question",
        Voice.FACT,
        lambda said: _ARGUES.search(said.after),
        must=("期限は【7年】であると主張する。", "【30万円】以下になりますか。"),
        must_not=("期限は【5年】である。", "私道は【30%】で評価したか。"),
        is_decisive=True,
        is_certain=True,
    ),
    Sign(
        "a term of somebody's sum",
        Voice.FACT,
        lambda said: _is_in_a_sum(said) and not _is_in_a_formula(said),
        must=("基礎控除は3,000万円＋【600万円】×3＝4,800万円",),
        must_not=("基礎控除は3,000万円＋【600万円】×法定相続人の数",),
        is_decisive=True,
    ),
    Sign(
        "an amount worked out for a case",
        Voice.FACT,
        _is_an_outcome,
        must=(
            "相続人は3人なので、基礎控除は【4,800万円】です。",
            "退職所得控除額は【1,500万円】となる。",
            "月55万円なら【11万円】。",
        ),
        must_not=("基礎控除は【58万円】です。", "改正により控除額は【58万円】となった。"),
        is_decisive=True,
    ),
    Sign(
        "the premise of a case",
        Voice.FACT,
        lambda said: (
            not said.is_date
            and re.match("(?:なら|なので|だから|とすると|であることから|の[人方]の場合)", said.after)
        ),
        must=("勤続【30年】なら控除額は増える。",),
        must_not=("勤続【20年】超なら控除額は増える。",),
        is_decisive=True,
    ),
    Sign(
        "a bare figure in a column of facts",
        Voice.FACT,
        lambda said: _FACT_TITLE.search(said.before) and not said.bound,
        must=("ノートPC 取得価額:【85,000円】",),
        must_not=("一括償却資産 取得価額:【20万円】未満", "寡婦控除 金額:【27万円】"),
        is_decisive=True,
        is_certain=True,
    ),
    Sign(
        "a party or an event in its own clause",
        Voice.FACT,
        lambda said: _is_of_someone(said) and not _RETELLS.search(said.after),
        must=("当社の資本金は【3,000万円】以下であり、軽減される。", "申告期限の【2年】後に請求をした。"),
        must_not=(
            "当社については、【1億円】以下の法人が対象となる。",
            "改正により【19%】とされました。",
            "本件では【3年】以内の贈与を加算する。",
        ),
        is_decisive=True,
    ),
    Sign(
        "a party or an event elsewhere in the sentence",
        Voice.FACT,
        lambda said: _PARTY.search(said.before.rpartition("§")[2]) or _has_happened(said.after, said),
        must=("当社については、【1億円】以下の法人が対象となる。",),
        must_not=("本件について§は、【5年】以内とする旨規定している。", "前期比【1.5%】以上増加すればよい。"),
    ),
    Sign(
        "a bound",
        Voice.RULE,
        lambda said: said.bound and not said.is_date,
        must=("【10万円】未満のもの", "年【800万円】まで", "【3か月】以内に"),
        must_not=("【8万円】の備品", "【令和8年3月31日】までに取得した"),
    ),
    Sign(
        "words of a limit or a rate after it",
        Voice.RULE,
        lambda said: not said.is_date and (_LIMIT.match(said.after) or _RELIEF.match(said.after)),
        must=("【5年】間繰り越せる。", "【15%】を税額控除できる。", "【3,000万円】の特別控除がある。"),
        must_not=("【100万円】を支給する。",),
    ),
    Sign(
        "named as a rule",
        Voice.RULE,
        lambda said: _NAMED_AS_A_RULE.search(said.before[-50:]),
        must=(
            "限度額は年【800万円】である。",
            "適用期限:【令和9年3月31日】",
            "重加算税は過少申告加算税に代えて【35%】",
        ),
        must_not=("医療費は年間【35万円】である。",),
    ),
    Sign(
        "a term of a formula",
        Voice.RULE,
        _is_in_a_formula,
        must=("【500万円】×法定相続人の数", "取得価額×【30%】"),
        must_not=("【500万円】×3＝1,500万円",),
    ),
    Sign(
        "retold from a provision",
        Voice.RULE,
        lambda said: (
            _RETELLS.search(said.after)
            or re.search("§(?:で|では|により|によれば|は)、?[年月]?$", said.before)
        ),
        must=("§は、【38万円】を控除する旨規定している。", "交際費は§で年【600万円】である。"),
        must_not=("会費は年【12万円】で、交際費に含める。",),
    ),
    Sign(
        "what an amendment made it",
        Voice.RULE,
        lambda said: "改正" in said.before and _MADE.match(said.after),
        must=("改正により、足切りは【70万円】とされました。", "改正で【30%】に引き上げられた。"),
        must_not=("改正により、売上は【70万円】減った。", "報酬は【70万円】とされた。"),
    ),
    Sign(
        "a rate or a period as the predicate",
        Voice.RULE,
        lambda said: (
            said.unit in (Unit.RATE, Unit.MONTHS, Unit.DAYS)
            and (_PREDICATE.match(said.after) or said.after.startswith("間"))
            and not re.search(
                "(?:所有|保有|居住|婚姻)期間[はが]$|勤続(?:年数は)?$|(?:持株|保有|課税売上)割合[はが]$",
                said.before,
            )
        ),
        must=("法定の率は年【3%】である。", "帳簿は【7年】間置く。"),
        must_not=("所有期間は【8年】であり、長期となる。", "報酬は【60万円】である。"),
    ),
    Sign(
        "a last day",
        Voice.RULE,
        _is_a_last_day,
        must=("【令和8年12月31日】までの贈与が対象", "【3月15日】までに申告しなければならない。"),
        must_not=("【令和8年3月31日】までに取得した資産は損金にできる。", "【令和8年8月10日】に死亡した。"),
    ),
)


def signs_of(said: Statement) -> list[Sign]:
    return [sign for sign in SIGNS if sign.applies(said)]


def voice_of(said: Statement) -> Voice:
    signs = signs_of(said)
    if any(sign.is_decisive for sign in signs):
        return Voice.FACT
    voices = {sign.voice for sign in signs}
    return voices.pop() if len(voices) == 1 else Voice.UNCLEAR
