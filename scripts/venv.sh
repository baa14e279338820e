# Sourced by the other scripts. `prepare EXTRA` makes .venv and installs Upcard into it.

# The versions for which every package in constraints.txt has a wheel, newest first.
versions="3.14 3.13 3.12 3.11"

supported() {
    "$1" -c '
import sys, sysconfig
usual = sys.implementation.name == "cpython" and not sysconfig.get_config_var("Py_GIL_DISABLED")
sys.exit(not (usual and "%d.%d" % sys.version_info[:2] in sys.argv[1].split()))
' "$versions" >/dev/null 2>&1
}

find_python() {
    needed="Upcard needs Python ${versions##* } to ${versions%% *}, in its standard build"
    if [ -n "${PYTHON:-}" ]; then
        supported "$PYTHON" && echo "$PYTHON" && return
        echo "$needed. PYTHON names $PYTHON, which is not one of those." >&2
        return 1
    fi
    for candidate in python3 python $(printf 'python%s ' $versions); do
        supported "$candidate" && echo "$candidate" && return
    done
    found=$(python3 --version 2>/dev/null) || found="no Python"
    echo "$needed, and found $found." >&2
    echo "Install Python ${versions%% *}, or give the path of one of those in PYTHON." >&2
    return 1
}

prepare() {
    bin=.venv/bin
    if [ -d .venv/Scripts ]; then bin=.venv/Scripts; fi
    if ! supported "$bin/python" || ! "$bin/python" -m pip --version >/dev/null 2>&1; then
        python=$(find_python) || exit 1
        "$python" -m venv --clear .venv
        if [ -d .venv/Scripts ]; then bin=.venv/Scripts; fi
    fi
    # The folder counts too: an editable install does not survive a move. So do the
    # catalogues, which the install compiles.
    wanted=$({ pwd; cat pyproject.toml requirements.txt constraints.txt data/locales/*/*/*.po; } | cksum)
    stamp=".venv/installed-${1:-bot}"
    if [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ]; then
        echo "Installing Upcard's ${1:-bot} packages into .venv. This happens once." >&2
        "$bin/python" -m pip install --quiet --disable-pip-version-check \
            --constraint constraints.txt --editable ".${1:+[$1]}" >&2
        echo "$wanted" >"$stamp"
    fi
}
