#!/bin/bash
# Shows the game's page on HDMI for as long as the game asks for it. dicewise-tv.service runs this.
set -euo pipefail
readonly REQUEST=${DICEWISE_TV_FILE:-/run/dicewise/television}

# A Pi has a sound card for each HDMI socket, and the first card is its headphones.
hdmi_sound_card() {
    local socket card
    for socket in "$1"/sys/class/drm/card*-HDMI-A-*; do
        [[ -e $socket/status && $(<"$socket/status") == connected ]] || continue
        for card in "vc4hdmi$((${socket##*-} - 1))" vc4hdmi; do
            [[ ! -e $1/proc/asound/$card ]] || { echo "$card" && return; }
        done
    done
    echo 0
}

main() {
    local port browser=(
        chromium --kiosk --ozone-platform=wayland --no-first-run --noerrdialogs --password-store=basic
        --autoplay-policy=no-user-gesture-required --disk-cache-size=1
        --disable-extensions --js-flags=--lite-mode # The page's scripts are light, and need no optimising compiler.
        --disable-background-networking --disable-component-update --disable-sync --disable-breakpad
        # Each of these saves a process, and with it 15 to 50 MB.
        --enable-features=NetworkServiceInProcess2
        "--disable-features=Translate,SpareRendererForSitePerProcess,AudioServiceOutOfProcess,PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup"
    )
    port=$(<"$REQUEST")
    [[ $port =~ ^[0-9]+$ ]] || { sleep 1 && exit 1; }
    # The compositor gets the screen from seatd, and takes nothing else: no login session, no keyboard and no mouse.
    export LIBSEAT_BACKEND=seatd WLR_BACKENDS=${WLR_BACKENDS:-drm}
    ALSA_CARD=$(hdmi_sound_card '') cage -- "${browser[@]}" "$@" "http://127.0.0.1:$port/tv" &
    while [[ -e $REQUEST ]]; do
        # Or one that cannot start would be tried many times a second.
        kill -0 $! 2>/dev/null || { sleep 3 && exit 1; }
        sleep 0.5
    done
}

# The tests load the functions without running them.
[[ ${BASH_SOURCE[0]} != "$0" ]] || main "$@"
