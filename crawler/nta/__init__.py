"""The 国税庁's site: spiders, and parsers that are pure functions of stored pages."""
