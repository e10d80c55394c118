"""国税庁 as the demo serves it: one amendment to the kite tax's circular, with its 新旧対照表."""

from cli.demo.pdf_drawing import comparison_pdf

_FOLDER = "/law/tsutatsu/kihon/tako"
_TITLE = "架空凧税法基本通達の一部改正について（法令解釈通達）"
_CHANGES = [
    (
        "1-1-1　糸が切れて飛び去った凧<u>は、揚げた凧に含める。</u>",
        "1-1-1　糸が切れて飛び去った凧<u>は、揚げた凧に含めない。</u>",
    ),
    ("<u>1-1-2　電飾を付けた凧も、凧に該当する。</u>", "（新設）"),
]


def nta_pages() -> dict[str, bytes]:
    return {
        "/law/tsutatsu/menu.htm": _page(
            "法令解釈通達",
            f'<a href="{_FOLDER}/01.htm">架空凧税法</a> <a href="{_FOLDER}/kaisei/kaisei_a.htm">一部改正通達</a>',
        ),
        f"{_FOLDER}/kaisei/kaisei_a.htm": _page(
            "一部改正通達", f'<a href="240401/index.htm">{_TITLE}</a>（令和6年4月1日）'
        ),
        f"{_FOLDER}/kaisei/240401/index.htm": _page(
            _TITLE,
            "課消9-99",
            "令和6年4月1日",
            "架空凧税法基本通達の一部を、別紙のとおり改正する。この文書は架空のものである。",
            '<a href="pdf/01.pdf">別紙　新旧対照表（PDF/2KB）</a>',
        ),
        f"{_FOLDER}/kaisei/240401/pdf/01.pdf": comparison_pdf(_CHANGES, "新旧対照表"),
    }


def _page(heading: str, *paragraphs: str) -> bytes:
    body = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    return f'<meta charset="utf-8"><div id="bodyArea"><h1>{heading}</h1>{body}</div>'.encode()
