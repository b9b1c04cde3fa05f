#!/bin/bash
# Has openai/whisper-tiny listen to both voices saying targets and equations:  tests/emulated/speech.sh
# shellcheck source=tests/emulated/common.sh
source "$(dirname "$0")/common.sh"

prepare() {
    python3 -m venv --clear "$WORK/listener"
    "$WORK/listener/bin/pip" install --quiet torch==2.13.0 transformers scipy
}

use_voices
once listener prepare
cd "$REPO" && "$PYTHON" -m tests.emulated.speech_checks "$WORK/listener/bin/python"
