#!/bin/bash
# Runs the tests on Bookworm's numpy with OpenCV 4.11, or on the newest of both:
#   tests/emulated/libraries.sh bookworm|newest [PYTEST-ARGUMENT...]
# shellcheck source=tests/emulated/common.sh
source "$(dirname "$0")/common.sh"

case "${1:-}" in
    bookworm) versions=(numpy==1.24.2 'opencv-python-headless==4.11.*') ;; # These need Python 3.11.
    newest) versions=(numpy opencv-python-headless onnxruntime) ;;
    *) fail "say which libraries: bookworm or newest" ;;
esac
venv=$WORK/venv-$1-$("$PYTHON" -c 'import platform; print(platform.python_version())')
[[ -x $venv/bin/pip ]] || "$PYTHON" -m venv "$venv"
cd "$REPO"
"$venv/bin/pip" install --quiet --upgrade --editable '.[test,test-drivers]' "${versions[@]}"
"$venv/bin/python" -c 'import cv2, numpy, sys; print("Python", sys.version.split()[0], "numpy", numpy.__version__, "OpenCV", cv2.__version__)'
PATH=$venv/bin:$PATH python -m pytest -q "${@:2}"
