"""Timings from inside one process, printed as JSON.

python inside.py fit FILE OPTIONS…   the estimator's fit alone, and its steps
python inside.py newton FILE         one Newton step, and its multiply-adds at the speed of math.sumprod
"""

import json
import math
import sys
import time
import timeit

from refclf import read_table
from refclf.cli.fit import chosen_estimator
from refclf.cli.main import parse
from refclf.data.dataset import prepare
from refclf.data.encoding import learn_encoding
from refclf.estimators.solving import solve
from refclf.evaluation.splits import encoded_sample
from refclf.learn.hyperplane import with_constant
from refclf.learn.logistic import make_problem
from refclf.learn.safeguards.regression import objective_of, zeros_for
from refclf.optimize import newton
from refclf.optimize.objective import evaluate


def sample_of(path):
    table = read_table(path)
    dataset = prepare(table, target=len(table.names))
    return encoded_sample(dataset, learn_encoding(dataset), None), dataset.encoding


def fit(path, *options):
    estimator, (sample, encoding) = chosen_estimator(parse(["fit", path, *options])), sample_of(path)
    started = time.perf_counter()
    result = solve(estimator, sample, encoding.labels, encoding.legend)
    return {"seconds": time.perf_counter() - started, "steps": result.evidence.iterations}


def newton_step(path):
    sample, _ = sample_of(path)
    problem = make_problem(with_constant(sample.rows), sample.labels, l2=1.0)
    objective, theta = objective_of(problem), zeros_for(problem)
    count, size = len(sample.rows), len(theta)
    state = newton.start(objective, evaluate(objective, theta))
    u, v = ([row[j] for row in sample.rows] for j in (0, 1))
    u, v = [x + 0.0 for x in u[:1000]], [x + 0.0 for x in v[:1000]]  # in cache, so at sumprod's best
    term = min(timeit.repeat(lambda: math.sumprod(u, v), number=200, repeat=20)) / 200 / len(u)
    seconds = min(  # evaluating elsewhere first, so that no step finds its scores remembered
        timeit.repeat(
            lambda: newton.step(objective, state),
            lambda: objective.value(state.point.theta),
            number=1,
            repeat=10,
        )
    )
    return {"seconds": seconds, "floor": term * count * size * (size + 1) / 2}


if __name__ == "__main__":
    print(json.dumps({"fit": fit, "newton": newton_step}[sys.argv[1]](*sys.argv[2:])))
