"""A measure that the text relies on, and that does not reach the text's period."""

import re
from collections.abc import Iterator
from datetime import date

from legal.history.sunsets import has_ended
from legal.layout.blocks import BlockKind
from legal.layout.spans import Mark, wholly
from legal.text.dates import era_date
from legal.text.patterns import TYPED_YEAR, compiled
from research.addresses import FoundStatute
from research.findings.dating import Dating
from research.findings.draft import Draft
from research.findings.models import Claim, ClaimKind, ClaimVerdict, Finding, FindingKind
from research.findings.sentences import CitingSentence
from research.history.differences import cited_by
from research.history.last_days import last_day_of

_LONGEST_SENTENCE, _LONGEST_SECTION = 120, 400
_RELIES = compiled(
    "でき(?:る|ます)|可能|使え(?:る|ます)|受けられ(?:る|ます)|(?:適用|利用|活用|選択|控除|算入)(?:する|します|され(?:る|ます)|を受ける|予定)"
    "|非課税(?:と|に|で)|免除され(?:る|ます)|対象(?:です|である|と[なす]|にな)"
    "|認められ(?:る|ます)|(?:適用|利用|活用)(?:を|の)?[ごお]?(?:提案|検討|勧め|すすめ|推奨)|(?:適用|利用|活用)して(?:は|み|ください)"
)
_AMOUNT = compiled(r"\d[万億]?[円%％]")
_YEAR = compiled(f"{TYPED_YEAR} ?[年./]")
_KNOWS = compiled(
    "終了|廃止|期限切れ|失効|期限[^、。]{0,6}(?:過ぎ|経過|到来)|でき(?:ない|ません|ず|なく)|使え(?:ない|ません)|適用(?:は|が)?(?:ない|なし|されない|されません)"
    "|対象外|ていた|ていました|でした|受けた|延長|旧|改正前"
)


class LapseJudge:
    def __init__(self, draft: Draft, dating: Dating, day: date) -> None:
        self._draft, self._dating, self._day = draft, dating, day

    def claims(self, sentence: CitingSentence) -> Iterator[Claim]:
        for citation in () if self._draft.ruling_years else sentence.citations:
            found = citation.held
            if not isinstance(found, FoundStatute) or not found.provision or citation.is_inferred:
                continue
            words = self._words_around(sentence, citation.start)
            if (
                not (_RELIES.search(words) or self._is_offered_in_a_table(sentence, words))
                or "施行規則" in found.cite
                or _KNOWS.search(words)
                or not (last := last_day_of(cited_by(found)))
            ):
                continue
            choice = self._dating.choice_for(sentence, citation.start)
            when = choice.period or self._day
            # A text that looks past the day of the check may count on an extension, which is worth saying too.
            if choice.is_ruling or not has_ended(last.trigger, when) or era_date(last.day) in words:
                continue
            label = choice.period.label if choice.period else f"{era_date(self._day)}現在"
            term = f"{era_date(last.day)}までのもの" if last.trigger.is_event else last.trigger.label
            message = f"{found.cite}の適用は{term}に限られ、{label}には及びません"
            if last.day >= self._day:
                message += "（今後延長されない場合）"
            start, end = sentence.start + citation.start, sentence.start + citation.end
            finding = Finding(
                FindingKind.LAPSED,
                message,
                start,
                end,
                last.words,
                wholly(last.words, Mark.MATCH),
                "",
                last.day.isoformat(),
            )
            verdict = ClaimVerdict.CONTRADICTED
            yield Claim(
                "",
                start,
                end,
                ClaimKind.DATE,
                verdict,
                found.cite,
                last.words,
                "",
                finding,
                citation,
                choice.period,
            )

    def _is_offered_in_a_table(self, sentence: CitingSentence, row: str) -> bool:
        """A row of a 早見表 has no verb. One that gives an amount and no date offers it as it stands."""
        context = self._draft.context_at(sentence.start)
        is_a_row = bool(context and context.cell and len(row) <= _LONGEST_SENTENCE)
        return is_a_row and bool(_AMOUNT.search(row)) and not _YEAR.search(row)

    def _words_around(self, sentence: CitingSentence, position: int) -> str:
        """Those of its row, of the section that it heads, or of the sentence whose 根拠 or note it is."""
        draft, own = self._draft, sentence.around(position)
        if not (context := draft.context_at(sentence.start)):
            return own
        document, block = draft.document, context.block
        if context.cell:
            return " ".join(map(draft.words_of, draft.row_of(context)))
        if block.kind is BlockKind.HEADING:
            below = draft.text[sentence.end : sentence.end + _LONGEST_SECTION]
            ends = (each.start() for each in re.finditer("\n", below))
            headings = ((at, draft.context_at(sentence.end + at + 1)) for at in (-1, *ends))
            end = next((at for at, each in headings if not each or each.heading is not block), len(below))
            return own + below[: max(end, 0)]
        if block in document.notes:
            mark = document.notes.mark_of(block)
            marked = document.shown[max(0, mark - _LONGEST_SENTENCE) : mark].rstrip("。")
            return re.split("[。\n]", marked)[-1] + own
        if len(sentence.own_words) >= 12:
            return own
        start = max(draft.span_of(block.place)[0], sentence.start - _LONGEST_SENTENCE)
        return draft.text[start : sentence.start] + own
