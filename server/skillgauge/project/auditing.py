"""From a folder to its report. The editor and the command line both come through here, so they agree."""

from collections.abc import Iterable
from contextlib import suppress

from skillgauge.audit.run import NOTHING_STORED, audit
from skillgauge.model.config import Config
from skillgauge.model.findings import Finding
from skillgauge.model.report import Report, Stored
from skillgauge.model.snapshot import Snapshot
from skillgauge.model.tables import DataError, Table
from skillgauge.project import store
from skillgauge.project.folder import SkillFolder
from skillgauge.project.stored_review import review_of, stale_review


def audit_folder(
    folder: SkillFolder, snapshot: Snapshot, config: Config, *, isolated: bool = False, extra: Iterable[Finding] = ()
) -> Report:
    """Runs on every keystroke. `isolated` leaves out whatever is stored about the skill."""
    stamp = () if isolated else store.stamp(folder)
    stored = _review(store.entries(stamp), folder, snapshot, config) if stamp else NOTHING_STORED
    return audit(snapshot, config, stored, extra)


def _review(known: tuple[store.Entry, ...], folder: SkillFolder, snapshot: Snapshot, config: Config) -> Stored:
    with suppress(DataError):  # a damaged result is as good as none
        entry = store.current(known, "review", folder, snapshot)
        if entry and entry.record.get("rubric_version") == config.rubric.version:
            return review_of(Table(entry.record, "review"), snapshot)
        if entry := store.latest(known, "review", folder):
            return stale_review(Table(entry.record, "review"))
    return NOTHING_STORED
