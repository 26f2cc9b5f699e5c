import math

import pytest
from pytest import approx

from refclf import Perceptron
from refclf.estimators import perceptron as estimator
from refclf.learn import epochs, perceptron
from refclf.learn.hyperplane import with_constant
from refclf.learn.kernel_perceptron import kernel_learner
from refclf.learn.online import online_epoch
from refclf.learn.safeguards.screening import MAX_EXACT_ROWS, samples, screened_challenge
from refclf.numerics.generator import Generator
from refclf.numerics.sigmoid import step
from refclf.numerics.vectors import dot

# From θ = 0 every row is a mistake in turn, and θ goes (1, 1), (0, −1), (1, 2), with 1, 2 and 1 rows wrong.
ROWS, LABELS = [[1.0, 1.0], [1.0, 2.0], [1.0, 3.0]], [1, 0, 1]
LEARNER = perceptron.rosenblatt_learner(ROWS, LABELS, [1.0] * 3, 1.0)


def train(learner, variant, max_epochs, watch=None):
    return epochs.train(learner, [0.0, 0.0], variant, "given", max_epochs, Generator(0), watch)


@pytest.mark.parametrize(
    ("variant", "theta"), [("plain", [1, 2]), ("pocket", [1, 1]), ("averaged", [2 / 3] * 2)]
)
def test_one_epoch_by_hand(variant, theta):
    state, count = train(LEARNER, variant, 1)
    assert (count, state.updates, state.visits) == (1, 3, 3)
    assert epochs.answer(state, variant) == approx(theta)


def test_the_average_counts_the_rows_that_were_right():
    # The second epoch leaves θ at (1, 2), (0, 0), (1, 3).
    state, _ = train(LEARNER, "averaged", 2)
    assert (epochs.answer(state, "averaged"), state.updates) == (approx([4 / 6, 7 / 6]), 5)


def test_training_stops_at_the_first_clean_theta():
    learner, states = perceptron.rosenblatt_learner([[1.0, -2.0], [1.0, 2.0]], [0, 1], [1.0] * 2, 1.0), []
    _, count = train(learner, "averaged", 50, states.append)
    assert (count, [state.theta for state in states]) == (1, [[0, 0], [-1, 2]])


def test_a_weight_multiplies_the_rate_and_the_error():
    for make in perceptron.rosenblatt_learner, perceptron.trick_learner:
        learner = make(ROWS, LABELS, [1.0, 6.0, 1.0], 0.5)
        assert learner.update([1.0, 1.0], 1) == [-2, -5]
        assert epochs.errors(learner, [1.0, 1.0]) == 6
    dual = kernel_learner(lambda i: [2.0, 3.0 + i], [1, 0], [1.0, 6.0], 0.5)
    assert dual.update([1.0, 1.0, 7.0, 8.0], 1) == [-5, -11, 7, 5]
    assert dual.weights == [1, 6]


def test_a_score_of_zero_is_wrong_for_rosenblatt_and_class_zero_for_the_trick():
    assert LEARNER.mistakes([0.0, 0.0], range(3)) == [0, 1, 2]
    assert LEARNER.mistakes([0.5, 0.0], range(3)) == [1]
    assert perceptron.trick_learner(ROWS, LABELS, [1.0] * 3, 1.0).mistakes([0.0, 0.0], range(3)) == [0, 2]


def test_the_online_epoch_follows_its_order():
    assert online_epoch([0.0, 0.0], ROWS, LABELS, [2, 1], 0.5, step) == [0, 0.5]


def test_the_perceptron_loss_is_the_size_of_a_wrong_score():
    assert [perceptron.loss(margin) for margin in (-3.0, 0.0, 2.0)] == [3, 0, 0]


