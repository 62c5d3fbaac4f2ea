"""`questions`: checking, importing and exporting packs, trying the judge, and players' reports."""

import json
import re
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import click
from pydantic import BaseModel, ConfigDict, ValidationError

from hogwarts_mud.cli.databases import existing_journal, open_journal, writing
from hogwarts_mud.cli.options import data_option, json_option, print_table, settings_option
from hogwarts_mud.questions.export import WRITERS, json_line
from hogwarts_mud.questions.formats.keys import KEY_STYLES
from hogwarts_mud.questions.judge.verdict import WRONG, judge
from hogwarts_mud.questions.merging import kept
from hogwarts_mud.questions.question import (
    LONGEST_CATEGORY,
    BadEntry,
    Question,
    checked_question,
    tidy,
)
from hogwarts_mud.questions.reading import LeftOut, read_questions
from hogwarts_mud.settings.config import Settings, world_for
from hogwarts_mud.settings.files import SetupError
from hogwarts_mud.store.journal import Journal
from hogwarts_mud.store.packs import PackContents, contents
from hogwarts_mud.text.clean import clean, fold
from hogwarts_mud.text.dates import date_and_time
from hogwarts_mud.text.style import counted, listed

_LARGEST_PACK = 100_000
_WRITTEN_AT_ONCE, _SECONDS_BETWEEN_WRITES = 2000, 0.03
_LONGEST_NAME = 40
_LONGEST_CASE = 100_000
_PREVIEWED = 3


def _known_encoding(
    context: click.Context, option: click.Parameter, name: str | None
) -> str | None:
    try:
        if name is not None:
            "a".encode(name)
    except (LookupError, ValueError) as error:
        raise click.BadParameter(f"{name!r} is no text encoding; try utf-8 or cp1252") from error
    return name


_encoding_option = click.option(
    "--encoding", metavar="E", callback=_known_encoding, help="Such as cp1252. Default: detected."
)
_keys_option = click.option(
    "--keys",
    "key_style",
    type=click.Choice(KEY_STYLES),
    help="How an answer names one of its options. Default: what the file shows.",
)


@click.group()
def questions() -> None:
    """Check, import, export and try out trivia questions."""


class _Reading:
    """The good questions in some files. Each fault goes to standard error, and is counted."""

    def __init__(self, files: Sequence[Path], encoding: str | None, key_style: str | None) -> None:
        self._files, self._encoding, self._key_style = files, encoding, key_style
        self.bad_entries = self.bad_files = self.left_out = 0

    def __iter__(self) -> Iterator[Question]:
        for path in self._files:
            try:
                for entry in read_questions(path, self._encoding, self._key_style):
                    if isinstance(entry, Question):
                        yield entry
                        continue
                    click.echo(str(entry), err=True)
                    if isinstance(entry, LeftOut):
                        self.left_out += 1
                    else:
                        self.bad_entries += 1
            except SetupError as error:
                self.bad_files += 1
                click.echo(str(error), err=True)


@questions.command()
@click.argument("files", metavar="[FILE]...", nargs=-1, type=click.Path(path_type=Path))
@json_option
@_encoding_option
@_keys_option
@settings_option
@data_option
def check(
    files: Sequence[Path],
    as_json: bool,
    encoding: str | None,
    key_style: str | None,
    settings: Settings,
    data: Path | None,
) -> None:
    """Read question files, or with none the built-in box. Exits 1 if anything is bad."""
    world = world_for("trivia", settings.server.world_folder)
    box = sorted((world / "trivia" / "questions").glob("*.jsonl"))
    reading = _Reading(files or box, encoding, key_style)
    categories: Counter[str] = Counter()
    for number, question in enumerate(reading):
        categories[question.category or "(no category)"] += 1
        if as_json:
            _print_json(question)
        elif number < _PREVIEWED:
            click.echo(_preview(question))
    if not as_json:
        for category, count in categories.items():
            click.echo(f"{count:>7}  {category}")
        read = counted(categories.total(), "question")
        left_out = f", {reading.left_out} left out" if reading.left_out else ""
        click.echo(f"{read} read, {reading.bad_entries} bad{left_out}.")
    sys.exit(1 if reading.bad_entries or reading.bad_files else 0)


def _print_json(question: Question) -> None:
    """In UTF-8 whatever the locale, since the output is a pack."""
    sys.stdout.buffer.write(json_line(question).encode())


