"""The user's files that a command reads: named, in folders, or on standard input."""

import glob
import os
import sys
from dataclasses import dataclass, field
from pathlib import Path

from cli.terminal import UsageError
from formats.files import DOCUMENT_SUFFIXES, is_text_encoding
from formats.limits import MAX_FILE_BYTES

STDIN = "-"
_IGNORED_PREFIXES = (".", "~$")  # hidden files, and the locks of open Office files


@dataclass
class FileList:
    paths: list[str] = field(default_factory=list)
    failed_folders: dict[str, str] = field(default_factory=dict)  # each with why it gave no file
    skipped: int = 0  # files in folders that are no documents
    is_one_file: bool = False


def listing_of(arguments: list[str]) -> FileList:
    listing = FileList()
    for argument in arguments:
        for path in _expanded(argument):
            if path != STDIN and os.path.isdir(path):  # noqa: PTH112  # Path.is_dir can raise
                _add_folder(listing, path)
            else:
                listing.paths.append(path)
    listing.paths = list(dict.fromkeys(listing.paths))
    listing.is_one_file = len(arguments) == 1 and listing.paths == arguments
    return listing


def _expanded(argument: str) -> list[str]:
    """Expands *.docx, which Windows shells do not."""
    if os.path.lexists(argument) or not set(argument) & set("*?"):
        return [argument]
    return sorted(glob.glob(argument)) or [argument]  # noqa: PTH207


def _add_folder(listing: FileList, top: str) -> None:
    def cannot_list(error: OSError) -> None:
        listing.failed_folders[str(error.filename)] = f"cannot read {error.filename}: {error.strerror}"

    count = len(listing.paths)
    for folder, folders, names in os.walk(top, onerror=cannot_list):
        folders[:] = sorted(name for name in folders if not name.startswith(_IGNORED_PREFIXES))
        for path in (Path(folder, name) for name in sorted(names) if not name.startswith(_IGNORED_PREFIXES)):
            # Opening a named pipe would wait for ever.
            if path.suffix.lower() in DOCUMENT_SUFFIXES and not (os.path.exists(path) and path.is_fifo()):  # noqa: PTH110
                listing.paths.append(str(path))
            else:
                listing.skipped += 1
    if len(listing.paths) == count:
        listing.failed_folders.setdefault(top, f"{top} holds no .docx, .pdf, .xlsx, .txt or other document")


def name_of(path: str) -> str:
    return "<stdin>" if path == STDIN else path


def bytes_of(path: str) -> bytes:
    """One byte more than the limit is enough to refuse it."""
    if path == STDIN:
        return sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    with Path(path).open("rb") as file:
        return file.read(MAX_FILE_BYTES + 1)


def require_text_encoding(name: str) -> None:
    if not is_text_encoding(name):
        raise UsageError(f"no such text encoding: {name}")
