"""Run a regression's solvers within their limits, record their steps, and check what they find."""

from typing import Callable

from .. import limits
from ..errors import ConvergenceError, LimitError
from ..fitted import predict
from ..fitted.fit import Fit, Step
from ..fitted.sample import Sample
from ..learn.inference import Separation
from ..learn.safeguards.blame import complete_separation, largest_first, try_complete_separation
from ..learn.safeguards.maximum_likelihood import Outcome, by_one_column, fit_unpenalised
from ..learn.safeguards.standard_errors import Estimate
from ..numerics.columns import row_lengths
from ..numerics.vectors import dot, norm
from ..optimize.minimize import METHODS, TOLERANCE
from ..optimize.objective import State
from ..progress import Progress, announce
from ..spelling import option

MAX_NEWTON_UNKNOWNS = 200  # past this, a Hessian costs more than the steps that it saves
MAX_SAFE_TERM = 1e7  # terms below this size leave a score right to 1e-9
CLEAR_MARGIN = 1e-6  # between scores, which rounding cannot explain
TRUNCATED, COORDINATE = "truncated", "coordinate"  # the solvers that only "auto" chooses
SOLVERS = {
    "newton": "Newton's method",
    TRUNCATED: "truncated Newton",
    COORDINATE: "coordinate descent",
    "gd": "gradient descent",
    "cg": "conjugate gradient",
    "bfgs": "BFGS",
    "lbfgs": "L-BFGS",
}


def maximum_likelihood(sample: Sample, solver: str, history: list[Step]) -> Outcome:
    """With the separated rows numbered as the caller's were."""
    matrix, labels, width = sample.matrix, sample.labels, len(sample.terms) + 1
    unknowns, found = max(labels) * width, None
    is_wide = unknowns > MAX_NEWTON_UNKNOWNS and matrix.height <= 2 * width
    if unknowns > limits.DENSE_UNKNOWNS or (is_wide and max(labels) > 1):
        found = by_one_column(matrix, labels)  # there is no inference to save, so any proof is enough
    # Wide data is nearly always separated completely, and that can be shown without a Hessian.
    if not found and is_wide and (thetas := try_complete_separation(matrix, labels)):
        found = complete_separation(matrix, labels, largest_first(thetas, 0.0))
    outcome = Outcome(found)
    if not found:
        check_dense(max(labels) * min(matrix.height, width), "A fit with no penalty", give_a_penalty())
        outcome = fit_unpenalised(matrix, labels, sample.weights, METHODS[solver], recorder(history, solver))
    if found := outcome.separation:
        return outcome._replace(separation=found._replace(rows=[sample.numbers[i] for i in found.rows]))
    return outcome


def overlapping_rows(sample: Sample, separation: Separation) -> list[int]:
    """The positions of the rows that are not separated."""
    separated = set(separation.rows)
    return [i for i, number in enumerate(sample.numbers) if number not in separated]


def separates_every_row(fit: Fit, sample: Sample) -> bool:
    """Whether each row's own class is the likeliest by a clear margin, which proves complete separation."""
    scored = zip(predict.scores(fit, sample.matrix), sample.labels)
    by_class = ((z if len(z) > 1 else [0.0, *z], y) for z, y in scored)
    return all(z[y] - sorted(z)[-2] > CLEAR_MARGIN for z, y in by_class)


def check_rounding(fit: Fit, sample: Sample, estimate: Estimate, is_firth: bool) -> None:
    """Where a score is the difference of huge terms, rounding θ to the raw units can undo the optimum."""
    if max(row_lengths(sample.matrix)) * max(map(norm, estimate.thetas)) < MAX_SAFE_TERM:
        return
    scored = zip(predict.scores(fit, sample.matrix), sample.labels)
    loss = -dot(sample.weights, [predict.log_probabilities(fit, z)[label] for z, label in scored])
    promised = estimate.goodness.deviance / 2 if estimate.goodness and is_firth else estimate.objective
    if not loss <= promised * (1.0 + 1e-6):
        raise ConvergenceError(
            "No certified answer: some values are so large, beside their differences, that rounding "
            "spoils the scores.",
            estimate.last_step,
            "Subtract a typical value from such a column.",
        )


def measure(solver: str) -> str:
    return {"newton": "Newton decrement", COORDINATE: "KKT violation"}.get(solver, "relative gradient")


def recorder(history: list[Step], solver: str) -> Callable[[State], None]:
    def record(state: State) -> None:
        announce(Progress(SOLVERS[solver], len(history), measure(solver), state.optimality, TOLERANCE))
        history.append(Step(state.point.value))

    return record


def check_dense(unknowns: int, subject: str, advice: str) -> None:
    if unknowns > limits.DENSE_UNKNOWNS:
        limit = f"{limits.DENSE_UNKNOWNS:,} coefficients"
        raise LimitError(f"{subject} takes at most {limit}, and here there are {unknowns:,}.", advice)


def give_a_penalty() -> str:
    return f"Give a penalty, such as {option('l2', 1)}."


def in_place_of_firth() -> str:
    return f"Use {option('l2', 1)} instead of {option('firth', True)}."
