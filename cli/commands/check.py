from argparse import ArgumentParser, Namespace
from pathlib import Path

from rich.console import Console
from rich.text import Text

from cli.asking import asking
from cli.input_files import FileList, bytes_of, listing_of, name_of, require_text_encoding
from cli.output_files import kept_apart, write_whole
from cli.parser import add_when, day
from cli.terminal import CommandError, UsageError, log, printable, say, say_json
from formats.errors import UnreadableFile
from formats.files import FileReader
from legal.history.timeline import HISTORY_STARTS
from legal.text.periods import Period
from render.check_cards import cards_of
from render.check_comments import COMMENTABLE, commented_copy, comments_on, suffix_of
from render.check_text import ReportLine, citation_lines, closing_lines, opening_lines
from render.checks import CheckedFile, CheckResults, Severity, UnreadFile
from research.checking.check import check
from research.checking.models import Status
from research.mirror import Mirror, today

_UNOPENABLE = "unopenable"


def add_options(command: ArgumentParser) -> None:
    add = command.add_argument
    add("paths", nargs="+", metavar="PATH", help="a file, or a folder of them; - reads standard input")
    add_when(command, "judge by the law of that day (default: the document's own period, or today)")
    add("--since", type=day, metavar="DATE", help="flag each provision that was amended after that day")
    add("--strict", action="store_true", help="exit 1 on a measure that has expired too")
    add("--only-problems", action="store_true", help="leave out the citations that are in order")
    add("--encoding", default="utf-8-sig", help="of text files (default: UTF-8, with or without a BOM)")
    add("--html", type=Path, metavar="FILE", help="also write the report as one HTML file, in Japanese")
    add(
        "--comments",
        type=Path,
        metavar="FILE",
        help="also write a copy of a Word or Excel file, with a comment on each problem",
    )
    add("--appendix", type=Path, metavar="FILE", help="also write the cited provisions as a Word file (別紙)")
    add("--json", action="store_true", help="print check_text's result, with where each citation is")


def run(args: Namespace) -> int:
    _validate(args)
    listing = listing_of(args.paths)
    named = {"--html": args.html, "--comments": args.comments, "--appendix": args.appendix}
    outputs = {option: path for option, path in named.items() if path}
    listing.paths = kept_apart(outputs, listing.paths, args.paths)
    if args.comments and len(listing.paths) > 1:
        raise UsageError(f"--comments writes a copy of one file, and {len(listing.paths)} were given")
    with asking(args.db_path) as mirror:
        results, originals = _check_all(mirror, listing, args)
        if listing.is_one_file and results.unread:
            raise UsageError(results.unread[0].message)
        if args.comments and results.checked:
            _require_commentable(results.checked[0], args.comments)
        log(*(f"houki: {each.message}" for each in results.unread))
        _print(mirror, results.only_problems() if args.only_problems else results, listing, args)
        if results.checked:
            _write_files(mirror, results, originals, args)
    if not results.checked:
        return UsageError.status
    return int(not results.ok or (args.strict and results.cites_expired))


def _print(mirror: Mirror, results: CheckResults, listing: FileList, args: Namespace) -> None:
    if args.json:
        from render.check_json import file_json, files_json  # pydantic is slow to load

        at = None if isinstance(args.when, Period) else args.when
        if listing.is_one_file:
            say_json(file_json(mirror.location, results.checked[0], at))
        else:
            say_json(files_json(mirror.location, results, at))
    elif results.checked:
        say(*opening_lines(results))
        _print_lines(citation_lines(results))
        say(*closing_lines(results, mirror.location, args.since))


def _print_lines(lines: list[ReportLine]) -> None:
    console = Console(highlight=False, soft_wrap=True)
    if not console.is_terminal:  # rich takes seconds over thousands of lines
        say(*(line.place + line.label + line.words for line in lines))
        return
    for severity, place, label, words in lines:
        colour = "green" if label == Status.FOUND else "red" if severity is Severity.WRONG else "yellow"
        console.print(
            Text.assemble(printable(place), (label, colour), (printable(words), "" if label else "dim"))
        )


def _write_files(mirror: Mirror, results: CheckResults, originals: list[bytes], args: Namespace) -> None:
    """Jinja and python-docx are slow to load, so each is imported only if it is needed."""
    if args.html:
        from render.check_html import report_of, saved

        html = saved(report_of(mirror, results, args.since))
        write_whole(args.html, html.encode(errors="replace"))  # a file's name need not be Unicode
    if args.comments:
        document = results.checked[0]
        comments = comments_on(document, cards_of(mirror, [document], args.since))
        try:
            write_whole(args.comments, commented_copy(originals[0], document, comments))
        except UnreadableFile as error:
            raise CommandError(f"cannot write {args.comments}: {document.name} {error.english}") from None
        log(f"houki: wrote {args.comments}; passages commented on: {len(comments):,}")
    if args.appendix:
        from render.check_appendix import appendix_of

        write_whole(args.appendix, appendix_of(mirror, results.checked))
        log(f"houki: wrote {args.appendix}")


def _validate(args: Namespace) -> None:
    last = args.when.last if isinstance(args.when, Period) else args.when or today()
    if last < HISTORY_STARTS:
        option = "--for must end on" if isinstance(args.when, Period) else "--at must be"
        raise UsageError(f"{option} {HISTORY_STARTS} or later: e-Gov has no earlier texts")
    if args.since and args.since > last:
        raise UsageError(
            "--since is later than the day of the check; for coming amendments, add a later --at"
        )
    require_text_encoding(args.encoding)
    if args.appendix and args.appendix.suffix.lower() != ".docx":
        raise UsageError("--appendix writes a Word file; name one that ends in .docx")


def _require_commentable(document: CheckedFile, copy: Path) -> None:
    if document.file.format not in COMMENTABLE:
        raise UsageError(
            f"--comments needs a .docx or .xlsx file, and {document.name} is neither; --html reports on any file"
        )
    if copy.suffix.lower() != (suffix := suffix_of(document)):
        raise UsageError(f"--comments writes a copy of {document.name}; name a file that ends in {suffix}")


def _check_all(mirror: Mirror, listing: FileList, args: Namespace) -> tuple[CheckResults, list[bytes]]:
    """With `--comments`, also the bytes that were read, since the file may change meanwhile."""
    closed = [UnreadFile(folder, _UNOPENABLE, why) for folder, why in listing.failed_folders.items()]
    results, originals = CheckResults([], closed, listing.skipped), []
    with FileReader() as reader:
        for path in listing.paths:
            name = name_of(path)
            try:
                data = bytes_of(path)
                file = reader.read(name, data, args.encoding)
            except OSError as error:
                results.unread.append(UnreadFile(name, _UNOPENABLE, f"cannot read {name}: {error.strerror}"))
            except UnreadableFile as error:
                results.unread.append(UnreadFile.of(name, error))
            else:
                report = check(mirror, file, args.when or today(), args.since)
                results.checked.append(CheckedFile(name, file, report))
                originals += [data] if args.comments else []
    return results, originals
