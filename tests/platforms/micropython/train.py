"""Train three classifiers on the penguins, whose file is the argument. It runs on any Python."""

import json
import sys

from refclf.learn import hyperplane, logistic, perceptron, svm


def main():
    with open(sys.argv[1], encoding="utf-8") as file:
        birds = [line.split(",") for line in file.read().splitlines()[1:] if "NA" not in line]
    rows = [[float(x) / unit for x, unit in zip(bird[2:6], (1, 1, 10, 1000))] for bird in birds]
    is_male = [int(bird[6] == "male") for bird in birds]
    is_gentoo = [int(bird[0] == "Gentoo") for bird in birds]
    with_ones = hyperplane.with_constant(rows)
    widest = svm.fit_linear_svm(rows, hyperplane.to_signs(is_male), [1.0] * len(rows))
    thetas = {
        "perceptron": perceptron.train(with_ones, hyperplane.to_signs(is_gentoo), max_epochs=100),
        "logistic": logistic.train_by_newton(logistic.make_problem(with_ones, is_male)),
        "svm": [widest.bias] + widest.weights,  # noqa: RUF005
    }
    print(json.dumps(thetas))


if __name__ == "__main__":
    main()
