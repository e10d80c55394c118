"""What the indexes say about each document, and the ids that follow from it."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from store.documents import HeldDocument


@dataclass
class Listing:
    path: str
    folder: str  # the id that it gets if no other document has a claim to it
    spelled_out: str  # the id that it gets otherwise, from its whole path
    taxonomies: list[str]
    title: str = ""
    issued_on: str | None = None
    facts: dict[str, str] = field(default_factory=dict)  # more that only the index tells
    claims_folder: bool = True

    @property
    def is_pdf(self) -> bool:
        return is_pdf(self.path)

    def merge(self, other: "Listing") -> None:
        """`other` is the same document in another index."""
        self.taxonomies = list(dict.fromkeys(self.taxonomies + other.taxonomies))
        self.claims_folder |= other.claims_folder
        for name, value in other.facts.items():
            self.facts[name] = " ".join(dict.fromkeys([*self.facts.get(name, "").split(), *value.split()]))


def is_pdf(path: str) -> bool:
    return path.lower().endswith(".pdf")


def is_html(path: str) -> bool:
    return path.lower().endswith((".htm", ".html"))


def slug(text: str, allowed: str = "") -> str:
    return re.sub(f"[^a-z0-9{allowed}]+", "-", text.lower()).strip("-")


def assign_ids(listings: Iterable[Listing], held: Iterable[HeldDocument]) -> dict[str, str]:
    """Ids by path. One that was given stays; a folder name that two new documents claim goes to neither."""
    ids = {filed.path: filed.doc_id for filed in held}
    taken = set(ids.values())
    listed = sorted(listings, key=lambda listing: listing.path)
    claims = Counter(listing.folder for listing in listed if listing.claims_folder)
    for listing in listed:
        if listing.path not in ids:
            hashed = f"{listing.spelled_out}-{hashlib.sha256(listing.path.encode()).hexdigest()[:6]}"
            is_sole = listing.claims_folder and claims[listing.folder] == 1
            choices = [*[listing.folder] * is_sole, listing.spelled_out, hashed]
            ids[listing.path] = next(choice for choice in choices if choice not in taken)
            taken.add(ids[listing.path])
    return ids