def _preview(question: Question) -> str:
    parts = {"Answer": [question.answer], "Also right": question.accept, "Wrong": question.wrong}
    rows = [f"  {title}: {' | '.join(texts)}\n" for title, texts in parts.items() if texts]
    return f"{question.as_read}\n{''.join(rows)}"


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
@_encoding_option
@_keys_option
@settings_option
@data_option
def import_pack(
    file: Path,
    category: str | None,
    name: str | None,
    skip_bad: bool,
    encoding: str | None,
    key_style: str | None,
    settings: Settings,
    data: Path | None,
) -> None:
    """Add a pack to the data folder. A running server offers it at once."""
    name = _pack_name(name or file.stem)
    try:
        label = tidy("category", category or "", LONGEST_CATEGORY)
    except BadEntry as error:
        raise click.BadParameter(str(error), param_hint="--category") from error
    reading, fresh = _Reading([file], encoding, key_style), {}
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
    with open_journal(settings, data) as journal:
        ids = journal.packs.ids(name)
        had = list(map(Question.restored, journal.packs.questions(ids)))
        pack = [*kept(had, list(fresh.values())), *fresh.values()]
        _check_size(len(pack))
        _store(journal, name, contents(question.stored() for question in pack), ids)
    remaining = {question.identity for question in pack}
    replaced = sum(question.identity not in remaining for question in had)
    added = counted(max(0, len(pack) - len(had)), "question")
    click.echo(f"Added {added} to {name}, which has {len(pack)}. To play: host trivia pack={name}")
    if replaced:
        click.echo(f"Replaced the answer of {counted(replaced, 'question')}.")


def _store(journal: Journal, name: str, pack: PackContents, old_ids: Sequence[int]) -> None:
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
            click.echo(
                json.dumps({"name": pack.name, "questions": pack.size}, ensure_ascii=False).encode()
            )
    elif journal:
        print_table(("Pack", "Questions"), [(pack.name, str(pack.size)) for pack in packs])


@questions.command()
@click.argument("name")
@settings_option
@data_option
def remove(name: str, settings: Settings, data: Path | None) -> None:
    """Remove a pack. Games that were played with it keep their questions."""
    with existing_journal(settings, data, "packs") as journal, writing(journal):
        if journal is None or not journal.packs.remove(_pack_name(name)):
            raise click.ClickException(f"There is no pack {name!r}. `questions list` lists them.")
    click.echo(f"Removed {_pack_name(name)}.")


@questions.command()
@click.argument("name")
@click.argument("file", required=False, type=click.Path(path_type=Path))
@settings_option
@data_option
def export(name: str, file: Path | None, settings: Settings, data: Path | None) -> None:
    """Write a pack to a new .jsonl, .csv or .xlsx file, or as JSON Lines to standard output."""
    if file and file.suffix.lower() not in WRITERS:
        raise click.UsageError(f"The file's name should end in {listed(list(WRITERS), 'or')}.")
    if file and file.exists():
        raise click.ClickException(f"{file} exists already. Remove it, or give another name.")
    with existing_journal(settings, data, "packs") as journal:
        entries = journal.packs.questions(journal.packs.ids(_pack_name(name))) if journal else []
    if not entries:
        raise click.ClickException(f"There is no pack {name!r}. `questions list` lists them.")
    pack = list(map(Question.restored, entries))
    if file is None:
        for question in pack:
            _print_json(question)
        return
    try:
        WRITERS[file.suffix.lower()](file, pack)
    except OSError as error:
        raise SetupError(file, f"cannot be written ({error.strerror})") from error
    click.echo(f"Wrote {counted(len(pack), 'question')} to {file}.")


@questions.command()
@click.option("--all", "with_done", is_flag=True, help="Also those that are marked done.")
@json_option
@settings_option
@data_option
def reports(with_done: bool, as_json: bool, settings: Settings, data: Path | None) -> None:
    """List the questions that players have reported."""
    with existing_journal(settings, data, "reports") as journal:
        found = journal.packs.reports(with_done=with_done) if journal else []
    if as_json:
        for each in found:
            fields: dict[str, object] = {"id": each.id, "game": each.game_id, "player": each.name}
            fields |= {"question": each.subject, "answer": each.answer, "pack": each.pack}
            fields |= {"note": each.note, "at": each.at, "done": bool(each.done)}
            click.echo(json.dumps(fields, ensure_ascii=False).encode())
    elif journal:
        for each in found:
            done = " (done)" if each.done else ""
            click.echo(
                f"{each.id}. {date_and_time(each.at)} {each.name}, game {each.game_id}{done}"
            )
            click.echo(f"  {each.subject}\n  {each.key_and_pack}")
            if each.note:
                click.echo(f"  Note: {each.note}")
        if not found:
            click.echo("No reported question is waiting.")


@questions.command("done")
@click.argument(
    "numbers", metavar="NUMBER...", nargs=-1, required=True, type=click.IntRange(1, 10**9)
)
@settings_option
@data_option
def mark_done(numbers: Sequence[int], settings: Settings, data: Path | None) -> None:
    """Mark reports as dealt with, by the numbers that `questions reports` shows."""
    with existing_journal(settings, data, "reports") as journal:
        for number in numbers:
            if journal is None or not journal.packs.has_report(number):
                raise click.ClickException(f"There is no report {number}. Nothing was marked.")
        assert journal
        with journal.writing():
            for number in numbers:
                journal.packs.mark_done(number)
    click.echo(f"Marked {counted(len(set(numbers)), 'report')} done.")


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
