"""Rules of the layout that import-linter cannot see."""

import ast
from collections import defaultdict
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parent.parent / "hogwarts_mud"
OF_LIBRARIES = {"net/certificate.py: options"}  # their objects' fields, named like ours


@pytest.fixture(scope="module")
def modules():
    paths = PACKAGE.rglob("*.py")
    return {path.relative_to(PACKAGE): ast.parse(path.read_text("utf-8")) for path in paths}


def is_own(node):
    return isinstance(node.value, ast.Name) and node.value.id == "self"


def declared_fields(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef):
            yield from (each.target.id for each in node.body if isinstance(each, ast.AnnAssign))
            assigned = (each.targets[0] for each in node.body if isinstance(each, ast.Assign))
            yield from map(ast.unparse, assigned)
        elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store) and is_own(node):
            yield node.attr


def assigned_fields(tree):
    """Those of other objects, as in `visit.name = …` and `visit.ignoring[…] = …`."""
    for node in ast.walk(tree):
        if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
            field = node.value if isinstance(node, ast.Subscript) else node
            if isinstance(field, ast.Attribute) and not is_own(field):
                yield field.attr


def trespasses(modules):
    owners = defaultdict(set)
    for path, tree in modules.items():
        for field in declared_fields(tree):
            owners[field].add(path.parts[0])
    found = {
        f"{path.as_posix()}: {field}"
        for path, tree in modules.items()
        for field in assigned_fields(tree)
        if owners[field] and path.parts[0] not in owners[field]
    }
    return sorted(found - OF_LIBRARIES)


def test_no_module_assigns_to_another_packages_fields(modules):
    assert trespasses(modules) == []


def test_such_an_assignment_would_be_noticed(modules):
    planted = ast.parse("call.visit.must_log_in = False\ntable.pause_requests[1] = 0")
    assert trespasses(modules | {Path("commands/new.py"): planted}) == [
        "commands/new.py: must_log_in",
        "commands/new.py: pause_requests",
    ]


def test_only_a_games_table_and_the_archive_load_it_with_its_secrets(modules):
    loaders = {
        path.as_posix()
        for path, tree in modules.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Call) and ast.unparse(node.func).endswith("store.game")
    }
    assert loaders == {"tables/storage.py", "tables/loader.py", "replay/archive.py"}
