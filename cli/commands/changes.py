import sys
from argparse import ArgumentParser, Namespace

from cli.asking import asking, describe
from cli.input_files import bytes_of, require_text_encoding
from cli.parser import day
from cli.terminal import CommandError, UsageError, log, say, say_json
from formats.errors import UnreadableFile
from formats.files import FileReader
from legal.layout.unread import unread_notes
from legal.layout.user_document import UserDocument
from render.changes import atom_feed, changes_answer, terminal_lines
from research.history.changes.listing import Watch, list_changes, list_reform, window_of
from research.history.changes.models import EventKind
from research.mirror import Mirror


def add_options(command: ArgumentParser) -> None:
    add = command.add_argument
    add("--since", type=day, metavar="DATE", help="the first day (default: 30 days ago)")
    add("--until", type=day, metavar="DATE", help="the last day, which may be in the future (default: today)")
    add("--act", metavar="NAME", help="one reform, by law and article: 令和7年度改正 or 令和7年法律第13号")
    add(
        "--watch",
        metavar="CITE",
        action="extend",
        nargs="+",
        default=[],
        help="a law, a provision or a 通達; repeatable",
    )
    add(
        "--watch-file",
        metavar="PATH",
        action="append",
        default=[],
        help="watch what this document cites; - reads standard input",
    )
    add("--encoding", default="utf-8-sig", help="of a plain-text watch file (default: UTF-8)")
    add(
        "--kind",
        choices=[kind.value for kind in EventKind],
        action="append",
        default=[],
        help="only this kind; repeatable",
    )
    output = command.add_mutually_exclusive_group().add_argument
    output("--json", action="store_true", help="print the result of the tool `list_changes`, uncut")
    output("--atom", action="store_true", help="print an Atom feed")


def run(args: Namespace) -> int:
    """1 if a --watch, or a part of a watch file, could not be read: the list is then incomplete."""
    require_text_encoding(args.encoding)
    documents = [_read(name, args.encoding) for name in args.watch_file]
    with asking(args.db_path) as mirror:
        watch = _watch(mirror, args, documents) if args.watch or args.watch_file else None
        kinds = [EventKind(kind) for kind in args.kind]
        if args.act is None:
            result = list_changes(mirror, window_of(args.since, args.until), watch, kinds, as_news=args.atom)
        else:
            result = list_reform(mirror, args.act, watch, kinds, since=args.since, until=args.until)
    if args.json:
        say_json(changes_answer(mirror.location, result).as_dict())
    elif args.atom:
        sys.stdout.write(atom_feed(result))
    else:
        say(*terminal_lines(mirror.location, result))
    is_incomplete = any(each.refusal for each in result.unwatched) or any(
        part.may_hide_text for each in documents for part in each.unread
    )
    return int(is_incomplete)


def _read(name: str, encoding: str) -> UserDocument:
    try:
        with FileReader() as reader:
            document = reader.read(name, bytes_of(name), encoding)
    except OSError as error:
        raise UsageError(f"cannot read {name}: {error.strerror}") from None
    except UnreadableFile as unreadable:
        raise UsageError(f"cannot read {name}: {unreadable.english}") from None
    log(*(f"houki: {name}: {note.english}" for note in unread_notes(document.unread)))
    return document


def _watch(mirror: Mirror, args: Namespace, documents: list[UserDocument]) -> Watch:
    watch = Watch().add_cites(mirror, args.watch)
    for name, document in zip(args.watch_file, documents, strict=True):
        own = Watch().add_document(mirror, document.text)
        if not own.found and not own.unwatched:
            raise CommandError(f"{name} cites nothing, so there is nothing to watch")
        watch.found |= own.found
        watch.unwatched += own.unwatched
    for each in watch.unwatched:
        log(
            f"houki: not watching {each.written}: {describe(mirror.location, each.refusal) if each.refusal else each.reason}"
        )
    if not watch.found:
        raise CommandError("nothing could be watched")
    return watch
