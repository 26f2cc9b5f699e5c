"""The same inference in pandas and statsmodels: `python inference.py PATH FORMULA OPTIONS…`.

The options are refclf's. statsmodels has no test of each term, so the model is fitted again without each.
"""

import argparse

import numpy as np
import pandas as pd
import statsmodels.api as sm
from patsy import dmatrix

parser = argparse.ArgumentParser()
for name in "path", "formula", "--trials", "--cluster":
    parser.add_argument(name)
for name in "--tests", "--effects":
    parser.add_argument(name, action="store_true")
asked = parser.parse_args()
table, (target, terms) = pd.read_csv(asked.path, keep_default_na=False), asked.formula.split(" ~ ")
terms = " + ".join(f"Q({name!r})" for name in table if name != target) if terms == "." else terms
X, y = dmatrix(terms, dict(table, log=np.log)), table[target]


def fitted(columns):
    if asked.trials:
        counts = pd.concat([y, table.eval(asked.trials) - y], axis=1)
        return sm.GLM(counts, columns, sm.families.Binomial()).fit()
    how = {"cov_type": "cluster", "cov_kwds": {"groups": table[asked.cluster]}} if asked.cluster else {}
    return (sm.MNLogit if y.nunique() > 2 else sm.Logit)(pd.factorize(y)[0], columns).fit(disp=0, **how)


full = fitted(X)
print(full.params, full.bse)
if asked.effects:  # with more classes, its errors for dummies fail
    print(full.get_margeff(dummy=y.nunique() == 2).margeff_se)
if asked.tests:
    for part in list(X.design_info.term_slices.values())[1:]:
        print(
            2
            * (full.llf - fitted(X[:, [j for j in range(X.shape[1]) if not part.start <= j < part.stop]]).llf)
        )
