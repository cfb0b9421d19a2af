"""Finding every rule and check in this package."""

from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from pkgutil import walk_packages
from typing import NamedTuple

from skillgauge import rules
from skillgauge.facts.skill import Skill
from skillgauge.model.findings import Finding, Rule

CheckFunction = Callable[[Skill], Iterable[Finding]]


class Check(NamedTuple):
    run: CheckFunction
    reads_body: bool


_CHECKS: list[Check] = []


def check(run: CheckFunction) -> CheckFunction:
    _CHECKS.append(Check(run, True))
    return run


def head_check(run: CheckFunction) -> CheckFunction:
    """A check whose findings do not depend on the body of SKILL.md, so typing there does not run it again.

    They outlive the Skill, so their fixes must not hold it.
    """
    _CHECKS.append(Check(run, False))
    return run


@cache
def all_rules() -> dict[str, Rule]:
    modules = [import_module(module.name) for module in walk_packages(rules.__path__, f"{rules.__name__}.")]
    found = {value.code: value for module in modules for value in vars(module).values() if isinstance(value, Rule)}
    return dict(sorted(found.items()))


@cache
def all_checks() -> tuple[Check, ...]:
    all_rules()
    return tuple(sorted(_CHECKS, key=lambda each: (each.run.__module__, each.run.__name__)))
