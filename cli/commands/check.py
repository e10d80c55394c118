from argparse import Namespace

from cli.asking import asking
from cli.checking.as_text import print_outcomes
from cli.checking.outcomes import CheckedFile, Outcomes, UnreadFile
from cli.checking.paths import DOCUMENT_SUFFIXES, Listing, bytes_of, listing_of, name_of
from cli.terminal import UsageError, log, say_json
from formats.errors import UnreadableFile
from formats.files import FileReader
from legal.history.timeline import HISTORY_STARTS
from research.checking.check import check
from research.mirror import Mirror, today

_UNOPENABLE = "unopenable"


def run(args: Namespace) -> int:
    _validate(args)
    listing = listing_of(args.paths)
    with asking(args.db_path) as mirror:
        outcomes = _check_all(mirror, listing, args)
        if listing.is_one_file and outcomes.unread:
            raise UsageError(outcomes.unread[0].message)
        log(*(f"houki: {each.message}" for each in outcomes.unread))
        _print(mirror, outcomes.only_problems() if args.only_problems else outcomes, listing, args)
        if args.html and outcomes.checked:
            from cli.checking.as_html import write_report  # loads the pages' layer, which is slow

            write_report(mirror, outcomes, args.html, args.at or today(), args.since)
    if not outcomes.checked:
        return UsageError.status
    return 0 if outcomes.all_found and not (args.strict and outcomes.findings) else 1


def _print(mirror: Mirror, outcomes: Outcomes, listing: Listing, args: Namespace) -> None:
    if args.json:
        from cli.checking.as_json import file_json, files_json  # loads the MCP layer, which is slow

        if listing.is_one_file:
            say_json(file_json(mirror, outcomes.checked[0], args.at))
        else:
            say_json(files_json(mirror, outcomes, args.at))
    elif outcomes.checked:
        print_outcomes(outcomes, mirror.location, args.since)


def _validate(args: Namespace) -> None:
    if args.at and args.at < HISTORY_STARTS:
        raise UsageError(f"--at must be {HISTORY_STARTS} or later: e-Gov has no earlier texts")
    if args.since and args.since > (args.at or today()):
        raise UsageError(
            "--since is later than the day of the check; for coming amendments, add a later --at"
        )
    if args.html and args.html.suffix.lower() in DOCUMENT_SUFFIXES:  # as in --html a.docx b.docx
        raise UsageError(f"--html would overwrite {args.html}; name a new file, such as report.html")
    try:
        "".encode(args.encoding)
    except (LookupError, ValueError):
        raise UsageError(f"no such text encoding: {args.encoding}") from None


def _check_all(mirror: Mirror, listing: Listing, args: Namespace) -> Outcomes:
    closed = [UnreadFile(folder, _UNOPENABLE, why) for folder, why in listing.closed.items()]
    outcomes = Outcomes([], closed, listing.skipped)
    with FileReader() as reader:
        for path in listing.paths:
            name = name_of(path)
            try:
                file = reader.read(name, bytes_of(path), args.encoding)
            except OSError as error:
                outcomes.unread.append(UnreadFile(name, _UNOPENABLE, f"cannot read {name}: {error.strerror}"))
            except UnreadableFile as error:
                outcomes.unread.append(
                    UnreadFile(name, error.cause, f"{name} {error.english}", error.japanese)
                )
            else:
                report = check(mirror, file.text, args.at or today(), args.since)
                outcomes.checked.append(CheckedFile(name, file, report))
    return outcomes
