"""The figures that suit a model fitted to a table, each with a caption on how to read it."""

from collections.abc import Sequence

from ...data.columns.levels import totals
from ...data.encoding import encode_values
from ...data.terms import Form
from ...errors import InputError
from ...fitted import predict
from ...fitted.coefficients import coefficients, named_leaves
from ...fitted.details import PerceptronDetails
from ...fitted.fit import leaves
from ...fitted.sample import Sample
from ...learn.scaling import deviation_of, unscale
from ...numerics.columns import expanded
from ...numerics.matrices import Matrix
from ..summary import Trained
from ..tables import interval_kind
from .axes import Axis
from .chart import Figure
from .coefficients import coefficient_intervals
from .lasso_path import path_exhibit
from .odds_ratios import Table, odds_ratio_exhibit
from .regions import curve_figure, plane, regions_figure
from .scorecard import MOST_SERIES, Exhibit, class_names, learns_from_truth, performance_exhibits, score_name
from .scorer import Scorer, fit_scorer
from .training import learning_curves, moving_line
from .tuning import tuning_exhibit

_MOST_SHARES = 1_000
_MOST_COEFFICIENT_SERIES = 10


def figures_of(model: Trained) -> dict[str, Figure]:
    """The figures in the report of a model from `refclf.fit`, by name."""
    return {name: exhibit.figure for name, exhibit in model_exhibits(model).items()}


def model_exhibits(model: Trained) -> dict[str, Exhibit]:
    training = getattr(model, "training", None)
    if training is None:
        raise InputError(
            "These figures need the training rows, which only a model fresh from refclf.fit has. "
            "Fit it again, or give an estimator and its rows to decision_regions."
        )
    scorer = _scorer(model)
    overview = _overview(model, training, scorer)
    sample, kind, remark = training, "training", "These are training rows, so new rows may fare worse."
    if model.held_out:
        sample, kind, remark = model.held_out, "held-out", "These are held-out rows, which the fit never saw."
    is_truth = learns_from_truth(model.fit_)
    exhibits = performance_exhibits(model.fit_, model.encoding, sample, kind, is_truth)
    performance = {
        name: Exhibit(figure, f"{caption} {remark}") for name, (figure, caption) in exhibits.items()
    }
    if overview and is_truth:
        performance.pop("scores", None)  # the overview shows the same, and more
    return {
        **overview,
        **_coefficients(model, training),
        **tuning_exhibit(model.fit_.tuning),
        **path_exhibit(model),
        **performance,
        **_learning(model),
        **_animation(model, training),
    }


def _class_names(model: Trained) -> list[str]:
    return class_names(model.encoding, learns_from_truth(model.fit_))


def _scorer(model: Trained) -> Scorer:
    """The fit, taking rows in the user's units."""

    def scores(rows: Sequence[Sequence[float]]) -> Matrix:
        return (
            predict.scores(model.fit_, encode_values(model.encoding, list(zip(*rows)), len(rows)))
            if rows
            else []
        )

    scorer = fit_scorer(model.fit_)
    work = scorer.work + len(model.fit_.terms)
    return scorer._replace(classes=_class_names(model), scores=scores, work=work)


def _raw_columns(model: Trained, training: Sample) -> Matrix:
    """The model's one or two numeric columns in the user's units; nothing if it has others.

    Under a formula, the first terms must be the columns themselves, and the rest defined on the whole plane.
    """
    columns, pieces = model.encoding.columns, [term.pieces for term in model.encoding.terms]
    if len(columns) > 2 or not all(column.is_numeric for column in columns):
        return []
    if pieces[: len(columns)] != [[(j, Form())] for j in range(len(columns))] or any(
        form.function or form.power < 0 or form.power % 1 for term in pieces for _, form in term
    ):
        return []
    terms = (expanded(term, training.matrix.height) for term in training.matrix.entries[: len(columns)])
    return [[centre + spread * x for x in xs] for xs, (centre, spread) in zip(terms, model.encoding.scalings)]


def _overview(model: Trained, training: Sample, scorer: Scorer) -> dict[str, Exhibit]:
    values = _raw_columns(model, training)
    axes = [Axis(column.name, whole=column.binary) for column in model.encoding.columns]
    source = "Each marker is a training row"
    if len(set(training.weights)) > 1:
        source += ", whatever its weight"
    if model.account.filled:
        source += ", with any gap filled by the mean"
    if len(values) == 1:
        shares = _observed_shares(values[0], training) if model.encoding.trials and model.fit_.link else []
        title = "Fitted curve, with the training rows"
        figure = curve_figure(scorer, values[0], training.labels, axes[0], title, shares)
        rule = "The model predicts the class whose curve is highest."
        if len(scorer.classes) == 2:
            rule = f"The model predicts {scorer.classes[1]} where the curve is above the dashed line."
        source = "Under the curve, each row is marked" if shares else f"{source},"
        return {"curve": Exhibit(figure, f"{rule} {source} in a lane for its class.")}
    if len(values) != 2:
        return {}
    if scorer.support is not None:  # numbered by their lines in the file
        support = set(scorer.support)
        scorer = scorer._replace(support=[i for i, line in enumerate(training.numbers) if line in support])
    chart = plane(scorer, list(zip(*values)), training.labels, *axes)
    reading = "one on another class's colour is a mistake"
    if not learns_from_truth(model.fit_):
        reading = "an unlabelled row on the positive colour is a likely positive that lacks its label"
    caption = f"The background shows what the model predicts. {source}; {reading}"
    if scorer.support is not None:
        line = "margin" if model.fit_.calibration else "boundary"
        caption += f", and the support vectors alone decide where the {line} lies"
    figure = regions_figure(chart._replace(title="Decision regions, with the training rows"))
    return {"regions": Exhibit(figure, f"{caption}.")}


