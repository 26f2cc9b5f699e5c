"""How a fit's settings were chosen by cross-validation. The fields are keys of the model file."""

import math
from itertools import islice, product
from typing import NamedTuple, Optional

LOG_LOSS, ACCURACY = "log_loss", "accuracy"
MIN_GAIN = 0.005  # on separable data the loss falls for ever, by amounts that soon stop mattering

# What can be tuned, each with 1 if a larger value regularises more, and else −1.
# Candidates are ordered by the first of these in which they differ.
TUNABLE = {"l1": 1, "l2": 1, "C": -1, "gamma": -1}


class Candidate(NamedTuple):
    settings: dict[str, float]
    score: Optional[float]  # the mean over the folds
    std_error: Optional[float]
    error: Optional[str]  # why it has no score


class Tuning(NamedTuple):
    folds: int
    metric: str
    candidates: list[Candidate]  # the most regularised first
    chosen: dict[str, float]

    @property
    def best(self) -> Candidate:
        """The one with the best score, which need not be the one that was chosen."""
        return min(self.candidates, key=self.loss_of)

    def loss_of(self, candidate: Candidate) -> float:
        """Its score, turned so that less is better."""
        if candidate.score is None:
            return math.inf
        return candidate.score if self.metric == LOG_LOSS else -candidate.score

    def candidate_at(self, settings: dict[str, float]) -> Candidate:
        return next(candidate for candidate in self.candidates if candidate.settings == settings)

    def is_still_gaining(self, name: str) -> bool:
        """Whether the best has this setting's last value, and the step there gained half a standard error."""
        best, values = self.best, self.values_of(name)
        if len(values) < 2 or best.settings[name] != values[-1] or values[-1] in (0.0, math.inf):
            return False
        gain = self.loss_of(self.candidate_at(best.settings | {name: values[-2]})) - self.loss_of(best)
        return max((best.std_error or 0.0) / 2, MIN_GAIN) < gain < math.inf

    def values_of(self, name: str) -> list[float]:
        """The values that one setting took, from the most regularised to the least."""
        return list(dict.fromkeys(candidate.settings[name] for candidate in self.candidates))


def is_sound_tuning(tuning: Tuning) -> bool:
    scored = [c.settings for c in tuning.candidates if c.score is not None and c.std_error is not None]
    return (
        tuning.metric in (LOG_LOSS, ACCURACY)
        and tuning.folds >= 2
        and tuning.chosen in scored
        and len(scored) == sum(c.error is None for c in tuning.candidates)
        and all(c.settings.keys() == tuning.chosen.keys() <= TUNABLE.keys() for c in tuning.candidates)
        and [tuple(c.settings[name] for name in tuning.chosen) for c in tuning.candidates]
        == list(islice(product(*map(tuning.values_of, tuning.chosen)), len(tuning.candidates) + 1))
    )
