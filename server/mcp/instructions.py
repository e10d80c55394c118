"""What a model is told about the order in which to use the tools."""

from server.mcp.tool import Profile

_STATUTES = """\
法令
1. 条が分からなければ search_fulltext（本文）か search_law（題名）で探す。略称は resolve_abbreviation で確かめる。
2. get_law で条文を読む。章や附則のまとまりは get_toc で位置を調べて get_law_range で読む。
3. 過去や将来の時点は at を渡す。meta.pending_amendments（未施行の改正）と warnings は利用者に伝える。
4. 条文中の参照は get_article_references で取り出す。回答に書く引用は verify_citations で実在を確かめる。"""

_GUIDANCE = """\
国税庁の文書
1. 概要は nta_search_tax_answer、解釈は nta_search_tsutatsu、事例は nta_search_qa と nta_search_bunshokaitou、\
通達の改正は nta_search_kaisei_tsutatsu、事務の運用は nta_search_jimu_unei で探す。
2. 検索結果の docId や条項番号を、対応する nta_get_* に渡して本文を読む。
3. 通達や事例は納税者と裁判所を拘束しない（legal_status）。根拠の条文も確かめる。"""

_OURS = """\
横断して調べる
1. 条を読んだら trace_article で、委任先の政省令、その条を引用する特例（租税特別措置法など）、通達や事例をたどる。
2. 法令の改正内容は compare_law、通達の改正内容は nta_read_pdf（新旧対照表）で読む。
3. 回答やメモを書き終えたら check_text に渡し、found 以外の引用を直す。
4. 何がいつの時点まで収録されているかは mirror_status で分かる。"""

_ALWAYS = """\
答えはすべてローカルの複製から返します。DOC_NOT_FOUND で detail.state があるものは「調べられなかった」という意味で、\
「存在しない」ではありません。hint のコマンドを利用者に伝えてください。回答には出典の URL と時点を添えてください。"""

INSTRUCTIONS = {
    Profile.ALL: "\n\n".join([_STATUTES, _GUIDANCE, _OURS, _ALWAYS]),
    Profile.RESEARCH: "\n\n".join([_OURS, _ALWAYS]),
    Profile.EGOV: "\n\n".join([_STATUTES, _ALWAYS]),
    Profile.NTA: "\n\n".join([_GUIDANCE, _ALWAYS]),
}
