"""The subject of one audit."""

from typing import Any

from skillgauge.model.config import Config
from skillgauge.model.hosts import Host
from skillgauge.model.snapshot import Bundle, Snapshot
from skillgauge.syntax.memo import derived
from skillgauge.syntax.text import composed


class Skill:
    def __init__(self, snapshot: Snapshot, config: Config) -> None:
        self.snapshot = snapshot
        self.config = config
        self.rubric = config.rubric
        self.bundle = snapshot.bundle
        self.document = snapshot.entry.document
        self.text = self.document.text
        self.frontmatter = self.document.frontmatter
        self.name = composed(self.frontmatter.string("name"))
        self.targets = _targets(self.bundle, config)
        self.cache: dict[Any, Any] = {}

    def is_on(self, key: str) -> bool:
        return self.frontmatter.string(key).lower() in ("true", "yes", "on", "1")


@derived
def _targets(bundle: Bundle, config: Config) -> tuple[Host, ...]:
    return config.known_hosts.targets(config.hosts, bundle.ancestors)
