"""What the indexes say about each document, and the ids that follow from it."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from legal.sources import DocType
from store.documents import HeldDocument


@dataclass
class Listing:
    doc_type: DocType
    path: str
    folder: str  # the id that it gets if no other document has a claim to it
    spelled_out: str  # the id that it gets otherwise, from its whole path
    taxonomies: list[str]
    title: str = ""
    issued_on: str | None = None
    facts: dict[str, str] = field(default_factory=dict)  # more that only the index tells
    listed_for: list[str] = field(default_factory=list)  # the keys of the 通達 that it amends
    claims_folder: bool = True
    has_sub_pages: bool = False
    reads_pdfs: bool = True
    abolition: str | None = None
    abolished_on: str | None = None
    volume: int | None = None
    part_of: str | None = None

    @property
    def key(self) -> tuple[DocType, str]:
        return self.doc_type, self.path

    @property
    def is_pdf(self) -> bool:
        return is_pdf(self.path)

    def merge(self, other: "Listing") -> None:
        """`other` is the same document in another index."""
        self.taxonomies = list(dict.fromkeys(self.taxonomies + other.taxonomies))
        self.listed_for = list(dict.fromkeys(self.listed_for + other.listed_for))
        self.claims_folder |= other.claims_folder
        self.facts = other.facts | self.facts
        self.title = self.title or other.title
        self.issued_on = self.issued_on or other.issued_on
        if not self.abolition:
            self.abolition, self.abolished_on = other.abolition, other.abolished_on


def is_pdf(path: str) -> bool:
    return path.lower().endswith(".pdf")


def is_html(path: str) -> bool:
    return path.lower().endswith((".htm", ".html"))


def folder_of(path: str) -> str:
    return path.rpartition("/")[0] + "/"


def slug(text: str, allowed: str = "") -> str:
    return re.sub(f"[^a-z0-9{allowed}]+", "-", text.lower()).strip("-")


def id_from_path(path: str, root: str) -> str:
    """`hojin/890301/index.htm` under the root is `hojin/890301/index`."""
    return slug(path.removeprefix(root).rpartition(".")[0], "/_").strip("/")


class Ids:
    """One that was given stays; a folder name that two new documents claim goes to neither."""

    def __init__(self, held: Iterable[HeldDocument]) -> None:
        self._given = {(each.doc_type, each.path): each.doc_id for each in held}
        self._taken = {(doc_type, doc_id) for (doc_type, _), doc_id in self._given.items()}

    def __getitem__(self, listing: Listing) -> str:
        return self._given[listing.key]

    def assign(self, listings: Iterable[Listing]) -> None:
        listed = sorted(listings, key=lambda listing: listing.path)
        claims = Counter((listing.doc_type, listing.folder) for listing in listed if listing.claims_folder)
        for listing in listed:
            if listing.key in self._given:
                continue
            hashed = f"{listing.spelled_out}-{hashlib.sha256(listing.path.encode()).hexdigest()[:6]}"
            choices = [listing.spelled_out, hashed]
            if listing.claims_folder and claims[listing.doc_type, listing.folder] == 1:
                choices.insert(0, listing.folder)
            doc_id = next(choice for choice in choices if (listing.doc_type, choice) not in self._taken)
            self._given[listing.key] = doc_id
            self._taken.add((listing.doc_type, doc_id))
