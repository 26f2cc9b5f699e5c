"""Print the grid and the folds of `refclf fit FILE --target y --l1 cv`, for the peer."""

import json
import sys

import refclf
from refclf.learn.cross_validation import make_splits
from refclf.numerics.generator import Generator

model = refclf.fit(sys.argv[1], refclf.LogisticRegression(l1="cv"), target="y")
splits = make_splits(model.training.labels, 5, Generator(0))
print(json.dumps({"grid": model.fit_.tuning.values_of("l1"), "splits": splits}))
