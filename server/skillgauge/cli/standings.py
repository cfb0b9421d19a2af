"""Comparing the skills of a check with each other. Each PATH is a library of its own."""

from collections import Counter, defaultdict
from pathlib import Path

from skillgauge.audit.library import Library
from skillgauge.cli.parallel import Workers
from skillgauge.cli.selection import Job, configurations
from skillgauge.project.built_in import default_config
from skillgauge.project.catalogue import Catalogued, catalogued, known_around, standing_in
from skillgauge.rules.library import ALONE, Standing


def _catalogued(job: Job) -> Catalogued:
    return catalogued(job.found, configurations(job.options).config_for(job.found.entry.parent))


def standings(jobs: list[Job], workers: Workers) -> list[Standing]:
    """One for each job."""
    sizes = Counter(job.found.root for job in jobs if job.stdin is None)
    compared = [job for job in jobs if job.stdin is None and sizes[job.found.root] > 1]
    by_root: dict[Path, dict[Path, Catalogued]] = defaultdict(dict)
    for job, skill in zip(compared, workers.in_order(_catalogued, compared, "descriptions"), strict=True):
        by_root[job.found.root][job.found.entry] = skill
    found = {}
    for root, skills in by_root.items():
        cards, hosts = [skill.card for skill in skills.values()], default_config().known_hosts
        library = Library(hosts, cards)
        if any(library.missing(card.folder, names) for card, names in skills.values() if names):
            library.around = known_around(root, cards, hosts)  # a search beyond the PATH, so only when it is needed
        found.update({entry: standing_in(library, skill) for entry, skill in skills.items()})
    return [found.get(job.found.entry, ALONE) for job in jobs]
