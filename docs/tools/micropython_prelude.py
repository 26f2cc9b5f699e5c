"""The core of refclf, for MicroPython. This file must be called refclf.py.

    from refclf.learn import logistic, perceptron, svm

It begins with stand-ins for what MicroPython lacks or does differently, each as far as the core uses it.
build_micropython.py adds the modules, without their comments. Read those in a clone of refclf.
"""

import array as _array
import gc
import heapq
import math as _math
import struct as _struct
import sys
from collections import OrderedDict, namedtuple

# By default garbage is collected only when the heap is full. The floats that survive are then scattered over
# it, and leave no gap long enough for a list. Collecting sooner lets a table be several times as large.
gc.collect()
if gc.threshold() < 0:
    gc.threshold(gc.mem_free() // 8)

# Built-in types

dict = OrderedDict  # the built-in one forgets the order of its keys


def sorted(values, key=None, reverse=False):
    """The built-in sort does not keep ties in order, and takes quadratic time on sorted input."""
    values, sign = list(values), -1 if reverse else 1
    heap = [(key(value) if key else value, sign * i) for i, value in enumerate(values)]
    heapq.heapify(heap)
    return [values[sign * heapq.heappop(heap)[1]] for _ in values][::sign]


class _Keys(list):
    def __sub__(self, others):
        return set(self).difference(others)

    def __and__(self, others):
        return set(self).intersection(others)


class _Methods:
    """A built-in type cannot be given methods, so the build turns `x.sort` into `_Methods(x).sort`."""

    def __init__(self, value):
        self.value = value

    def sort(self, **options):
        self.value[:] = sorted(self.value, **options)

    def keys(self):
        return _Keys(self.value)

    def union(self, *others):
        return self.value.union(x for other in others for x in other)

    def __getitem__(self, index):
        if isinstance(index, slice) and isinstance(self.value, tuple):
            return tuple(list(self.value)[index])
        return self.value[index]

    def __setitem__(self, places, values):
        if places.step is None:
            self.value[places] = list(values)
        else:
            for i, x in zip(range(len(self.value))[places], values):
                self.value[i] = x


def _record(name, fields, defaults):
    """The base of a class that was a NamedTuple. The built-in named tuple has no defaults and no methods."""

    class Record(namedtuple(name, fields)):
        _fields = fields

        def __init__(self, *values, **named):
            for field in fields[len(values) :]:
                if field in defaults:
                    named.setdefault(field, defaults[field])
            super().__init__(*values, **named)

        def _asdict(self):
            return dict(zip(fields, self))

        def _replace(self, **changes):
            return type(self)(*[changes.pop(*pair) for pair in zip(fields, self)], **changes)

    return Record


# math


class math:
    inf, nan, pi = _math.inf, _math.nan, _math.pi
    ceil, floor, copysign, isfinite = _math.ceil, _math.floor, _math.copysign, _math.isfinite
    cos, exp, log, pow, sqrt = _math.cos, _math.exp, _math.log, _math.pow, _math.sqrt
    factorial, lgamma = _math.factorial, _math.lgamma

    @staticmethod
    def log1p(x):
        """The quotient undoes the rounding of 1 + x."""
        rounded = 1.0 + x
        return x if rounded == 1.0 or x == math.inf else math.log(rounded) * (x / (rounded - 1.0))

    @staticmethod
    def hypot(*v):
        """Dividing by a power of 2 is exact, and keeps the squares from overflowing or vanishing."""
        sizes = list(map(abs, v))
        if math.inf in sizes:
            return math.inf
        unit = _math.ldexp(0.5, _math.frexp(max(sizes, default=0.0))[1])
        return unit * math.sqrt(sum([(x / unit) * (x / unit) for x in sizes]))

    @staticmethod
    def dist(u, v):
        return math.hypot(*map(operator.sub, u, v))

    @staticmethod
    def isqrt(n):
        """Newton's method, in whole numbers."""
        root = n
        while root * root > n:
            root = (root + n // root) // 2
        return root

    @staticmethod
    def prod(values):
        return reduce(operator.mul, [1] + list(values))  # noqa: RUF005


exp = math.exp


# operator


def itemgetter(*places):
    if len(places) == 1:
        return lambda v: v[places[0]]
    return lambda v: tuple([v[i] for i in places])


class operator:
    add, sub = lambda x, y: x + y, lambda x, y: x - y
    mul, truediv = lambda x, y: x * y, lambda x, y: x / y
    itemgetter = itemgetter


# functools


def partial(function, *first, **named):
    return lambda *rest, **more: function(*first, *rest, **(named | more))


def reduce(function, values):
    total, *rest = values
    for x in rest:
        total = function(total, x)
    return total


def lru_cache(maxsize):
    def decorate(function):
        results = dict()

        def cached(*values, **named):
            key = values + tuple(named.items())
            result = results.pop(key) if key in results else function(*values, **named)
            results[key] = result  # the latest is last
            if len(results) > maxsize:
                del results[next(iter(results))]
            return result

        return cached

    return decorate


cache = lru_cache(math.inf)


# itertools


def accumulate(values):
    total = 0
    for x in values:
        total += x
        yield total


def combinations_with_replacement(values, count):
    if count == 0:
        yield ()
        return
    for i, x in enumerate(values):
        for rest in combinations_with_replacement(values[i:], count - 1):
            yield (x,) + rest  # noqa: RUF005


def compress(values, flags):
    return (x for x, flag in zip(values, flags) if flag)


def cycle(values):
    while values:
        yield from values


def islice(values, count):
    return (x for _, x in zip(range(count), values))


def repeat(value):
    return cycle([value])


def takewhile(holds, values):
    for x in values:
        if not holds(x):
            return
        yield x


# array, struct, bisect and collections


def array(code, values=()):
    """A list, since the built-in array cannot be searched or compared. Packed rows of a kernel stay small."""
    return _array.array(code, values) if isinstance(values, bytes) else list(map(float, values))


class struct:
    class Struct:
        def __init__(self, layout):
            self.pack = partial(_struct.pack, layout)


def bisect(values, x):
    low, high = 0, len(values)
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if x < values[middle] else (middle + 1, high)
    return low


class defaultdict(dict):
    def __init__(self, make):
        super().__init__()
        self.make = make

    def __getitem__(self, key):
        return self.get(key) if key in self else self.setdefault(key, self.make())


class Counter(dict):
    def __init__(self, keys=()):
        super().__init__()
        self.update(keys)

    def update(self, keys):
        for key in keys:
            self[key] += 1

    def __getitem__(self, key):
        return self.get(key, 0)


# The modules. Each is a function that returns its names.


class _Module:
    pass


def _find(name):
    """The module of that name, made on first use and entered where `import` looks for it."""
    if name not in sys.modules:
        package, last = name.rsplit(".", 1)
        sys.modules[name] = _Module()
        setattr(_find(package), last, sys.modules[name])
    return sys.modules[name]


def _define(name, body):
    for key, value in body().items():
        setattr(_find(name), key, value)
