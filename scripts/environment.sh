# Sourced by start and test: `prepare FILE...` makes .venv hold those requirements.

cd "$(dirname "$0")/.."

find_python() {
    for candidate in python3 python3.13 python3.12 python3.11 python; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    echo "Winnow needs Python 3.11 or later: https://www.python.org/downloads/" >&2
    return 1
}

pip_install() {
    .venv/bin/python -m pip install --quiet --disable-pip-version-check "$@"
}

install_optional() {
    grep -v '^#' requirements-optional.txt | while read -r library; do
        pip_install --only-binary :all: --constraint requirements.txt "$library" 2>/dev/null ||
            echo "Going on without ${library%%>*}, which could not be installed on this computer." >&2
    done
}

prepare() {
    if [ ! -x .venv/bin/pip ] || ! .venv/bin/python -c '' 2>/dev/null; then
        python=$(find_python)
        echo "Making the virtual environment in .venv" >&2
        "$python" -m venv --clear .venv
    fi
    for requirements in "$@"; do
        # The copy is made only after a whole install, so an interrupted one is tried again.
        if ! cmp -s "$requirements" ".venv/$requirements"; then
            echo "Installing $requirements, which takes a few minutes the first time" >&2
            pip_install -r "$requirements"
            [ "$requirements" != requirements.txt ] || install_optional
            cp "$requirements" ".venv/$requirements"
        fi
    done
}
