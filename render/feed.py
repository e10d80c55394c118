"""A list of changes as an Atom feed (RFC 4287)."""

import re
from collections.abc import Callable
from datetime import date
from uuid import NAMESPACE_URL, uuid5

from lxml import etree

from render.text import plain
from research.history.changes.models import Change, Changes
from research.mirror import today

MEDIA_TYPE = "application/atom+xml"
_ATOM = "http://www.w3.org/2005/Atom"
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_MOST_NAMED = 3


def atom_feed(
    result: Changes, *, own_url: str = "", link: Callable[[Change], str] = lambda change: change.url
) -> str:
    """An entry's id follows from its change alone, and the feed's from what is watched: neither from the dates asked."""
    feed = etree.Element(f"{{{_ATOM}}}feed", {_LANGUAGE: "ja"}, nsmap={None: _ATOM})
    watched = "、".join(result.watched[:_MOST_NAMED]) + ("など" if len(result.watched) > _MOST_NAMED else "")
    _add(feed, "id", _id("feed", *sorted(result.watched)))
    _add(feed, "title", f"{watched or '法令と通達'}の改正・期限")
    cautions = [f"{each.written}は見張れません: {each.reason}" for each in result.unwatched]
    if cautions := [*cautions, *(gap.reason for gap in result.gaps), *result.notes]:
        _add(feed, "subtitle", "\n".join(cautions))
    _add(feed, "updated", _instant(max((each.learned_on for each in result.changes), default=today())))
    _add(_add(feed, "author"), "name", "houki-mirror")
    if own_url:
        _add(feed, "link", rel="self", href=own_url)
    for change in result.changes:
        _add_entry(feed, change, link(change))
    etree.indent(feed)
    return etree.tostring(feed, encoding="utf-8", xml_declaration=True).decode() + "\n"


def _add_entry(feed: etree._Element, change: Change, url: str) -> None:
    entry = _add(feed, "entry")
    day = "施行日未定" if change.is_undated else change.day
    # The kind is in the id, so that a reader who saw an amendment announced also sees it come into force.
    _add(entry, "id", _id(change.kind, change.key))
    _add(entry, "title", f"［{change.kind.label} {day}］{change.title}")
    _add(entry, "updated", _instant(change.learned_on))
    _add(entry, "link", href=url)
    _add(entry, "category", term=change.kind, label=change.kind.label)
    _add(entry, "summary", "\n".join(filter(None, [f"{change.cite}: {change.summary}", plain(change.diff)])))


def _add(parent: etree._Element, tag: str, text: str = "", **attributes: str) -> etree._Element:
    cleaned = {name: _NOT_XML.sub("", value) for name, value in attributes.items()}
    element = etree.SubElement(parent, f"{{{_ATOM}}}{tag}", cleaned)
    element.text = _NOT_XML.sub("", text) or None
    return element


def _id(*parts: str) -> str:
    return uuid5(NAMESPACE_URL, "houki-mirror:" + "\n".join(parts)).urn


def _instant(day: date) -> str:
    return f"{day}T00:00:00+09:00"
