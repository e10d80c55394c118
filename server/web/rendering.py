"""The pages' templates and static files, together with those of `render`."""

from functools import cache
from hashlib import sha256

from render.html import environment_of, static_files_of
from render.links import page_url


@cache
def static_files() -> dict[str, bytes]:
    return static_files_of("render") | static_files_of("server.web")


@cache
def _static_url(name: str) -> str:
    """The URL holds the file's hash, so that a browser may cache it for ever."""
    return page_url(f"/static/{name}", v=sha256(static_files()[name]).hexdigest()[:10])


def compile_templates(prefixes: tuple[str, ...]) -> None:
    environment = environment_of("server.web")
    for name in environment.list_templates(filter_func=lambda name: name.startswith(prefixes)):
        environment.get_template(name)


def render(template: str, **values: object) -> str:
    return environment_of("server.web").get_template(template).render(values, static=_static_url)
