"""What spreadsheets do to a cell's text, undone where that is safe and named where it is not."""

import re

from bloodied.core.errors import Refused, quoted

UNWORKED = "#FORMULA!"  # stands for a formula that was saved without its result

_FORMATTED = re.compile(r"[+-]?[0-9]{1,9}(?:[.,]00?|(?:[.,][0-9]{1,15})?[Ee][+-][0-9]{1,2})")
_KEPT_AS_TEXT = re.compile(r"""'(?=[-+=0-9])([^']*)|="([^"]*)\"""")
_ERROR = re.compile(r"#[A-Z][A-Z/0 ]{1,12}[!?]|#N/A|#{3,}|Err:5[0-9]{2}")
_MONTH = r"[^\W\d_]{3,9}\.?"
_DATE = re.compile(
    r"(?:[0-9]{4}([-/.])[0-9]{1,2}\1[0-9]{1,2}|[0-9]{1,2}([-/.])[0-9]{1,2}\2(?:19|20)[0-9]{2})(?:[ T][0-9:.]+)?"
)
# These are dates only in a cell that should hold a fraction, such as a CR.
_FRACTION_AS_DATE = re.compile(
    rf"[0-9]{{1,2}}(?:-|\. ?){_MONTH}(?:-[0-9]{{2,4}})?|{_MONTH}-[0-9]{{1,2}}|[3-6][0-9]{{4}}"
    r"|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]* [0-9]{1,2}(?:, [0-9]{4})?"
    r"|[0-9]{1,2} (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*(?: [0-9]{4})?"
    r"|[0-9]{1,2}([/.])[0-9]{1,2}\1[2-9][0-9]|0[1-9]/0[1-9]",
    re.I,
)


class Continued(str):
    """The text of a merged cell, in the rows below its first."""


def tidied(cell: str) -> str:
    """A spreadsheet may save 30 as 30.0 or 3.0E+01, and +2 as '+2."""
    if not cell or isinstance(cell, Continued):
        return cell
    cell = cell.strip()
    if text := _KEPT_AS_TEXT.fullmatch(cell):
        return text[1] or text[2] or ""
    if not _FORMATTED.fullmatch(cell):
        return cell
    return format(float(cell.replace(",", ".")), "+.10g" if cell[0] == "+" else ".10g")


def checked(heading: str, cell: str, fraction: bool = False) -> str:
    """The cell, unless the spreadsheet has lost what was typed in it."""
    if cell == UNWORKED:
        raise Refused(f"{heading}: its formula was saved with no result. Open the file in a spreadsheet, and save it.")
    if _ERROR.fullmatch(cell):
        raise Refused(
            f"{heading}: the spreadsheet shows the error {cell}. Text that starts with + needs an apostrophe before it."
        )
    if _DATE.fullmatch(cell) or (fraction and _FRACTION_AS_DATE.fullmatch(cell)):
        raise Refused(
            f"{heading}: {quoted(cell.removesuffix(' 00:00:00'))} is a date. Excel and other spreadsheets turn "
            "figures such as 1/2 into dates. Format the column as text, and type it again."
        )
    return cell
