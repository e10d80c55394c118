"""Which tools each profile lists. A tool lives in the module of its name under `server.mcp.tools`."""

from functools import cache
from importlib import import_module

from server.mcp.tool import Profile, Tool

_EGOV = (
    "search_law",
    "get_law",
    "get_toc",
    "get_law_range",
    "search_fulltext",
    "resolve_abbreviation",
    "get_law_revisions",
    "explain_law_type",
    "get_related_laws",
    "get_article_references",
    "verify_citations",
    "list_attachments",
    "get_attachment",
    "get_law_file",
)
_NTA = (
    "nta_search_tsutatsu",
    "nta_get_tsutatsu",
    "nta_search_qa",
    "nta_get_qa",
    "nta_search_tax_answer",
    "nta_get_tax_answer",
    "nta_search_kaisei_tsutatsu",
    "nta_get_kaisei_tsutatsu",
    "nta_search_jimu_unei",
    "nta_get_jimu_unei",
    "nta_search_bunshokaitou",
    "nta_get_bunshokaitou",
    "nta_inspect_pdf_meta",
    "resolve_abbreviation",
)
_RESEARCH = (
    "search",
    "read",
    "define",
    "trace_article",
    "provision_history",
    "compare_law",
    "list_changes",
    "check_text",
    "nta_read_pdf",
    "mirror_status",
)
_NAMES = {
    Profile.EGOV: _EGOV,
    Profile.NTA: _NTA,
    Profile.RESEARCH: _RESEARCH,
    Profile.ALL: (*_RESEARCH, *_EGOV, *_NTA),
}


@cache
def tools_of(profile: Profile) -> dict[str, Tool]:
    return {name: getattr(import_module(f"server.mcp.tools.{name}"), name) for name in _NAMES[profile]}
