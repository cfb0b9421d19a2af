"""skillgauge/review, and noticing what the command line has stored."""

import asyncio
from pathlib import Path
from typing import Any

from lsprotocol import types

from skillgauge.lsp.lab_jobs import Jobs
from skillgauge.lsp.server import Server
from skillgauge.project import store
from skillgauge.views.escaping import inert

_POLL_SECONDS = 1.0


class _StoreWatcher:
    """The store lies outside every workspace, where no client watches."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._stamps: dict[Path, store.Stamp] = {}

    def poll(self) -> None:
        if not self._server.protocol.is_shut_down:
            asyncio.get_running_loop().call_later(_POLL_SECONDS, self.poll)
            self.look()

    def look(self) -> None:
        session = self._server.session
        old, self._stamps = self._stamps, {}
        for skill in session.skills.values():
            if skill.folder:
                stamp = self._stamps[skill.folder.entry] = store.stamp(skill.folder)
                if stamp != old.get(skill.folder.entry, ()):
                    session.mark_stale(skill)
        session.flush()


def register(server: Server) -> None:
    jobs, watcher = Jobs(server), _StoreWatcher(server)
    server.session.on_initialized.append(watcher.poll)

    @server.feature(types.WINDOW_WORK_DONE_PROGRESS_CANCEL)
    def cancel(params: types.WorkDoneProgressCancelParams) -> None:
        jobs.cancel(params.token)

    @server.feature("skillgauge/review")
    async def review(params: Any) -> dict[str, Any]:
        skill = jobs.skill_of(params)
        result = await jobs.run("review", f"Reviewing {skill.report.snapshot.bundle.folder}", skill, params)
        watcher.look()
        is_stale = skill.buffers and skill.report.stored.report_keys.get("review", {}).get("stale")
        message = "The skill was edited during its review, so the review is stale." if is_stale else result["message"]
        return {"message": inert(message), "record": result["record"]}
