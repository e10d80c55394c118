"""The citation grammar. Finding needs only the text; resolving is handed a `Library` and gives addresses.

Statutes are read by `statute`, other text by `prose` (with the help of `everyday`), and a lone cite by `cites`.
"""
