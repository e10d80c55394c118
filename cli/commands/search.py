from argparse import Namespace

from cli.asking import asking
from cli.terminal import say, say_json
from legal.layout.spans import MarkedText
from research.searching.search import SearchResults, search
from server.mcp.tools.search import answer_of


def run(args: Namespace) -> int:
    with asking(args.db_path) as mirror:
        results = search(
            mirror,
            " ".join(args.query),
            terms=args.terms,
            kinds=[kind for listed in args.kinds for kind in listed.split(",")],
            law=args.law,
            day=args.at,
            limit=args.limit,
        )
    if args.json:
        say_json(answer_of(results, 0, args.limit).model_dump(exclude_none=True))
    else:
        _print(results)
    return 0


def _print(results: SearchResults) -> None:
    if results.provisions:
        say("Provisions")
    for provision in results.provisions:
        say(f"  {provision.cite} {provision.caption}".rstrip(), _marked(provision.row or provision.snippet))
        if provision.caution:
            say(f"      ! {provision.caution}")
    if results.provisions and results.guidance:
        say("")
    if results.guidance:
        say("Guidance")
    for hit in results.guidance:
        label = hit.document.doc_type.source.label
        state = " (withdrawn)" if hit.is_withdrawn else ""
        say(f"  [{label}] {hit.title}{state}", f"      {hit.cite}", _marked(hit.snippet))
    if results.length and (results.notes or results.notices):
        say("")
    say(*results.notes, *(f"! {notice.kind}: {notice.message}" for notice in results.notices))


def _marked(snippet: MarkedText) -> str:
    return "      " + "".join(f"【{text}】" if spans else text for text, spans in snippet.pieces())
