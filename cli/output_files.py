"""The files that `houki check` writes. None replaces a document, and none is left half-written."""

import os
from contextlib import suppress
from itertools import combinations
from pathlib import Path
from shutil import copymode
from uuid import uuid4
from zipfile import is_zipfile

from cli.terminal import CommandError, UsageError
from formats.files import DOCUMENT_SUFFIXES, HTML_SUFFIXES
from formats.office.editing import is_ours


def is_same_file(one: Path | str, other: Path | str) -> bool:
    """Through a link or a hard link too, and whether or not it exists yet."""
    with suppress(OSError):
        return Path(one).samefile(other)
    return os.path.realpath(one) == os.path.realpath(other)


def kept_apart(outputs: dict[str, Path], paths: list[str], arguments: list[str]) -> list[str]:
    """The `paths` to check, without what the last run wrote. `outputs` is by option."""
    for (option, path), (other, its_path) in combinations(outputs.items(), 2):
        if is_same_file(path, its_path):
            raise UsageError(f"{option} and {other} name the same file, {path}")
    for option, path in outputs.items():
        copies = [each for each in paths if is_same_file(each, path)]
        if option == "--html":
            is_a_document = _is_a_page(path, copies, arguments)
        else:
            is_named = any(is_same_file(each, path) for each in arguments)
            is_a_document = is_named or ((bool(copies) or is_zipfile(path)) and not is_ours(_content(path)))
        if is_a_document or copies == paths != []:
            example = "report.html" if option == "--html" else f"checked{path.suffix}"
            raise UsageError(f"{option} would overwrite {path}; name a new file, such as {example}")
        paths = [each for each in paths if each not in copies]
    return paths


def _is_a_page(report: Path, copies: list[str], arguments: list[str]) -> bool:
    if report.suffix.lower() not in HTML_SUFFIXES:
        return bool(copies) or report.suffix.lower() in DOCUMENT_SUFFIXES  # as in --html a.docx b.docx
    is_among_pages = copies or any(each.lower().endswith(HTML_SUFFIXES) for each in arguments)
    content = _content(report) if is_among_pages else b""
    return bool(content) and "<title>引用チェック".encode() not in content


def _content(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        return b""


def write_whole(path: Path, content: bytes) -> None:
    target = Path(os.path.realpath(path))
    draft = target.parent / f".houki-{uuid4().hex}"
    try:
        if path.exists() and not path.is_file():  # /dev/stdout, which must not be replaced
            path.write_bytes(content)
            return
        draft.write_bytes(content)
        if target.exists():
            copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise CommandError(f"cannot write {path}: {error.strerror}") from None
    finally:
        with suppress(OSError):
            draft.unlink()
