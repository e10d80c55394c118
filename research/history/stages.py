"""The stages in which the acts that amended a law come into force, as the 附則 of one of its texts give them."""

from collections.abc import Iterator
from functools import partial

from legal.history.commencement import YEARS_TO_COMMENCE, ActStages
from research.history.calendars import Calendars
from research.history.texts import acts_of, held_edition
from research.laws import familiar_laws
from research.mirror import today
from store.caches import Cache
from store.editions import Edition
from store.prepared import encoded_stages, prepared_stages
from store.reader import Reader

_stages = Cache[dict[int, ActStages]](1000)


class StageReader:
    """Takes what the crawl has prepared, and reads any other 附則 once."""

    def __init__(self, edition: Edition) -> None:
        self._edition, self._calendars = edition, Calendars(edition)
        reader, revision = edition.reader, edition.revision.id
        self._known = _stages.get(reader, revision, partial(prepared_stages, reader, revision))

    def of_supplement(self, index: int) -> ActStages:
        if index not in self._known:
            calendar = self._calendars.of_supplement(index)
            self._known[index] = calendar.stages_after(self._edition.revision.day, self._edition.title)
        return self._known[index]


def stage_rows(reader: Reader) -> Iterator[tuple[int, str]]:
    """The derivation of `act_stages`. These laws are amended often, and are the ones most read."""
    for law in familiar_laws(reader):
        if edition := held_edition(reader, law, today()):
            stages, first_year = StageReader(edition), edition.timeline.held[0].day.year - YEARS_TO_COMMENCE
            recent = {
                index: stages.of_supplement(index)
                for index, act in enumerate(acts_of(edition), start=1)
                if (act.year or 0) >= first_year
            }
            yield edition.revision.id, encoded_stages(recent)
