"""A question in sentences, as the words by which an index can be asked."""

from dataclasses import dataclass

from legal.search.folding import fold
from legal.search.glossary import Gloss, in_usual_spelling, lay_wordings, split_at_glosses
from legal.search.query import MAX_TERM_LENGTH, MAX_TERMS, as_typed, pairs_of, split_terms
from legal.text.patterns import compiled

_SENTENCE = compiled(
    "[?？。]|(?:ます|です|でしょう|だろう|する|なる|ある|いる|れる|きる|ない|いい|よい|たい|の)か|"
    "たい|たら|[れけせえ]ば|けど|ので|いつ|いくら|どう|どの|どこ|なぜ|教えて|とき[はにの]|[ぁ-ゖ]には"
)
_ASKS_MEANING = compiled(
    r"(\S{2,30}?)\s*(?:とは|の?(?:定義|意義|意味)は?)(?:何|なん|なに)?(?:ですか|か)?[?？。]?"
)
_WORDS = compiled("(?P<kanji>[一-鿿々]{2,})|[ァ-ヺー]{2,}|[a-z]{2,}")
# 売った, as guidance writes too.
_VERB = compiled("(?<![一-鿿])[一-鿿](?![のはがをにとでもやかへ])[ぁ-ゖ]{2}")
# Rare in statutes, so they would count for too much.
_MISLEADING = compiled("税金|何[年日時割分歳]間?|自分|本当|大丈夫|一体|教え")
_OF_TAX = compiled(
    "税|経費|損金|益金|申告|控除|源泉|所得|償却|印紙|調書|評価|仕入|年末調整|青色|特例|"
    "インボイス|領収書|レシ.ト|還付|天引|扶養[にかのを内]|耐用年数|納付|帳簿(?!.*[閲見])"
)
_LONGEST_LAY_QUESTION = 120
_LONGEST_KEYWORD = 24
_LONGEST_COMPOUND = 12


@dataclass(frozen=True)
class QuestionTerms:
    """The words are folded."""

    text: str  # the question, and the statutes' wordings for its words
    closing: str  # its last sentence, which does the asking; empty if it has but one
    pairs: list[str]  # of kanji; and whole words of katakana or Latin letters
    compounds: list[str]  # whole runs of kanji, whole wordings, and verbs
    nouns: list[str]  # as typed
    glosses: list[Gloss]
    is_about_tax: bool


def is_question(text: str) -> bool:
    """Rather than keywords, which must all match."""
    terms = split_terms(text)
    return (
        len(terms) > MAX_TERMS
        or any(len(term) > _LONGEST_KEYWORD for term in terms)
        or _SENTENCE.search(text) is not None
    )


def term_to_define(text: str) -> str:
    """棚卸資産 for 棚卸資産とは何ですか. Empty if it asks something else."""
    asked = _ASKS_MEANING.fullmatch(text.strip())
    return asked[1].strip("「」『』 　") if asked else ""


def question_terms(text: str) -> QuestionTerms:
    """With no dictionary to split 仕入税額控除, every pair of its characters is a term."""
    folded = in_usual_spelling(as_typed(text))
    glosses = list(dict.fromkeys(gloss for _, gloss in split_at_glosses(folded) if gloss))
    wordings = [wording for gloss in glosses for wording in gloss.wordings]
    is_short = len(folded) <= _LONGEST_LAY_QUESTION
    if is_short:
        wordings += lay_wordings(folded)
    added = fold(" ".join(wordings)).split()
    widened = " ".join([_MISLEADING.sub(" ", folded), *added])
    pairs, compounds = [], [word for word in added if len(word) > 2]
    for match in _WORDS.finditer(widened):
        word = match[0][:MAX_TERM_LENGTH]
        pairs += pairs_of(match[0]) if match["kanji"] else [word]
        if match["kanji"] and 2 < len(word) <= _LONGEST_COMPOUND:
            compounds.append(word)
    if is_short:
        compounds += _VERB.findall(folded)
    nouns = list(dict.fromkeys(match[0] for match in _WORDS.finditer(_MISLEADING.sub(" ", folded))))
    facts, _, closing = as_typed(text).rstrip("。 ").rpartition("。")
    return QuestionTerms(
        text=widened,
        closing=fold(closing) if facts else "",
        pairs=list(dict.fromkeys(pairs)),
        compounds=list(dict.fromkeys(compounds)),
        nouns=nouns,
        glosses=glosses,
        is_about_tax=_OF_TAX.search(f"{folded} {widened}") is not None,
    )
