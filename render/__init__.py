"""Results of `research` as labels, text, JSON and HTML, for every front end."""
