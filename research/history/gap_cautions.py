"""The caution on a text that stands in for a day in a gap, when the next held text reads otherwise."""

from dataclasses import replace
from datetime import date

from legal.text.messages import worded
from research.history.differences import CitedPart, is_changed_by
from research.history.steps import Step, step_across
from research.history.transitional import Amendment, amendments_in_gap
from research.provenance import Provenance


def gap_caution(cited: CitedPart) -> str:
    """Set if the text is only the last held before the edition's day, and the next one held reads otherwise."""
    step = step_across(cited.edition)
    if not step or not (gap := step.gap) or not _may_differ(cited, step):
        return ""
    day, held_on = cited.edition.day, cited.edition.revision.day
    shown = _shown_in_gap(cited, step)
    if superseding := superseded_by(cited):
        return worded(
            "これは {} の版の文言で、{} の文言ではありません。{}（{}: {}）",
            held_on,
            day,
            superseding.evidence,
            gap.period,
            gap.reason,
        )
    change = shown[-1].evidence if shown else "いつ変わったかは分かりません"
    return worded(
        "{} にこの文言だったかは確認できません。{} の版では文言が違い、{}（{}: {}）",
        day,
        step.day,
        change,
        gap.period,
        gap.reason,
    )


def superseded_by(cited: CitedPart) -> Amendment | None:
    """The last act that the 附則 show to have changed the words by the edition's day, though we lack its text."""
    step = step_across(cited.edition)
    shown = _shown_in_gap(cited, step) if step and _may_differ(cited, step) else []
    return next((each for each in shown if (each.enforced_on or date.max) <= cited.edition.day), None)


def _may_differ(cited: CitedPart, step: Step) -> bool:
    if cited.provision and ":" in cited.provision.num:
        return step.rewords(cited.provision)
    return is_changed_by(cited, step)


def _shown_in_gap(cited: CitedPart, step: Step) -> list[Amendment]:
    return amendments_in_gap(step, cited.provision, cited.position.paragraph) if cited.provision else []


def cautioned(provenance: Provenance, cited: CitedPart) -> Provenance:
    caution = gap_caution(cited)
    return replace(provenance, warnings=[caution, *provenance.warnings]) if caution else provenance
