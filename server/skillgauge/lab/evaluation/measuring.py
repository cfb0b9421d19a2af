"""From runs to pass rates, the gain and its interval."""

from collections.abc import Sequence
from random import Random
from statistics import fmean, quantiles, stdev
from typing import Any

from skillgauge.model.findings import counted

ARMS = WITH, WITHOUT = "with_skill", "without_skill"
LEAST_TASKS = 5
RESAMPLES = 10_000
Run = dict[str, Any]  # as benchmark.json has it
_FIGURES = ("pass_rate", "time_seconds", "tokens")


def _rounded(value: float) -> float:
    """Also so that an error of rounding cannot lift a bound of zero above it."""
    return round(value, 6) + 0.0


def interval(gains: Sequence[float], seed: int) -> tuple[float, float]:
    """The 95% percentile bootstrap of the mean. Each gain is one task's, so its two arms are drawn together."""
    random = Random(seed)
    means = [fmean(random.choices(gains, k=len(gains))) for _ in range(RESAMPLES)]
    cuts = quantiles(means, n=40, method="inclusive")
    return _rounded(cuts[0]), _rounded(cuts[-1])


def run_summary(runs: list[Run]) -> dict[str, Any]:
    summary: dict[str, Any] = {arm: {} for arm in ARMS}
    for arm in ARMS:
        for figure in _FIGURES:
            values = [run["result"][figure] for run in runs if run["configuration"] == arm]
            spread = stdev(values) if len(values) > 1 else 0
            found = {"mean": fmean(values), "stddev": spread, "min": min(values), "max": max(values)}
            summary[arm][figure] = {key: _rounded(value) for key, value in found.items()}
    means = {figure: [summary[arm][figure]["mean"] for arm in ARMS] for figure in _FIGURES}
    return {**summary, "delta": {figure: _rounded(first - second) for figure, (first, second) in means.items()}}


def points(share: float) -> str:
    return f"{share * 100:+.1f}"


def _conclusion(tasks: int, gain: float, low: float, high: float) -> tuple[str, str]:
    found = f"a gain of {points(gain)} points over {counted(tasks, 'task')}"
    if tasks < LEAST_TASKS:
        worse = " So far it does worse than no skill." * (gain < 0)
        return "too_few_tasks", f"Too few tasks to tell: {found}, and it takes {LEAST_TASKS}.{worse}"
    found += f" (95% interval {points(low)} to {points(high)})"
    if low > 0:
        return "helps", f"The skill helps: {found}."
    if high < 0:
        return "harmful", f"The skill does harm: {found}."
    return "no_proven_gain", f"No proven gain, as the interval includes zero: {found}."


def measurement(runs: list[Run], seed: int) -> dict[str, Any]:
    """Every task must have runs in both arms. Each task weighs the same."""
    rates: dict[Any, dict[str, list[float]]] = {}
    for run in runs:
        rates.setdefault(run["eval_id"], {arm: [] for arm in ARMS})[run["configuration"]].append(
            run["result"]["pass_rate"]
        )
    gains = [fmean(arms[WITH]) - fmean(arms[WITHOUT]) for arms in rates.values()]
    gain, (low, high) = _rounded(fmean(gains)), interval(gains, seed)
    verdict, conclusion = _conclusion(len(gains), gain, low, high)
    failed = {arm: sum(bool(run.get("error")) for run in runs if run["configuration"] == arm) for arm in ARMS}
    if any(failed.values()):
        conclusion += f" Failed runs count as 0: {failed[WITH]} with the skill, {failed[WITHOUT]} without."
    summary = run_summary(runs)
    return {
        "verdict": verdict,
        "conclusion": conclusion,
        "gain": gain,
        "interval": [low, high],
        "seed": seed,
        "pass_rate": {arm: _rounded(fmean(fmean(arms[arm]) for arms in rates.values())) for arm in ARMS},
        **{figure: {arm: summary[arm][figure]["mean"] for arm in ARMS} for figure in _FIGURES[1:]},
        "tokens_estimated": any(run.get("tokens_estimated") for run in runs),
        "failed_runs": failed,
        "tasks": [{"id": key, **{arm: _rounded(fmean(arms[arm])) for arm in ARMS}} for key, arms in rates.items()],
    }
