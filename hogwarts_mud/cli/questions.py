"""`questions`: checking and importing packs, trying the judge, and reading players' reports."""

import json
import re
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import click
from pydantic import BaseModel, ConfigDict, ValidationError

from hogwarts_mud.castle.viewing import time_of_day
from hogwarts_mud.cli.options import (
    data_option,
    existing_journal,
    json_option,
    open_journal,
    print_table,
    settings_option,
)
from hogwarts_mud.questions.judge.verdict import WRONG, judge
from hogwarts_mud.questions.question import (
    LONGEST_CATEGORY,
    BadEntry,
    Question,
    checked_question,
    tidy,
)
from hogwarts_mud.questions.reading import read_questions
from hogwarts_mud.settings.config import Settings, world_for
from hogwarts_mud.settings.files import SetupError
from hogwarts_mud.store.journal import Journal
from hogwarts_mud.store.packs import Contents, contents
from hogwarts_mud.text.clean import clean, fold
from hogwarts_mud.text.style import counted

_LARGEST_PACK = 100_000
_WRITTEN_AT_ONCE, _SECONDS_BETWEEN_WRITES = 2000, 0.03
_LONGEST_NAME = 40
_LONGEST_CASE = 100_000


@click.group()
def questions() -> None:
    """Check, import and try out trivia questions."""


class _Reading:
    """The good questions in some files. Each fault goes to standard error, and is counted."""

    def __init__(self, files: Sequence[Path]) -> None:
        self._files = files
        self.bad_entries = self.bad_files = 0

    def __iter__(self) -> Iterator[Question]:
        for path in self._files:
            try:
                for entry in read_questions(path):
                    if isinstance(entry, Question):
                        yield entry
                    else:
                        self.bad_entries += 1
                        click.echo(str(entry), err=True)
            except SetupError as error:
                self.bad_files += 1
                click.echo(str(error), err=True)


@questions.command()
@click.argument("files", metavar="[FILE]...", nargs=-1, type=click.Path(path_type=Path))
@json_option
@settings_option
@data_option
def check(files: Sequence[Path], as_json: bool, settings: Settings, data: Path | None) -> None:
    """Read question files, or with none the built-in box. Exits 1 if anything is bad."""
    world = world_for("trivia", settings.server.world_folder)
    reading = _Reading(files or sorted((world / "trivia" / "questions").glob("*.jsonl")))
    categories: Counter[str] = Counter()
    for question in reading:
        categories[question.category or "(no category)"] += 1
        if as_json:
            sys.stdout.write(json.dumps(question._asdict()) + "\n")
    if not as_json:
        for category, count in categories.items():
            click.echo(f"{count:>7}  {category}")
        click.echo(f"{counted(categories.total(), 'question')} read, {reading.bad_entries} bad.")
    sys.exit(1 if reading.bad_entries or reading.bad_files else 0)


def _pack_name(text: str) -> str:
    """One word, so that it can be typed after `pack=`."""
    name = re.sub(r"[^\w.-]+", "-", fold(clean(text))).strip("-.")[:_LONGEST_NAME].rstrip("-.")
    if not name:
        raise click.UsageError(f"{text!r} will not do as a pack's name. Give one with --name.")
    return name


@questions.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--category", metavar="C", help="Put every question in this category.")
@click.option(
    "--name", metavar="NAME", help="The pack to make or add to. Default: the file's name."
)
@click.option("--skip-bad", is_flag=True, help="Go on past bad entries, and add the rest.")
@settings_option
@data_option
def import_pack(
    file: Path,
    category: str | None,
    name: str | None,
    skip_bad: bool,
    settings: Settings,
    data: Path | None,
) -> None:
    """Add a pack to the data folder. A running server offers it at once."""
    folder, name = data or settings.server.data_folder, _pack_name(name or file.stem)
    try:
        label = tidy("category", category or "", LONGEST_CATEGORY)
    except BadEntry as error:
        raise click.BadParameter(str(error), param_hint="--category") from error
    reading, fresh = _Reading([file]), {}
    for question in reading:
        fresh[question.identity] = question._replace(category=label or question.category)
        _check_size(len(fresh))
    if reading.bad_files or not fresh:
        raise click.ClickException("Nothing was added.")
    if reading.bad_entries and not skip_bad:
        raise click.ClickException(
            f"Nothing was added, because of the {reading.bad_entries} bad above. "
            f"Mend the file, or pass --skip-bad to add the other {len(fresh)}."
        )
    with open_journal(folder) as journal:
        ids = journal.packs.ids(name)
        had = {each.identity: each for each in map(Question.restored, journal.packs.questions(ids))}
        pack = had | fresh
        _check_size(len(pack))
        _store(journal, name, contents(question.stored() for question in pack.values()), ids)
    added = counted(len(pack) - len(had), "question")
    click.echo(f"Added {added} to {name}, which has {len(pack)}. To play: host trivia pack={name}")


