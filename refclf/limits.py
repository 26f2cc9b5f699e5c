"""The sizes past which refclf refuses a job at once, instead of running for hours or out of memory."""

from .errors import LimitError

CELLS = 20_000_000  # both as read and after encoding; the zeros of sparse data and of levels do not count
COLUMNS = 100_000
CLASSES = 1_000
ONE_VS_ONE_CLASSES = 200
KERNEL_ROWS = 20_000  # kernel SVM and kernel perceptron
KERNEL_LOGISTIC_ROWS = 2_000
DENSE_UNKNOWNS = 2_000  # the side of the largest matrix that a solver will factor
SAVED_COVARIANCE = 100  # coefficients, past which a model file leaves out their covariance
WORD_CELLS = 1_000_000  # rows × terms of a fit with words, for a kernel or the LP, which write out the zeros
REFITTED_COEFFICIENTS = 500  # of a model that profiles or tests fit again and again
REFITTED_CELLS = 1_000_000_000  # profiles or tests × rows × coefficients; for Firth, × coefficients again
DEFAULT_PROFILE_CELLS = 10_000_000  # profiles × rows × coefficients, past which Firth's default is Wald's
DEFAULT_PROFILE_COEFFICIENTS = 50  # the same, for the coefficients alone
CANDIDATES = 200  # of one tuning: every combination of the listed values
DEGREE = 100  # of explicit polynomial features, and of a power in a formula
FORMULA_LENGTH = 100_000  # characters
FORMULA_DEPTH = 30  # of brackets within brackets
FORMULA_PRODUCTS = 10_000  # of two terms, as its : and * are multiplied out
FORMULA_ORDER = 20  # the columns in one interaction
FILE_BYTES = 500_000_000  # of text, as held in memory
LINES = 5_000_000
STREAMED_BYTES = 20_000_000_000  # `refclf predict` holds one piece at a time, and the rest on disk
STREAMED_LINES = 100_000_000
LINE_LENGTH = 5_000_000


def check_size(subject: str, rows: int, columns: int, remedy: str = "Keep fewer rows or columns.") -> None:
    """Refuse a dense table that is past the limits. Call this before building it."""
    if columns > COLUMNS:
        count = f"{columns:,}" if columns < 10**12 else "over a trillion"
        raise LimitError(f"{subject} {count} columns; the limit is {COLUMNS:,}. {remedy}")
    if rows * columns > CELLS:
        raise LimitError(
            f"{subject} {rows:,} rows of {columns:,} columns; the limit is {CELLS:,} cells. {remedy}"
        )


def check_sparse_size(
    subject: str, cells: int, columns: int, remedy: str = "Keep fewer rows or columns."
) -> None:
    """The same for a table that leaves out its zeros, and so has this many cells."""
    check_size(subject, 0, columns, remedy)
    if cells > CELLS:
        raise LimitError(f"{subject} {cells:,} non-zero cells; the limit is {CELLS:,}. {remedy}")


def check_refits(subject: str, count: int, rows: int, coefficients: int, is_firth: bool) -> None:
    """Refuse so many profiles or tests of a model with so many coefficients."""
    if coefficients > REFITTED_COEFFICIENTS:
        problem = f"at most {REFITTED_COEFFICIENTS} coefficients, and here there are {coefficients:,}"
    elif count * rows * coefficients ** (1 + is_firth) > REFITTED_CELLS:
        size = f"{count:,} terms x {rows:,} rows x {coefficients:,} coefficients" + " squared" * is_firth
        problem = f"too long: {size} is past the limit of {REFITTED_CELLS:,}"
    else:
        return
    raise LimitError(
        f"{subject} fits the model many times, so it takes {problem}.",
        "Leave it out, and read the Wald tests and intervals. Or keep fewer rows or columns.",
    )
