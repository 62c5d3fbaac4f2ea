"""What `stats` shows, the same on admin@ and on the command line."""

import json
from typing import NamedTuple

from tabulate import tabulate

from hogwarts_mud.settings.config import Backups
from hogwarts_mud.store.backups import Backup
from hogwarts_mud.store.stats import DayCounts, Totals
from hogwarts_mud.text.dates import date_and_time, day
from hogwarts_mud.text.style import counted

USUAL_DAYS, MOST_DAYS = 14, 3660
_HEADINGS = (
    ("Day", "", "Guest", "Account", "Most", "Games", "Games", "New"),
    ("(UTC)", "Visits", "visitors", "visitors", "at once", "begun", "finished", "accounts"),
)


def first_day(now: float, days: int) -> str:
    return day(now - (days - 1) * 86400)


class Stats(NamedTuple):
    since: str
    days: list[DayCounts]
    totals: Totals
    backup: Backup | None

    def as_json(self) -> str:
        backup = self.backup and {"at": self.backup.at, "file": str(self.backup.path)}
        days = [each._asdict() for each in self.days]
        return json.dumps({"days": days, "totals": self.totals._asdict(), "backup": backup})

    def as_rows(self, schedule: Backups) -> list[str]:
        totals, backup = self.totals, self.backup
        table = tabulate([*_HEADINGS, *self.days], (), "plain", missingval="-", stralign="right")
        return [
            *(table.splitlines() if self.days else [f"Nothing is counted since {self.since}."]),
            "",
            f"In all: {counted(totals.visits, 'visit')}, and at most {totals.most_connected} at "
            f"once; {counted(totals.games_begun, 'game')} begun, {totals.games_finished} finished.",
            f"Accounts: {totals.accounts} now, of {totals.new_accounts} made.",
            f"Latest backup: {date_and_time(backup.at)}, {backup.path}"
            if backup
            else "Latest backup: none in the backups' folder.",
            f"One is made every {schedule.every_hours:g} h, and {schedule.keep} are kept."
            if schedule.every_hours
            else "None is scheduled. To change that, set every_hours under [backups].",
        ]
