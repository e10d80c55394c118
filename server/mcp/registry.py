"""Which tools each profile lists."""

from functools import cache

from server.mcp.compat import (
    law_citations,
    law_files,
    law_outlines,
    law_search,
    law_texts,
    nta_clauses,
    nta_documents,
    nta_search,
)
from server.mcp.tool import Profile, Tool
from server.mcp.tools import checking, history, pdfs, reading, tracing

_EGOV = (
    law_search.search_law,
    law_texts.get_law,
    law_outlines.get_toc,
    law_texts.get_law_range,
    law_search.search_fulltext,
    law_search.resolve_abbreviation,
    law_outlines.get_law_revisions,
    law_outlines.explain_law_type,
    law_outlines.get_related_laws,
    law_citations.get_article_references,
    law_citations.verify_citations,
    law_files.list_attachments,
    law_files.get_attachment,
    law_files.get_law_file,
)
_NTA = (
    nta_search.nta_search_tsutatsu,
    nta_clauses.nta_get_tsutatsu,
    nta_search.nta_search_qa,
    nta_documents.nta_get_qa,
    nta_search.nta_search_tax_answer,
    nta_documents.nta_get_tax_answer,
    nta_search.nta_search_kaisei_tsutatsu,
    nta_documents.nta_get_kaisei_tsutatsu,
    nta_search.nta_search_jimu_unei,
    nta_documents.nta_get_jimu_unei,
    nta_search.nta_search_bunshokaitou,
    nta_documents.nta_get_bunshokaitou,
    nta_documents.nta_inspect_pdf_meta,
    law_search.resolve_abbreviation,
)
_RESEARCH = (
    reading.search,
    reading.read,
    reading.define,
    tracing.trace_article,
    history.provision_history,
    history.compare_law,
    history.list_changes,
    checking.check_text,
    pdfs.nta_read_pdf,
    reading.mirror_status,
)
_TOOLS = {
    Profile.EGOV: _EGOV,
    Profile.NTA: _NTA,
    Profile.RESEARCH: _RESEARCH,
    Profile.ALL: (*_RESEARCH, *_EGOV, *_NTA),
}


@cache
def tools_of(profile: Profile) -> dict[str, Tool]:
    return {tool.name: tool for tool in _TOOLS[profile]}
