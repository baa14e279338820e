# Sourced by the other scripts. `prepare EXTRA` makes .venv and installs Upcard into it.

find_python() {
    for candidate in "${PYTHON:-python3}" python python3.14 python3.13 python3.12 python3.11; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    echo "Upcard needs Python 3.11 or newer. Install it, or name it in PYTHON." >&2
    return 1
}

prepare() {
    bin=.venv/bin
    if [ -d .venv/Scripts ]; then bin=.venv/Scripts; fi
    if ! "$bin/python" -m pip --version >/dev/null 2>&1; then
        python=$(find_python) || exit 1
        "$python" -m venv --clear .venv
        if [ -d .venv/Scripts ]; then bin=.venv/Scripts; fi
    fi
    # The folder counts too: an editable install does not survive a move.
    wanted=$({ pwd; cat pyproject.toml constraints.txt; } | cksum)
    stamp=".venv/installed-${1:-bot}"
    if [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ]; then
        echo "Installing Upcard's ${1:-bot} packages into .venv. This happens once." >&2
        "$bin/python" -m pip install --quiet --disable-pip-version-check \
            --constraint constraints.txt --editable ".${1:+[$1]}" >&2
        echo "$wanted" >"$stamp"
    fi
}
