"""The readers' earlier names, until each has moved to `DocumentBuilder`."""

from formats.builder import DocumentBuilder
from legal.cleaning import CELL_BREAK
from legal.layout.places import Place
from legal.layout.user_document import Format
from legal.layout.user_document import UserDocument as FileText

__all__ = ["FileText", "Format", "Stretches"]


class Stretches(DocumentBuilder):
    def add(self, text: str, place: Place, ending: str = CELL_BREAK) -> None:  # type: ignore[override]
        self.add_lines(text, place, ending)
