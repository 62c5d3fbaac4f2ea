# Sourced by the other scripts. `prepare EXTRAS` makes .venv and installs into it, when needed.
# `prepare_npm` does the same for node_modules.

root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
venv="$root/.venv"

find_python() {
    for name in python3 python3.14 python3.13 python3.12 python3.11 python; do
        if "$name" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$name"
            return
        fi
    done
    echo "Hogwarts MUD needs Python 3.11 or later, and none was found." >&2
    return 1
}

prepare() {
    if ! "$venv/bin/python" -c 'import pip' 2>/dev/null; then
        python=$(find_python)
        "$python" -m venv --clear "$venv"
    fi
    # A copy of pyproject.toml marks what has been installed.
    stamp="$venv/installed$1.toml"
    if ! cmp -s "$root/pyproject.toml" "$stamp"; then
        echo "Installing into .venv ..." >&2
        "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --editable "$root$1"
        # A faster event loop, where one is ready built. The server runs without it.
        "$venv/bin/python" -m pip install --quiet --only-binary :all: uvloop >/dev/null 2>&1 || true
        # So that the first start is as quick as later ones.
        "$venv/bin/python" -m compileall -q "$root/hogwarts_mud"
        cp "$root/pyproject.toml" "$stamp"
    fi
}

prepare_npm() {
    if ! cmp -s "$root/package.json" "$root/node_modules/.installed.json"; then
        echo "Installing into node_modules ..." >&2
        (cd "$root" && npm install --loglevel error && cp package.json node_modules/.installed.json)
    fi
}
