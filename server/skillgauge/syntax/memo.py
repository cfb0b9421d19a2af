"""Results cached on the immutable object that they were computed from, so they die with it."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar


class Owner(Protocol):
    @property
    def cache(self) -> dict[Any, Any]: ...


OwnerT = TypeVar("OwnerT", bound=Owner)
ResultT = TypeVar("ResultT")
Rest = ParamSpec("Rest")


def derived(
    compute: Callable[Concatenate[OwnerT, Rest], ResultT],
) -> Callable[Concatenate[OwnerT, Rest], ResultT]:
    """Keep the last result on the first argument, while the other (positional) arguments stay equal."""

    @wraps(compute)
    def cached(owner: OwnerT, /, *args: Rest.args, **kwargs: Rest.kwargs) -> ResultT:
        last: tuple[object, ResultT] | None = owner.cache.get(compute)
        if last is None or last[0] != args:
            last = owner.cache[compute] = (args, compute(owner, *args, **kwargs))
        return last[1]

    return cached
