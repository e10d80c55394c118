"""国税庁 and 審判所 as the demo serves them: an amendment with its 新旧対照表, a Q&A and a ruling."""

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


def guidance_pages() -> dict[str, bytes]:
    return _amendment() | _question() | _ruling()


def _question() -> dict[str, bytes]:
    title = "二十五枚を連ねた連凧の枚数"
    return {
        "/law/shitsugi/01.htm": _page("質疑応答事例", '<a href="tako/01.htm">架空凧税</a>'),
        "/law/shitsugi/tako/01.htm": _page("架空凧税", f'<a href="01/01.htm">{title}</a>'),
        "/law/shitsugi/tako/01/01.htm": _page(
            title,
            "【照会要旨】",
            "25枚を連ねた連凧を揚げました。凧税は何枚分を納めますか。この事例は架空のものです。",
            "【回答要旨】",
            "連凧は10枚までごとに1枚として計算しますから、3枚分です。",
            "【関係法令通達】",
            "架空凧税法第3条第2項、架空凧税法施行令第2条",
        ),
    }


def _ruling() -> dict[str, bytes]:
    return {
        "/service/JP/index.html": _page("公表裁決事例", '<a href="idx/999.html">架空の裁決事例集</a>'),
        "/service/JP/idx/999.html": _page(
            "架空の裁決事例集",
            '<a href="../999/01/index.html">裁決事例</a>',
            "体育館で揚げた凧には凧税が課されないとした架空の事例（凧税の決定処分・全部取消し）",
            "令和7年1月15日裁決",
        ),
        "/service/JP/999/01/index.html": _page(
            "（令和7年1月15日裁決）",
            "1　事実",
            "審査請求人（以下「請求人」という。）は、体育館で凧を揚げた。",
            "2　当審判所の判断",
            "体育館で揚げた凧は、架空凧税法第3条第1項が除く屋内で揚げるものに当たる。",
        ),
    }


def _amendment() -> dict[str, bytes]:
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
    frame = '<meta charset="utf-8"><div id="main"><div id="bodyArea">'  # each site looks for its own
    return f"{frame}<h1>{heading}</h1>{body}</div></div>".encode()
