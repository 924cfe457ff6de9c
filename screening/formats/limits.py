"""What Winnow refuses to read. Each limit lies well above real use."""

MEGABYTE = 1024 * 1024

MAX_FILE_BYTES = 1024 * MEGABYTE
MAX_UNPACKED_BYTES = 4096 * MEGABYTE
MAX_ARCHIVE_MEMBERS = 2_000
MAX_CITATIONS = 500_000
# A physics paper's authors with their affiliations can fill a million characters.
MAX_FIELD_CHARACTERS = 5_000_000
MAX_RECORD_CHARACTERS = 20_000_000
MAX_XML_DEPTH = 100
MAX_DOI_CHARACTERS = 255
MAX_TERM_LIST_BYTES = 5 * MEGABYTE
