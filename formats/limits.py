"""How much of a file is read. docs/checking.md states these."""

MAX_FILE_BYTES = 50 * 1024 * 1024
MAX_UNPACKED_BYTES = 200 * 1024 * 1024  # the XML inside a Word, Excel or PowerPoint file
MAX_CHARACTERS = 2_000_000
MAX_NUMBER_CELLS = 20_000  # of a workbook; a ledger's amounts cite nothing
MOST_FILES = 50  # sent to the page at once
MAX_PAGES = 2000
FILE_SECONDS = 300
PAGE_SECONDS = 60  # or for a whole Word file, or 1,000 rows of a sheet
MEMORY_BYTES = 1536 * 1024 * 1024