def _store(journal: Journal, name: str, pack: Contents, old_ids: Sequence[int]) -> None:
    """The new questions go in by short writes, so that a running server's games go on between."""
    new = sorted(pack.entries.keys() - set(old_ids))
    for at in range(0, len(new), _WRITTEN_AT_ONCE):
        with journal.writing():
            journal.packs.add_questions(
                (n, pack.entries[n]) for n in new[at : at + _WRITTEN_AT_ONCE]
            )
        time.sleep(_SECONDS_BETWEEN_WRITES)
    with journal.writing():
        if journal.packs.ids(name) != old_ids:
            raise click.ClickException(f"Nothing was added: {name} has just changed. Try again.")
        journal.packs.put(name, pack)


def _check_size(count: int) -> None:
    if count > _LARGEST_PACK:
        raise click.ClickException(f"Nothing was added: a pack holds {_LARGEST_PACK:,} at most.")


@questions.command("list")
@json_option
@settings_option
@data_option
def list_packs(as_json: bool, settings: Settings, data: Path | None) -> None:
    """List the imported packs."""
    with existing_journal(settings, data, "packs") as journal:
        packs = journal.packs.listed() if journal else []
    if as_json:
        for pack in packs:
            click.echo(json.dumps({"name": pack.name, "questions": pack.size}))
    elif journal:
        print_table(("Pack", "Questions"), [(pack.name, str(pack.size)) for pack in packs])


@questions.command()
@click.argument("name")
@settings_option
@data_option
def remove(name: str, settings: Settings, data: Path | None) -> None:
    """Remove a pack. Games that were played with it keep their questions."""
    with existing_journal(settings, data, "packs") as journal:
        if journal is None or not journal.packs.remove(_pack_name(name)):
            raise click.ClickException(f"There is no pack {name!r}. `questions list` lists them.")
    click.echo(f"Removed {_pack_name(name)}.")


@questions.command()
@json_option
@settings_option
@data_option
def reports(as_json: bool, settings: Settings, data: Path | None) -> None:
    """List the questions that players have reported."""
    with existing_journal(settings, data, "reports") as journal:
        found = journal.packs.reports() if journal else []
    if as_json:
        for game, player, question, note, at in found:
            fields = {"game": game, "player": player, "question": question, "note": note, "at": at}
            click.echo(json.dumps(fields))
    elif journal:
        rows = [(time_of_day(at), str(game), *rest) for game, *rest, at in found]
        print_table(("When", "Game", "Player", "Question", "Note"), rows)


class _Case(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)
    question: str | None = None
    answer: str
    accept: list[str] | None = None
    wrong: list[str] | None = None
    typed: str


def _verdict(row: bytes) -> str:
    if len(row) > _LONGEST_CASE:
        raise BadEntry(f"longer than {_LONGEST_CASE:,} bytes")
    try:
        case = _Case.model_validate_json(row.removeprefix(b"\xef\xbb\xbf"))
    except ValidationError as failure:
        error = failure.errors()[0]
        raise BadEntry(": ".join([*map(str, error["loc"][:1]), error["msg"]])) from failure
    accept, wrong = case.accept or (), case.wrong or ()
    return judge(
        checked_question(case.question or "?", case.answer, accept, wrong), clean(case.typed)
    )


@questions.command("judge")
@settings_option
@data_option
def judge_lines(settings: Settings, data: Path | None) -> None:
    """Judge JSON Lines from standard input: question, answer, accept, wrong and typed.

    Prints right, wrong or vague for each. A bad line is named on standard error and printed as
    wrong, so that the lines still match; the exit status is then 1.
    """
    bad = False
    for number, row in enumerate(sys.stdin.buffer, 1):
        try:
            if row.strip():
                click.echo(_verdict(row))
        except BadEntry as error:
            bad = True
            click.echo(str(SetupError(f"line {number}", error)), err=True)
            click.echo(WRONG)
    sys.exit(int(bad))
