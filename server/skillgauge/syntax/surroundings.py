"""Judgements of a span that read the text just before it, kept while that text stays as it is."""

from collections.abc import Callable, Iterator
from functools import wraps
from itertools import islice, takewhile
from typing import Concatenate, ParamSpec, TypeVar

from skillgauge.syntax.document import Document, Placed
from skillgauge.syntax.text import Span

ResultT = TypeVar("ResultT")
Rest = ParamSpec("Rest")
_CHUNKS_BACK = 16
_BLOCKS_BACK = 60


def nearby_before(document: Document, offset: int) -> Iterator[Placed]:
    """The blocks that such a judgement may read, nearest first."""
    floor = document.chunk_at(offset) - _CHUNKS_BACK
    return takewhile(lambda placed: placed.number >= floor, islice(document.blocks_before(offset), _BLOCKS_BACK))


def local(
    judge: Callable[Concatenate[Document, Span, Rest], ResultT],
) -> Callable[Concatenate[Document, Span, Rest], ResultT]:
    """The judge reads only the span's chunk and `nearby_before`, and its result holds no offset."""

    @wraps(judge)
    def kept(document: Document, span: Span, /, *args: Rest.args, **kwargs: Rest.kwargs) -> ResultT:
        number = document.chunk_at(span.start)
        if number < 0:
            return judge(document, span, *args, **kwargs)
        base, cache = document.starts[number], document.chunks[number].cache
        key = judge, span.start - base, span.end - base
        inputs = document.chunks[max(0, number - _CHUNKS_BACK) : number], args
        last: tuple[object, ResultT] | None = cache.get(key)
        if last is None or last[0] != inputs:
            last = cache[key] = inputs, judge(document, span, *args, **kwargs)
        return last[1]

    return kept


def local_to_chunk(
    judge: Callable[Concatenate[Document, int, Rest], ResultT],
) -> Callable[Concatenate[Document, int, Rest], ResultT]:
    """As `local`, for all that is in the chunk of a number."""

    @wraps(judge)
    def kept(document: Document, number: int, /, *args: Rest.args, **kwargs: Rest.kwargs) -> ResultT:
        cache = document.chunks[number].cache
        inputs = document.chunks[max(0, number - _CHUNKS_BACK) : number], args
        last: tuple[object, ResultT] | None = cache.get(judge)
        if last is None or last[0] != inputs:
            last = cache[judge] = inputs, judge(document, number, *args, **kwargs)
        return last[1]

    return kept
