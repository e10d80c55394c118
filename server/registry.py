"""Which tools each profile lists. A tool lives in the module of its name under `server.tools`."""

from functools import cache
from importlib import import_module

from server.tool import Profile, Tool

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
_OURS = ("check_text", "trace_article", "compare_law", "nta_read_pdf", "mirror_status")
_NAMES = {Profile.EGOV: _EGOV, Profile.NTA: _NTA, Profile.ALL: (*_EGOV, *_NTA, *_OURS)}


@cache
def tools_of(profile: Profile) -> dict[str, Tool]:
    return {name: getattr(import_module(f"server.tools.{name}"), name) for name in _NAMES[profile]}
