# Shared by the scripts, from the checkout's top folder: `use_venv FILE` makes .venv and installs
# the requirements in FILE, unless that is done already.

use_venv() {
    if ! .venv/bin/python -m pip --version >/dev/null 2>&1; then
        python=$(find_python) || {
            echo "Crossfire needs Python 3.11 to 3.15, and found none on PATH." >&2
            exit 1
        }
        echo "Making .venv with $("$python" --version)"
        "$python" -m venv --clear .venv || {
            echo "Could not make .venv. On Debian or Ubuntu: apt install python3-venv" >&2
            exit 1
        }
    fi
    wanted=$(cat requirements*.txt | cksum)
    if [ "$(cat ".venv/$1.installed" 2>/dev/null)" != "$wanted" ]; then
        echo "Installing $1"
        .venv/bin/python -m pip install --quiet --disable-pip-version-check -r "$1" \
            2>.venv/install.log || {
            cat .venv/install.log >&2
            exit 1
        }
        echo "$wanted" >".venv/$1.installed"
    fi
}

find_python() {
    for name in python3 python python3.15 python3.14 python3.13 python3.12 python3.11; do
        if "$name" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 16))' 2>/dev/null; then
            echo "$name"
            return
        fi
    done
    return 1
}
