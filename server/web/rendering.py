"""The templates and the static files, both read from the package."""

from functools import cache
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from legal.history.named_days import ONE_DAY
from legal.layout.table_rows import column_titles
from legal.sources import HOSTS
from server.web.links import address, anchor
from server.web.marks import marked
from server.web.wording import NOTICE_LABELS, dated, named, said


@cache
def static_files() -> dict[str, bytes]:
    return {each.name: each.read_bytes() for each in (files("server.web") / "static").iterdir()}


@cache
def static_address(name: str) -> str:
    """It changes with the file, so a browser may keep that for ever."""
    return address(f"/static/{name}", v=sha256(static_files()[name]).hexdigest()[:10])


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("server.web"),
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
        "grouped": "{:,}".format,
    }
    environment.globals.update(
        address=address,
        anchor=anchor,
        column_titles=column_titles,
        static=static_address,
        HOSTS=HOSTS,
        NOTICE_LABELS=NOTICE_LABELS,
        ONE_DAY=ONE_DAY,
    )
    return environment


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)
