"""The parts of a Word or Excel file, and how they name each other."""

import posixpath
from collections.abc import Iterator
from io import BytesIO
from typing import NamedTuple
from zipfile import ZipFile

from lxml import etree

from formats.errors import Cause, UnreadableFile
from formats.limits import MAX_UNPACKED_BYTES
from legal.law_tree import Element


class Link(NamedTuple):
    id: str
    path: str


class Package:
    def __init__(self, data: bytes) -> None:
        self._zip = ZipFile(BytesIO(data))
        members = self._zip.infolist()
        if any(member.flag_bits & 1 for member in members):
            raise UnreadableFile(Cause.ENCRYPTED)
        # zipfile never gives more than a member declares, so the declared sizes can be trusted.
        if sum(each.file_size for each in members if "/media/" not in each.filename) > MAX_UNPACKED_BYTES:
            raise UnreadableFile(Cause.UNPACKS_TOO_LARGE)
        self._paths = {member.filename for member in members}

    def __contains__(self, path: str) -> bool:
        return path in self._paths

    def xml(self, path: str) -> Element:
        if self._zip.getinfo(path).file_size > MAX_UNPACKED_BYTES:
            raise UnreadableFile(Cause.UNPACKS_TOO_LARGE)
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        root = etree.fromstring(self._zip.read(path), parser)
        if root.getroottree().docinfo.doctype:  # its entities would be text that we pass over
            raise UnreadableFile(Cause.BROKEN, "its XML has a DTD, which Office never writes")
        return root

    def links(self, path: str, *kinds: str) -> Iterator[Link]:
        """From the part at `path`; "" is the package itself. Kinds are footnotes, header, drawing …"""
        folder, name = posixpath.split(path)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        if listing not in self:
            return
        for link in self.xml(listing):
            kind = link.get("Type", "").rpartition("/")[2]
            if kind in kinds and link.get("TargetMode") != "External":
                target = posixpath.normpath(posixpath.join("/", folder, link.get("Target", "")))
                yield Link(link.get("Id", ""), target.lstrip("/"))

    def main_path(self) -> str:
        linked = (link.path for link in self.links("", "officeDocument"))
        return next(linked, "word/document.xml")


def name_of(element: Element) -> str:
    """Without its namespace, which differs between the strict and the usual form of these files."""
    return str(element.tag).rpartition("}")[2]


def attribute(element: Element | None, name: str = "val") -> str:
    if element is None:
        return ""
    return next((value for key, value in element.items() if key.rpartition("}")[2] == name), "")
