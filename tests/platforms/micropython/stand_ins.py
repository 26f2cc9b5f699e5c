"""What the core expects of Python. pytest checks these examples on CPython, and test_micropython.py there.

Sorting keeps ties in order, forwards and backwards.

>>> sorted(range(12), key=lambda i: i % 2), sorted(range(6), key=lambda i: i % 2, reverse=True)
([0, 2, 4, 6, 8, 10, 1, 3, 5, 7, 9, 11], [1, 3, 5, 0, 2, 4])
>>> order = list(range(6))
>>> order.sort(key=[1, 0, 1, 0, 1, 0].__getitem__)
>>> order
[1, 3, 5, 0, 2, 4]

A dict keeps its keys in order.

>>> list({9: 0, 1: 0, **{5: 0, 2: 0}}), list({i: 0 for i in (9, 1, 5)}), list(dict.fromkeys([9, 1, 9, 5]))
([9, 1, 5, 2], [9, 1, 5], [9, 1, 5])
>>> {1: 0, 2: 0}.keys() - [1], {1: 0, 2: 0}.keys() & {1: 0}.keys(), set[int]().union([1], [2]) == {*[1, 2]}
({2}, {1}, True)
>>> counts, lists = Counter([9, 1, 9]), defaultdict[int, list[int]](list)
>>> counts.update([1, 1])
>>> lists[3].append(4)
>>> counts[7], list(counts.items()), list(lists.items())
(0, [(9, 2), (1, 3)], [(3, [4])])

Slices take steps and iterators, and an array can be searched.

>>> order[::2] = [7, 8, 9]
>>> order[:2] = map(abs, [-1])
>>> order, (1, 2, 3)[::-1], (0, *order[:1])
([1, 8, 0, 9, 4], (3, 2, 1), (0, 1))
>>> cells = array("d", [1, 0, 3])
>>> cells.count(0.0), cells.index(3.0), 1.0 in cells, list(cells[::2])
(1, 2, True, [1.0, 3.0])

Lengths neither overflow nor vanish, and log(1 + x) keeps the digits of a small x.

>>> [math.hypot(3 * x, -4 * x) / x for x in (2.0**1021, 2.0**-1074)], math.dist([1, 1], [4, 5])
([5.0, 5.0], 5.0)
>>> math.hypot(), math.hypot(0.0, 0.0), math.hypot(math.nan, -math.inf), math.hypot(math.nan, 1.0)
(0.0, 0.0, inf, nan)
>>> math.log1p(1e-300), math.log1p(math.inf), abs(math.log1p(1e-10) / 9.9999999995e-11 - 1) < 1e-15
(1e-300, inf, True)
>>> [math.isqrt(n) for n in (0, 1, 8, 9, 10**40 - 1)], math.prod([]), math.prod([2.0, 3.0])
([0, 1, 2, 3, 99999999999999999999], 1, 6.0)

A named tuple has its defaults and methods, and is a tuple.

>>> from refclf.learn.binomial import Group
>>> group = Group(1.0, successes=2.0)
>>> group, group._replace(failures=5.0).trials, group == (1.0, 2.0, 1.0), {group: 7}[(1.0, 2.0, 1.0)]
(Group(failures=1.0, successes=2.0, weight=1.0), 7.0, True, 7)
>>> list(group._asdict().items())
[('failures', 1.0), ('successes', 2.0), ('weight', 1.0)]

A full cache forgets what was used least recently.

>>> calls = []
>>> remembered = lru_cache(maxsize=2)(lambda x: calls.append(x))
>>> any(map(remembered, [1, 2, 1, 3, 1, 2])), calls
(False, [1, 2, 3, 2])

The iterators. `islice` must take no more than it yields.

>>> turns = cycle([1, 2, 3])
>>> list(islice(turns, 2)), list(islice(turns, 2)), list(accumulate([1, 2, 3]))
([1, 2], [3, 1], [1, 3, 6])
>>> list(combinations_with_replacement([1, 2], 2)), [bisect([1, 2, 2], x) for x in (0, 1, 2)]
([(1, 1), (1, 2), (2, 2)], [0, 1, 3])
>>> list(takewhile(bool, [1, 0, 2])), reduce(pow, [2, 3, 2])
([1], 64)
"""

# ruff: noqa: F401
import math
from array import array
from bisect import bisect
from collections import Counter, defaultdict
from functools import lru_cache, reduce
from itertools import accumulate, combinations_with_replacement, cycle, islice, takewhile