def test_the_orders_of_an_epoch():
    # The generator's first draws from the seed 42 are 0.22, 0.92 and 0.07.
    def rows(order, theta, learner=LEARNER):
        return list(epochs.choose_rows(learner, theta, order, Generator(42)))

    assert rows("given", [0.0, 0.0]) == [0, 1, 2]
    assert rows("shuffled", [0.0, 0.0]) == [2, 1, 0]
    assert rows("random", [0.0, 0.0]) == [0, 2, 0]
    assert rows("misclassified", [1.0, 1.0]) == [1]
    assert rows("misclassified", [2.5, -1.0]) == [1]
    assert rows("misclassified", [], LEARNER._replace(mistakes=lambda theta, among: [])) == [0, 1, 2]


def listed(count, asked):
    """A learner whose θ is simply the set of the rows that it gets wrong."""

    def mistakes(theta, among):
        asked.append(len(among))
        return [i for i in among if i in theta]

    return epochs.Learner(mistakes, None, [1.0] * count)


def test_only_a_large_table_is_sampled():
    assert samples([1.0] * MAX_EXACT_ROWS) == []
    sizes = [len(sample.rows) for sample in samples([1.0] * 20_000)]
    assert len(sizes) > 1 and sizes == sorted(sizes) and sum(sizes) < 10_000


def test_a_sample_counts_a_heavy_row_fairly():
    # Row 1 has half of the weight, so its draws should count for as much as all the others.
    sample = samples([1.0, 1999.0] + [1.0] * 1998)[0]
    heavy = sum(sample.weights[i] for i in sample.rows if i == 1)
    light = sum(sample.weights[i] for i in sample.rows if i != 1)
    assert heavy > 0 and abs(heavy - light) <= sample.weights[1]


@pytest.mark.parametrize("count", [MAX_EXACT_ROWS, 5000])
def test_only_a_candidate_with_fewer_errors_takes_the_pocket(count):
    learner, pocket = listed(count, []), epochs.Pocket(set(range(200)), 200.0)
    for challenge in epochs.challenge, screened_challenge(learner.weights):
        assert challenge(learner, pocket, set(range(1, 201))) is pocket
        assert challenge(learner, pocket, set(range(900))) is pocket
        better = challenge(learner, pocket, set(range(199)))
        assert set(better.theta) == set(range(199)) and better.errors == 199


def test_a_candidate_is_screened_against_the_latest_pocket():
    asked = []
    learner = listed(5000, asked)
    challenge = screened_challenge(learner.weights)
    pocket = challenge(learner, epochs.Pocket(range(4000), 4000.0), range(100))
    asked.clear()
    assert challenge(learner, pocket, range(2000)).errors == 100
    assert sum(asked) < 500


WEIGHTS = {
    "survey": lambda generator, label: math.exp(1.5 * generator.normal()),
    "twelve orders": lambda generator, label: 10 ** (12 * generator.uniform() - 6),
    "by class": lambda generator, label: 15.0 if label else 1.0,
}


def weighted_table(kind, count, seed):
    """Overlapping classes, of which the second is rare."""
    generator = Generator(seed)
    rows = [[1.0, *(generator.normal() for _ in range(7))] for _ in range(count)]
    labels = [int(a - b + 1.5 * generator.normal() > 2) for _, a, b, *_ in rows]
    return rows, labels, [WEIGHTS[kind](generator, label) for label in labels]


@pytest.mark.parametrize("kind", WEIGHTS)
@pytest.mark.parametrize("seed", range(3))
def test_the_screened_pocket_is_within_a_point_of_the_best_theta_under_uneven_weights(kind, seed):
    rows, labels, weights = weighted_table(kind, 1050, seed)
    signed = [[(2 * label - 1) * x for x in row] for row, label in zip(rows, labels)]

    def error(theta):
        return sum([weight for row, weight in zip(signed, weights) if dot(theta, row) <= 0])

    theta, least = [0.0] * 8, math.inf
    for row, weight in zip(signed, weights):
        if dot(theta, row) <= 0:
            theta = [t + weight * x for t, x in zip(theta, row)]
            least = min(least, error(theta))
    learner = perceptron.rosenblatt_learner(rows, labels, weights, 1.0)
    state, _ = epochs.train(
        learner, [0.0] * 8, "pocket", "given", 1, Generator(0), challenge=screened_challenge(weights)
    )
    assert error(state.pocket.theta) - least < 0.01 * sum(weights)


