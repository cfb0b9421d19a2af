"""The report of an audit that broke off."""

from skillgauge.model.config import Config
from skillgauge.model.report import Evidence, ItemScore, Report, Stored
from skillgauge.model.snapshot import Snapshot
from skillgauge.rules.reliability.reading import INCOMPLETE
from skillgauge.syntax.text import Span


def failed_report(snapshot: Snapshot, config: Config, error: Exception) -> Report:
    message = f"The audit failed ({type(error).__name__}), so it is incomplete and cannot pass."
    evidence = (Evidence("This item could not be scored."),)
    items = {key: ItemScore(0, evidence, item.advice, item.source) for key, item in config.rubric.items.items()}
    return Report(
        snapshot, config.rubric, (), (INCOMPLETE.at(Span(0, 0), message, critical=True),), (), items, Stored()
    )
