"""In Japanese, why a citation has no place."""

from legal.citations.models import Why

UNRESOLVED = {
    Why.UNKNOWN_LAW: "この名前の法令は e-Gov の法令一覧にありません",
    Why.UNCERTAIN_NAME: "どの法令を指す名前か確定できません",
    Why.AMBIGUOUS_LAW: "この名前や法令番号に当たる法令が 1 つに決まりません",
    Why.FORMER_TEXT: "改正前や廃止前の法令・通達への引用で、どの時点の本文かを特定できません",
    Why.AMENDING_LAW: "改正法の規定への引用で、どの法令のどの附則かを特定できません",
    Why.NOT_A_STATUTE: "条例・条約・告示・契約など、e-Gov の法令ではないものへの引用です",
    Why.NO_LAW: "どの法令・通達の規定かが書かれていません",
    Why.NO_ANTECEDENT: "指している先行の引用が見つかりません",
    Why.QUOTED: "読替えの字句の中にあり、指す先がこの文だけでは決まりません",
    Why.TABLE_ROW: "表や、表の中の行への参照です",
    Why.MALFORMED: "番号として読めません",
    Why.HYPHENATED: "ハイフンの後が枝番号か項か決まりません。「第22条の2」「第22条第2項」のように書くと確かめられます",
}
