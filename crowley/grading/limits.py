"""What one submission may use. Each limit is far above real use."""

NOTEBOOK_MB = 50
ZIP_MB = 500
"""What a submission's zip, or its part of the class's zip, may expand to."""
ZIP_ENTRIES = 5_000
ZIP_DEPTH = 3
"""Zips within zips that are opened."""
COMPANIONS = 500
"""Files that are copied along with a notebook. Together they may be as large as a notebook."""
VERSIONS = 8
"""Different notebooks that are run for one sheet."""
STOPPED_CELLS = 20
"""Cells of one notebook that may hang or crash."""
PRINTED_MB = 10
"""What one cell or one exercise may print."""
MEMORY_MB = 2048
TIMEOUT_SECONDS = 30
SEARCH_SECONDS = 20
"""The search for a faulty line stops itself after about a second's work, unless an edit hangs."""


class Refused(Exception):
    """A file that cannot be graded. Its message says why, and grading goes on without it."""
