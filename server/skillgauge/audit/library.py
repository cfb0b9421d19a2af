"""The skills under one path, and what each means for the others. Paths are absolute, with forward slashes."""

from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from skillgauge.audit.rivalry import Claim, Claims, is_near_copy
from skillgauge.facts.pitch import Pitch, shared_phrases
from skillgauge.model.hosts import Hosts
from skillgauge.model.spelling import nearest
from skillgauge.rules.library import ALONE, Others, Overrun, Standing

_MOST_NEAR = 30
_MOST_MISSING = 50


class Listed(NamedTuple):
    """What a skill takes of one host's listing."""

    host: str
    shelf: str
    length: int


class Card(NamedTuple):
    """What other skills need to know of one."""

    folder: str
    name: str
    line: int  # of its name, from 0
    shelf: str  # the skills folder that a host loads it from; empty when none does
    home: str  # the host's folder that holds it, such as .claude
    sees: tuple[str, ...]  # the homes that its hosts load from; none for any
    pitch: Pitch | None  # None when the agent cannot choose it
    listed: tuple[Listed, ...]


Known = tuple[str, str]  # a name that can be handed off to, and its home


def _endings(name: str) -> tuple[str, str]:
    return f"{name[:4]}*", f"*{name[-4:]}"


class _Shelf:
    def __init__(self) -> None:
        self.by_name: dict[str, list[str]] = {}  # folders, sorted
        self.by_ending: dict[str, set[str]] = defaultdict(set)  # names
        self.claims = Claims()
        self.size = 0

    def add(self, card: Card) -> None:
        self.size += 1
        insort(self.by_name.setdefault(card.name, []), card.folder)
        for ending in _endings(card.name):
            self.by_ending[ending].add(card.name)
        if card.pitch:
            self.claims.add(Claim(card.folder, card.name, card.pitch))

    def remove(self, card: Card) -> None:
        self.size -= 1
        self.by_name[card.name].remove(card.folder)
        if not self.by_name[card.name]:
            del self.by_name[card.name]
            for ending in _endings(card.name):
                self.by_ending[ending].discard(card.name)
        if card.pitch:
            self.claims.remove(Claim(card.folder, card.name, card.pitch))

    def near_name(self, name: str) -> str:
        alike = (self.by_ending.get(ending, ()) for ending in _endings(name))
        return (
            nearest(name, sorted({each for names in alike if len(names) <= _MOST_NEAR for each in names}), 0.85) or ""
        )


class _Listing:
    def __init__(self) -> None:
        self.longest_first: list[tuple[int, str]] = []
        self.total = 0


class Library:
    """Changing a card and asking for a standing both take about the same time in a library of any size."""

    def __init__(self, hosts: Hosts, cards: Iterable[Card] = (), around: frozenset[Known] = frozenset()) -> None:
        self.cards: dict[str, Card] = {}
        self.around = around  # what can be handed off to, and is not among the cards
        self._hosts = hosts
        self._homes = ("", *{home for host in hosts.by_id.values() for home in (*host.folders, *host.shared_folders)})
        self._shelves: dict[str, _Shelf] = defaultdict(_Shelf)
        self._listings: dict[tuple[str, str], _Listing] = defaultdict(_Listing)
        self._known: Counter[Known] = Counter()
        for card in cards:
            self.put(card)

    def put(self, card: Card) -> bool:
        """True when that changed anything."""
        if self.cards.get(card.folder) == card:
            return False
        self.remove(card.folder)
        self.cards[card.folder] = card
        self._known.update(_known_as(card))
        self._shelves[card.shelf].add(card)
        for host, shelf, length in card.listed:
            listing = self._listings[host, shelf]
            listing.total += length
            insort(listing.longest_first, (-length, card.folder))
        return True

    def remove(self, folder: str) -> None:
        if not (card := self.cards.pop(folder, None)):
            return
        for known in _known_as(card):
            self._known[known] -= 1
            if not self._known[known]:
                del self._known[known]
        self._shelves[card.shelf].remove(card)
        for host, shelf, length in card.listed:
            listing = self._listings[host, shelf]
            listing.total -= length
            listing.longest_first.remove((-length, folder))

    def standing(self, folder: str) -> Standing:
        """Without `missing`, which depends on the skill's body."""
        card = self.cards[folder]
        if not card.shelf:
            return ALONE
        shelf, start = self._shelves[card.shelf], len(card.shelf.rstrip("/")) + 1
        standing = Standing(overruns=self._overruns(card))
        if len(same := shelf.by_name[card.name]) > 1:
            standing = standing._replace(namesakes=Others(same[same[0] == folder][start:], len(same) - 2))
        if card.pitch and (rivals := shelf.claims.rivals(Claim(folder, card.name, card.pitch))):
            phrases = tuple(shared_phrases(card.pitch, rivals[0].pitch)) or (card.pitch.text,)
            others, is_copy = (
                Others(rivals[0].folder[start:], len(rivals) - 1),
                is_near_copy(card.pitch, rivals[0].pitch),
            )
            standing = standing._replace(rivals=others, phrases=phrases, is_near_copy=is_copy)
        return standing

    def missing(self, folder: str, names: Iterable[str]) -> tuple[tuple[str, str], ...]:
        """A skill that is alone on its shelf was published alone, and its siblings may be anywhere."""
        card = self.cards[folder]
        shelf = self._shelves[card.shelf]
        if not card.shelf or shelf.size < 2:
            return ()
        homes = ("", *card.sees) if card.sees else self._homes
        absent = [
            name
            for name in sorted(set(names))
            if not any((name, home) in self._known or (name, home) in self.around for home in homes)
        ]
        return tuple((name, shelf.near_name(name)) for name in absent[:_MOST_MISSING])

    def _overruns(self, card: Card) -> tuple[Overrun, ...]:
        overruns = []
        for host_id, shelf, length in card.listed:
            listing, host = self._listings[host_id, shelf], self._hosts.by_id[host_id]
            budget, skills = host.facts["listing_budget"], len(listing.longest_first)
            if listing.total > budget.limit and skills > 1 and listing.longest_first[0][1] == card.folder:
                overruns.append(Overrun(host.title, budget.effect, budget.limit, listing.total, skills, length))
        return tuple(overruns)


def _known_as(card: Card) -> set[Known]:
    return {(name.lower(), card.home) for name in (card.name, card.folder.rpartition("/")[2])}
