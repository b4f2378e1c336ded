"""Rows from files as people save them: CSV, spreadsheets, JSON and JSON Lines, gzipped or not."""

from seam.tables.notation import Ambiguous, DateOrder, DecimalMark, Notation
from seam.tables.reader import read_rows, read_table
from seam.tables.rows import BadRow, Columns, Row, TooLarge, UnreadableFile, is_blank, to_text

__all__ = [
    "Ambiguous",
    "BadRow",
    "Columns",
    "DateOrder",
    "DecimalMark",
    "Notation",
    "Row",
    "TooLarge",
    "UnreadableFile",
    "is_blank",
    "read_rows",
    "read_table",
    "to_text",
]