def _observed_shares(values: Sequence[float], training: Sample) -> list[tuple[float, float]]:
    """Each value with the share of its trials that are positive; nothing if there are too many to draw."""
    positives = totals(values, [weight * y for weight, y in zip(training.weights, training.labels)])
    shares = [(value, positives[value] / total) for value, total in totals(values, training.weights).items()]
    return shares if len(shares) <= _MOST_SHARES else []


def _coefficients(model: Trained, training: Sample) -> dict[str, Exhibit]:
    """The odds ratios, if they have intervals, and otherwise the coefficients on a common scale."""
    table: Table = {}
    for row in coefficients(model.fit_, model.legend):
        table.setdefault(row.label or "", {})[row.term] = row
    if model.encoding.degree > 1 or not 0 < len(table) <= _MOST_COEFFICIENT_SERIES:
        return {}
    if interval_kind(model.fit_):
        # With only infinite terms and no end of an interval, the figure would have nothing to measure.
        rows = [row for rows in table.values() for row in rows.values() if row.term != "intercept"]
        is_empty = all(row.limit and row.low is None for row in rows)
        is_shared = len(set.intersection(*map(set, table.values()))) > 1
        return (
            {"coefficients": odds_ratio_exhibit(model, training, table)} if is_shared and not is_empty else {}
        )
    return {} if model.encoding.has_products else _common_scale(model, training, table)


def _common_scale(model: Trained, training: Sample, table: Table) -> dict[str, Exhibit]:
    """Each coefficient times its term's standard deviation, which takes the units out of it."""
    words = {term.name for term in model.encoding.terms if model.encoding.columns[term.columns[0]].text}
    deviations, total = {}, sum(training.weights)
    for term, scaling, column in zip(training.terms, model.encoding.scalings, training.matrix.entries):
        if all(term in rows for rows in table.values()) and any(
            rows[term].estimate for rows in table.values()
        ):
            deviations[term] = (
                1.0 if term in words else scaling.spread * deviation_of(column, training.weights, total)
            )
    if len(deviations) < 2:
        return {}
    if words:  # the order of the alphabet would say nothing
        *_, last = table.values()
        deviations = dict(sorted(deviations.items(), key=lambda item: -last[item[0]].estimate * item[1]))
    estimates = {name: [rows[t].estimate * s for t, s in deviations.items()] for name, rows in table.items()}
    classes = _class_names(model)
    if len(classes) == 2:
        subject = score_name(leaves(model.fit_)[0], classes[1])  # before any calibration
    elif model.fit_.strategy == "ovo":
        subject = "score of each pair's first class"
    else:
        subject = "score of each class"
    figure = coefficient_intervals(
        list(deviations),
        estimates,
        x_label="change per " + ("word, or per " if words else "") + "standard deviation",
        title="Coefficients on a common scale",
    )
    caption = (
        f"The change in the {subject} when a term rises by one standard deviation of the training rows "
        "and the others stay fixed, so terms in different units can be compared."
    )
    if words:
        caption += " For a word it is the change when the word is present."
    return {"coefficients": Exhibit(figure, caption)}


def _learning(model: Trained) -> dict[str, Exhibit]:
    fits = {
        name or "": fit for name, fit in named_leaves(model.fit_, model.encoding.classes) if fit.history[1:]
    }
    if not 0 < len(fits) <= MOST_SERIES:
        return {}
    title, first = "Learning curve, on the training rows", next(iter(fits.values()))
    if isinstance(first.details, PerceptronDetails):
        curves = {name: [100 * (step.accuracy or 0) for step in fit.history] for name, fit in fits.items()}
        figure = learning_curves(curves, x_label="epoch", y_label="accuracy, %", title=title)
        caption = (
            "The accuracy on the training rows of the weights kept after each pass. It reaches 100% only if "
            "the perceptron finds a boundary that separates them."
        )
        return {"learning": Exhibit(figure, caption)}
    curves = {name: [step.objective for step in fit.history] for name, fit in fits.items()}
    values = [value for curve in curves.values() for value in curve]
    # SMO records only now and then.
    unit = "step" if len(first.history) > first.evidence.iterations else "checkpoint"
    figure = learning_curves(curves, x_label=unit, log=max(values) > 100 * min(values) > 0, title=title)
    caption = (
        "The objective is the cost that the fit minimises on the training rows. It levels off as the solver "
        "closes in on the optimum."
    )
    return {"learning": Exhibit(figure, caption)}


def _animation(model: Trained, training: Sample) -> dict[str, Exhibit]:
    encoding, values = model.encoding, _raw_columns(model, training)
    thetas = [unscale(step.theta, encoding.scalings) for step in model.fit_.history if step.theta]
    if not (thetas and len(values) == len(encoding.scalings) == 2):
        return {}
    points, title = list(zip(*values)), "The line by epoch, with the training rows"
    figure = moving_line(
        points, training.labels, _class_names(model), thetas, encoding.term_names, "epoch", title
    )
    caption = (
        "The line that the perceptron kept after each pass over the training rows. Rings mark its mistakes."
    )
    return {"animation": Exhibit(figure, caption)}
