"""Every question that the product can answer, as typed functions over the store.

It knows nothing of MCP, JSON, Markdown or HTML. What cannot be answered raises a `research.errors.Refusal`.
"""
