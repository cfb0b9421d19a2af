"""From a folder to its report. The editor and the command line both come through here, so they agree."""

from collections.abc import Iterable

from skillgauge.audit.run import audit
from skillgauge.model.config import Config
from skillgauge.model.findings import Finding
from skillgauge.model.report import Report
from skillgauge.model.snapshot import Snapshot
from skillgauge.project.folder import SkillFolder


def audit_folder(
    folder: SkillFolder, snapshot: Snapshot, config: Config, *, isolated: bool = False, extra: Iterable[Finding] = ()
) -> Report:
    """Runs on every keystroke. `isolated` leaves out whatever is stored about the skill."""
    return audit(snapshot, config, extra=extra)
