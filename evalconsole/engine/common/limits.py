"""Sizes beyond which input is refused."""

MEGABYTE = 1024 * 1024

UPLOAD_BYTES = 50 * MEGABYTE
ARCHIVE_UNPACKED_BYTES = 200 * MEGABYTE
RUN_EXPORT_BYTES = 900 * MEGABYTE  # packed or unpacked; both databases store less than 1 GB in a cell
ARCHIVE_MEMBERS = 50_000
NESTING = 64
CASES_PER_IMPORT = 50_000
TURNS_PER_CASE = 100
TEXTS_PER_REPLY = 50  # in each list of an expected reply: alternatives, points, forbidden texts
RESULTS_PER_RUN = 100_000
REPLY_BYTES = 5 * MEGABYTE
STEPS_PER_REPLY = 1000
TOOL_STEPS_PER_TURN = 25
TRACE_EXPORT_BYTES = 20 * MEGABYTE  # unpacked
SPANS_PER_EXPORT = 10_000
SPANS_PER_CONVERSATION = 2000
DOCUMENTS = 1000  # of one agent
DOCUMENT_CHARACTERS = 2_000_000  # in all of them, since every version and run keeps a copy
PDF_PAGES = 1000
PDF_SECONDS = 60  # for reading the PDFs of one upload
RECORDING_SECONDS = 30  # of an upload, or from the microphone
SPEECH_SECONDS = 300  # of anything that is said in one go
SPEECH_CHARACTERS = 4000
