"""The template engine, for the saved report and for the pages."""

from functools import cache
from importlib.resources import files

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from formats.files import DOCUMENT_SUFFIXES
from formats.limits import MOST_FILES
from legal.layout.arabic import in_arabic
from legal.layout.tables import column_titles
from legal.sources import HOSTS
from legal.text.dates import ONE_DAY
from render.labels import NOTICE_LABELS, dated, named, said
from render.links import anchor, page_url
from render.marks import marked


@cache
def static_files_of(package: str) -> dict[str, bytes]:
    return {each.name: each.read_bytes() for each in (files(package) / "static").iterdir()}


@cache
def environment_of(*packages: str) -> Environment:
    """A Jinja environment with the templates of `render` and of `packages`."""
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(package) for package in ("render", *packages)]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {
        "marked": marked,
        "dated": dated,
        "said": said,
        "named": named,
        "in_arabic": in_arabic,
        "grouped": "{:,}".format,
    }
    environment.globals.update(
        page_url=page_url,
        anchor=anchor,
        column_titles=column_titles,
        DOCUMENT_SUFFIXES=DOCUMENT_SUFFIXES,
        HOSTS=HOSTS,
        MOST_FILES=MOST_FILES,
        NOTICE_LABELS=NOTICE_LABELS,
        ONE_DAY=ONE_DAY,
    )
    return environment
