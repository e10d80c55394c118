"""Scrapy spiders and their parsers. The only code that touches the network."""
