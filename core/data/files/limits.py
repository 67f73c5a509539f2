"""How large a table may be."""

from core.messages import N_, DataError

MEGABYTE = 2**20
MAX_BYTES = 50 * MEGABYTE
MAX_ROWS = 1_000_000
MAX_COLUMNS = 10_000
MAX_CELLS = 20_000_000
MAX_UNPACKED_BYTES = 500 * MEGABYTE


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise DataError(
            N_("The file is larger than the limit of {limit} MB. Keep fewer rows or columns."),
            limit=MAX_BYTES // MEGABYTE,
        )


def check_shape(rows: int, columns: int) -> None:
    """Refuse a table that has at least this many rows and columns, if that is too many."""
    if columns > MAX_COLUMNS:
        raise DataError(
            N_("The table has more than the limit of {limit} columns. Keep fewer columns."),
            limit=f"{MAX_COLUMNS:,}",
        )
    if rows > MAX_ROWS:
        raise DataError(
            N_("The table has more than the limit of {limit} rows. Keep a sample of them."),
            limit=f"{MAX_ROWS:,}",
        )
    if rows * columns > MAX_CELLS:
        raise DataError(
            N_("The table has more than the limit of {limit} cells. Keep fewer rows or columns."),
            limit=f"{MAX_CELLS:,}",
        )
