"""The perceptron as an estimator, with or without a kernel."""

import math
from typing import Any, NamedTuple, Optional

from ..errors import InputError
from ..learn import epochs, perceptron
from ..learn.hyperplane import to_signs, with_constant
from ..learn.kernel_cache import cached_rows
from ..learn.kernel_perceptron import kernel_learner
from ..numerics.generator import Generator
from ..numerics.matrices import times
from ..numerics.vectors import Vector, dot
from ..text import counted
from .description import Legend, Remarks
from .fitted import Evidence, Step, kernel_rule, linear_rule
from .inputs import Sample, checked_rows
from .kernel_classifier import INDEFINITE, KernelClassifier, found_indefinite
from .settings import check_choice, check_positive, check_whole

VARIANTS = ("pocket", "plain", "averaged")
ORDERS = ("shuffled", "given", "random", "misclassified")
STARTS = ("zeros", "ones", "random")
RULES = ("rosenblatt", "trick")
VISITS = 20_000  # to rows, which the default number of epochs allows


class Details(NamedTuple):
    max_epochs: int
    updates: int
    indefinite: bool


class Perceptron(KernelClassifier):
    """Move the hyperplane towards each row that it gets wrong, until a pass is clean or the epochs run out.

    It claims no optimum, so it never fails to give a model. `converged_` says whether it made a clean pass,
    and `history_` has its loss, accuracy and boundary after each epoch. A row's weight multiplies its step.

    >>> Perceptron().fit([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1]).predict([[1, 1], [0, 1]])
    [1, 0]

    Args:
        variant: `"pocket"` keeps the best weights seen, `"plain"` the last, `"averaged"` their mean.
        epochs: The most passes. None is 20,000 / rows, kept between 10 and 1,000.
        learning_rate: The step η.
        rule: `"rosenblatt"` on labels ±1, or `"trick"` on labels 0 and 1.
        order: `"shuffled"`, `"given"`, `"random"` (drawn with replacement) or `"misclassified"` (an epoch
            is one wrong row). None is `"shuffled"`, or `"random"` for the trick.
        start: `"zeros"`, `"ones"`, `"random"` or a list (b, w…). None is zeros, or ones for the trick.
        seed: Of the order and the random start.
        kernel: `"linear"`, `"poly"`, `"rbf"`, or a function of two rows. A kernel has no separate bias.
        gamma: The kernel's γ. None is 1 / (columns × the variance of the cells).
        kernel_degree: The degree of `"poly"`.
        coef0: The constant of `"poly"`.
        multiclass: `"ovr"`, which is what `"auto"` means, or `"ovo"`.
        class_weight: `"balanced"` gives every class the same total weight.
    """

    Details = Details

    def __init__(
        self,
        *,
        variant: str = "pocket",
        epochs: Optional[int] = None,
        learning_rate: float = 1.0,
        rule: str = "rosenblatt",
        order: Optional[str] = None,
        start: Any = None,
        seed: int = 0,
        kernel: Any = "linear",
        gamma: Optional[float] = None,
        kernel_degree: int = 3,
        coef0: float = 1.0,
        multiclass: str = "auto",
        class_weight: Optional[str] = None,
    ) -> None:
        self.variant, self.epochs, self.learning_rate = variant, epochs, learning_rate
        self.rule, self.order, self.start, self.seed = rule, order, start, seed
        self.kernel, self.gamma, self.kernel_degree, self.coef0 = kernel, gamma, kernel_degree, coef0
        self.multiclass, self.class_weight = multiclass, class_weight

    def _check_settings(self) -> None:
        check_choice("variant", self.variant, VARIANTS)
        check_choice("rule", self.rule, RULES)
        check_choice("order", self.order, [None, *ORDERS])
        if isinstance(self.start, str):
            check_choice("start", self.start, STARTS)
        if self.epochs is not None:
            check_whole("epochs", self.epochs, 1)
        check_positive("learning_rate", self.learning_rate)
        check_whole("seed", self.seed, 0)
        if self.kernel != "linear" and (self.rule == "trick" or self.start is not None):
            raise InputError(
                "A kernel perceptron uses Rosenblatt's rule from zero. Leave out rule and start."
            )

    def _first_theta(self, size: int, generator: Generator) -> Vector:
        usual = "ones" if self.rule == "trick" else "zeros"
        start = usual if self.start is None else self.start
        if isinstance(start, str):
            if start == "random":
                return [generator.normal() for _ in range(size)]
            return [1.0 if start == "ones" else 0.0] * size
        try:
            return checked_rows([start], size)[0]
        except InputError:
            raise InputError(
                f"start must be {size} finite numbers: the bias, then a weight a column."
            ) from None

    def _solve(self, sample: Sample) -> None:
        count, rate, generator = len(sample.rows), float(self.learning_rate), Generator(int(self.seed))
        kernel = None if self.kernel == "linear" else self._kernel_for(sample)
        indefinite = kernel is not None and found_indefinite(kernel, sample.rows)
        if kernel is None:
            rows = with_constant(sample.rows)
            make = perceptron.trick_learner if self.rule == "trick" else perceptron.rosenblatt_learner
            learner = make(rows, sample.labels, sample.weights, rate)
            first = self._first_theta(len(rows[0]), generator)
        else:
            learner = kernel_learner(cached_rows(kernel, sample.rows), sample.labels, sample.weights, rate)
            first = [0.0] * (2 * count)

        def record(state: epochs.State) -> None:
            theta = epochs.answer(state, self.variant)
            scores = theta[:count] if kernel else times(rows, theta)
            self.history_.append(_epoch_step(scores, sample)._replace(theta=None if kernel else theta))

        order = self.order or ("random" if self.rule == "trick" else "shuffled")
        usual = 1000 if order == "misclassified" else max(10, min(1000, VISITS // count))
        max_epochs = int(self.epochs or usual)
        state, used = epochs.train(learner, first, self.variant, order, max_epochs, generator, record)
        theta = epochs.answer(state, self.variant)
        self.rule_ = kernel_rule(kernel, sample.rows, theta[count:], 0.0) if kernel else linear_rule([theta])
        self.details_ = Details(max_epochs, state.updates, indefinite)
        clean = epochs.is_clean(learner, theta)
        self.evidence_ = Evidence("the perceptron rule", self.history_[-1].objective, clean, "", None, used)

    @property
    def updates_(self) -> int:
        """The number of mistakes that it learned from."""
        return sum(fit.details_.updates for fit in self.fits())

    def remarks(self, legend: Legend) -> Remarks:
        details = self.details_
        cautions = [INDEFINITE] if details.indefinite else []
        work = f"{counted(self.n_iter_, 'epoch')} and {counted(details.updates, 'update')}"
        outcome = f"yes: a clean pass after {work}" if self.converged_ else f"no: stopped after {work}"
        if not self.converged_:
            cautions.append(
                "The epochs ran out before a clean pass. Either the classes overlap, which --model lp can "
                "prove, or it needs more --epochs."
            )
        facts = [*self._kernel_facts(), ("Converged", outcome)]
        title = f"Perceptron ({self.settings_['variant']})"
        return Remarks(title, facts, cautions, {"updates": details.updates})


def _epoch_step(scores: Vector, sample: Sample) -> Step:
    """The perceptron loss and the accuracy, by weight."""
    loss = dot(sample.weights, [max(0.0, -y * z) for y, z in zip(to_signs(sample.labels), scores)])
    if not math.isfinite(loss + sum(scores)):
        raise OverflowError
    right = [float((z > 0.0) == label) for z, label in zip(scores, sample.labels)]
    return Step(loss, dot(sample.weights, right) / sum(sample.weights))
