"""Which law a name means in everyday text."""

from legal.citations.models import Why
from legal.citations.names import KIND_OF_LAW, Name, Namer, of_laws


class EverydayNamer(Namer):
    def name_at(self, text: str, end: int, law_num: str | None = None, floor: int = 0) -> Name:
        name = super().name_at(text, end, None, floor)
        laws = self.library.numbered(law_num) if law_num else None
        if laws is not None and name.laws and not set(name.laws) & set(laws):
            return Name(name.start, name.written, (*name.laws, *laws), Why.AMBIGUOUS_LAW)
        return super().name_at(text, end, law_num, floor) if law_num else name

    def look_up(self, written: str) -> Name | None:
        if meaning := super().look_up(written):
            return meaning
        laws = self.library.abbreviated(written)
        return of_laws(0, written, laws) if laws else None

    def _may_end_a_title(self, run: str) -> bool:
        return True  # あへん法

    def _unknown(self, text: str, end: int, run: str, floor: int) -> Name:
        name = super()._unknown(text, end, run, floor)
        if name.why is not Why.UNKNOWN_LAW:
            return name
        similar = next((found for cut in range(1, len(run) - 1) if (found := self.look_up(run[cut:]))), None)
        written = name.written
        if (
            similar
            or len(written) < 3
            or KIND_OF_LAW.fullmatch(written)
            or written.startswith(("施行", "本", "新"))
        ):
            return Name(name.start, written, similar.laws if similar else (), Why.UNCERTAIN_NAME)
        return name