@pytest.mark.parametrize("heavy", [1.0, 1e9])
def test_a_poor_candidate_costs_a_small_sample_even_beside_one_huge_weight(heavy):
    asked = []
    learner = listed(20_000, asked)._replace(weights=[heavy] + [1.0] * 19_999)
    challenge, pocket = screened_challenge(learner.weights), epochs.Pocket({1}, 1.0)
    challenge(learner, pocket, range(1, 20_000))  # the first call also tries the pocket on the samples
    asked.clear()
    assert challenge(learner, pocket, range(2, 20_000)) is pocket
    assert sum(asked) < 300


@pytest.mark.parametrize(
    ("order", "first", "last"), [("shuffled", [0.0, 0.0], [0, 1]), ("misclassified", [1.0, 1.0], [0, -1])]
)
def test_training_follows_the_chosen_order(order, first, last):
    # The shuffle is 2, 1, 0, and θ goes (1, 3), (0, 1), (0, 1). At (1, 1) only row 1 is wrong.
    state, _ = epochs.train(LEARNER, first, "plain", order, 1, Generator(42))
    assert state.theta == last


def test_the_averaged_perceptron_stops_when_the_average_is_clean_though_the_last_theta_is_not():
    learner = perceptron.rosenblatt_learner(ROWS[:2], LABELS[:2], [1.0] * 2, 1.0)
    state, _ = train(learner, "averaged", 500)
    b, w = epochs.answer(state, "averaged")
    assert b + w > 0 > b + 2 * w and learner.mistakes(state.theta, range(2))


def test_late_in_a_long_run_a_poor_candidate_costs_a_few_rows_and_a_perfect_one_still_wins():
    asked = []
    learner = listed(2000, asked)
    challenge, pocket = screened_challenge(learner.weights), epochs.Pocket(range(0, 2000, 4), 500.0)
    for _ in range(3000):
        asked.clear()
        assert challenge(learner, pocket, range(2000)) is pocket
    assert sum(asked) < 10
    assert challenge(learner, pocket, []).errors == 0


def test_on_a_small_table_the_pocket_is_the_best_theta_of_the_run():
    rows, labels, weights = weighted_table("survey", 200, 0)
    learner = perceptron.rosenblatt_learner(rows, labels, weights, 1.0)
    plain, screened = (
        epochs.train(learner, [0.0] * 8, "pocket", "shuffled", 5, Generator(0), challenge=challenge)
        for challenge in (epochs.challenge, screened_challenge(weights))
    )
    assert screened == plain


@pytest.mark.parametrize("variant", ["plain", "pocket", "averaged"])
@pytest.mark.parametrize("rule", ["rosenblatt", "trick"])
def test_sparse_rows_give_exactly_the_theta_of_dense_rows(rule, variant):
    generator = Generator(1)
    rows = [[generator.normal() * (generator.below(20) == 0) for _ in range(99)] for _ in range(80)]
    labels, weights = [generator.below(2) for _ in rows], [1.0 + generator.below(3) for _ in rows]
    learner = getattr(perceptron, f"{rule}_learner")(with_constant(rows), labels, weights, 1.0)
    state, _ = epochs.train(learner, [0.0] * 100, variant, "given", 5, Generator(0))
    model = Perceptron(rule=rule, variant=variant, order="given", epochs=5, start="zeros")
    assert model.fit(rows, labels, weights).history_[-1].theta == epochs.answer(state, variant)


def test_the_history_stops_keeping_boundaries_when_they_hold_too_many_coefficients(monkeypatch):
    monkeypatch.setattr(estimator, "MAX_HISTORY_COEFFICIENTS", 6)
    history = Perceptron(epochs=4).fit([[1.0], [2.0], [3.0]], LABELS).history_
    assert [step.theta is not None for step in history] == [True, True, True, False, False]
