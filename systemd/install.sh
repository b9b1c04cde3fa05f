#!/bin/bash
# Installs or upgrades Dicewise as a service on Raspberry Pi OS (Bookworm or Trixie, 64-bit). See --help.
set -euo pipefail
umask 022

HERE=$(dirname "$(readlink -f "$0")")
readonly HERE
readonly PREFIX=/opt/dicewise DATA=/var/lib/dicewise SETTINGS=/etc/dicewise COMMAND=/usr/local/bin/dicewise
readonly UNITS=(dicewise.service dicewise-power-off.{path,service} dicewise-tv.{path,service} dicewise-wifi.{socket,service})
readonly WIFI_AWAKE=/etc/NetworkManager/conf.d/dicewise-wifi-awake.conf
# pip's builds of these are missing on a Pi, or do not work with the system's camera libraries.
readonly PACKAGES=(python3 python3-venv python3-numpy python3-spidev python3-evdev)
readonly PI_PACKAGES=(python3-picamera2 python3-lgpio)
readonly TV_PACKAGES=(cage chromium fonts-dejavu-core libgl1-mesa-dri seatd xwayland) # Cage insists on the last.
readonly VOICES=(en_US-ljspeech-medium en_GB-cori-high) LEAST_TV_MEMORY=1500000000
readonly DEVICE_GROUPS=(video gpio spi input)
notes=()
scratch=''
new_venv=''
first_settings=settings.toml

usage() {
    cat <<END
sudo $0               install Dicewise from this folder, or upgrade to it
sudo $0 --no-wiring   the same, for a box with a television and USB parts, and nothing on its pins
sudo $0 --uninstall   remove it

None touches the games and taught dice in $DATA or the settings in $SETTINGS.
END
}

step() { printf '\n== %s\n' "$*"; }

refuse() {
    echo "dicewise: $*" >&2
    exit 2
}

systemd_is_running() { [[ -d /run/systemd/system ]]; }

clean_up() {
    local status=$?
    [[ -z $scratch ]] || rm -rf "$scratch"
    [[ -z $new_venv ]] || rm -rf "$new_venv"
    ((status == 0 || status == 2)) || echo "dicewise: that step failed. No game or setting was touched; run this again." >&2
}

check_system() {
    command -v apt-get >/dev/null || refuse "this needs Raspberry Pi OS, or another Debian"
    [[ $(dpkg --print-architecture) == *64 ]] || refuse "this needs the 64-bit Raspberry Pi OS"
    [[ -f $HERE/../pyproject.toml ]] || refuse "run this from a whole copy of Dicewise"
    [[ ${SUDO_USER:-} != dicewise ]] || refuse "the game needs the user name dicewise for itself: log in as another user"
}

# A first boot runs its own update, whose lock DPkg::Lock::Timeout does not wait for, and may not have the date yet.
update_package_lists() {
    local said try
    for try in {1..60}; do
        said=$(LC_ALL=C apt-get update 2>&1) && return
        [[ $said == *'Could not get lock'* || $said == *'not valid yet'* ]] || break
        ((try > 1)) || echo "Waiting for the system to finish its own update and set its clock, for ten minutes at most."
        sleep 10
    done
    echo "$said" >&2
    return 1
}

apt_install() {
    # A new Pi is often busy with its own updates.
    DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300 install --yes --no-install-recommends "$@"
}

install_packages() {
    step "Installing the system's libraries"
    local package wanted=("${PACKAGES[@]}")
    update_package_lists
    for package in "${PI_PACKAGES[@]}"; do
        if [[ $(LC_ALL=C apt-cache policy "$package") == *"Candidate: "[0-9]* ]]; then
            wanted+=("$package")
        else
            notes+=("apt has no $package here. It comes with Raspberry Pi OS, and the box's parts need it.")
        fi
    done
    apt_install "${wanted[@]}"
    /usr/bin/python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
        refuse "this needs Python 3.11 or later, as in Bookworm"
}

# An upgrade is built beside the running version, which stays as it is unless the new one works.
build_venv() {
    step "Installing Dicewise in $PREFIX"
    mkdir -p "$PREFIX"
    scratch=$(mktemp -d /var/tmp/dicewise.XXXXXX) # On Trixie /tmp is in memory, and a Zero 2 W has little.
    new_venv=$(mktemp -d "$PREFIX/venv.XXXXXX")
    chmod 755 "$new_venv"
    # From a copy, since pip would leave files that belong to root in the clone.
    mkdir "$scratch/source"
    cp -R "$HERE"/../{pyproject.toml,README.md,LICENSE,game,models,vision,device} "$scratch/source"
    # picamera2's libraries are built for the system's numpy, and fail to load under another.
    /usr/bin/python3 -I -c 'import numpy; print("numpy==" + numpy.__version__)' >"$scratch/constraints.txt"
    # Later ones need numpy 2, and pip would fetch each of them to find that out.
    if grep -q '^numpy==1' "$scratch/constraints.txt"; then
        echo 'opencv-python-headless<4.12' >>"$scratch/constraints.txt"
    fi
    /usr/bin/python3 -I -m venv --system-site-packages "$new_venv"
    TMPDIR=$scratch "$new_venv/bin/python" -I -m pip install --no-cache-dir --prefer-binary \
        --constraint "$scratch/constraints.txt" "$scratch/source[pi]"
    ORT_DISABLE_TELEMETRY=1 "$new_venv/bin/python" -I -c \
        'import cryptography.x509, cv2, gpiozero, jeepney, lap, luma.led_matrix.device, onnxruntime, openpyxl, pi_heif'
    "$new_venv/bin/dicewise" --version
}

# Piper is under the GPL, so it is a program of its own. It is replaced only by one that has spoken.
install_voices() {
    local new=$PREFIX/voices.new voice
    rm -rf "$new"
    /usr/bin/python3 -I -m venv "$new" || return
    TMPDIR=$scratch "$new/bin/python" -I -m pip install --no-cache-dir --only-binary=:all: 'piper-tts>=1.3,<2' || return
    for voice in "${VOICES[@]}"; do
        [[ ! -e $PREFIX/voices/$voice.onnx ]] || ln "$PREFIX/voices/$voice".onnx{,.json} "$new" || return
        ORT_DISABLE_TELEMETRY=1 "$new/bin/python" -I -m piper.download_voices --download-dir "$new" "$voice" || return
        echo Hello | ORT_DISABLE_TELEMETRY=1 "$new/bin/python" -I -m piper -m "$new/$voice.onnx" -f "$scratch/hello.wav" || return
    done
    sync --file-system "$new"
    rm -rf "$PREFIX/voices"
    mv -T "$new" "$PREFIX/voices"
}

# The box is whole without these, so a failure is only noted.
install_television() {
    step "Installing the television's browser and voice"
    if (($(getconf _PHYS_PAGES) * $(getconf PAGESIZE) < LEAST_TV_MEMORY)); then
        notes+=("This Pi has less than 2 GB of memory, so a television will show dots, and will not speak.")
        return
    fi
    groupadd --system --force render
    apt_install "${TV_PACKAGES[@]}" || notes+=("The browser did not install, so a television will show dots.")
    install_voices || notes+=("The voices did not install. Check the internet, and run this again.")
    rm -rf "$PREFIX/voices.new"
}

# NetworkManager is never installed here: it would take over the very network that this may be running on.
set_up_wifi() {
    step "Setting up the Wi-Fi"
    if ! command -v nmcli >/dev/null; then
        notes+=("There is no NetworkManager here, so the box cannot make its own Wi-Fi.")
        return
    fi
    apt_install dnsmasq-base
    install -D -m 644 "$HERE/wifi-awake.conf" "$WIFI_AWAKE"
    nmcli general reload conf 2>/dev/null || true # It may not be running.
}

stop_units() {
    local unit
    for unit in "${UNITS[@]}"; do
        if systemd_is_running && [[ -e /etc/systemd/system/$unit ]]; then
            systemctl stop "$unit"
        fi
    done
}

switch_to_new_venv() {
    local venv=$new_venv old
    sync --file-system "$venv" # A power cut must not leave the link pointing at files that were never written.
    ln -sfn "$venv" "$PREFIX/next"
    new_venv=''
    mv -T "$PREFIX/next" "$PREFIX/venv"
    for old in "$PREFIX"/venv.*; do
        [[ $old == "$venv" ]] || rm -rf "$old"
    done
}

add_user() {
    step "Adding the user dicewise"
    local group
    id dicewise &>/dev/null || useradd --system --user-group --home-dir "$DATA" --shell /usr/sbin/nologin dicewise
    for group in "${DEVICE_GROUPS[@]}"; do
        groupadd --system --force "$group"
        usermod --append --groups "$group" dicewise
    done
    [[ -d $DATA ]] || install -d -o dicewise -g dicewise -m 750 "$DATA"
    # Data that an uninstall left behind belongs to a user who is gone.
    [[ $(stat -L -c %U "$DATA") == dicewise ]] || chown -R -H dicewise: "$DATA"
    if [[ ! -e $SETTINGS/settings.toml ]] || cmp -s "$HERE/settings.toml" "$SETTINGS/settings.toml"; then
        install -D -m 644 "$HERE/$first_settings" "$SETTINGS/settings.toml"
    elif [[ $first_settings != settings.toml ]] && ! cmp -s "$HERE/$first_settings" "$SETTINGS/settings.toml"; then
        notes+=("Your settings were kept. For a box with no wiring they need the lines of $HERE/$first_settings.")
    fi
}

# The last word on SPI wins, and a line under a heading such as [cm4] may not apply to this board.
spi_is_on_in() {
    awk '{ sub(/[ \t\r]+$/, "") }
         /^\[/ { some = ($0 != "[all]") }
         /^dtparam=(.*,)?spi=off/ { on = 0 }
         /^dtparam=(.*,)?spi(=on)?(,|$)/ && !some { on = 1 }
         END { exit !on }' "$1"
}

turn_on_spi() {
    step "Turning on SPI"
    local config
    for config in /boot/firmware/config.txt /boot/config.txt; do
        [[ -f $config ]] || continue
        spi_is_on_in "$config" || printf '\n[all]\n# For the LED display of Dicewise.\ndtparam=spi=on\n' >>"$config"
        [[ -e /dev/spidev0.0 ]] || notes+=("SPI comes on with the next start: sudo reboot")
        return
    done
    notes+=("There is no /boot/firmware/config.txt here, so SPI was not turned on.")
}

install_service() {
    step "Enabling the service"
    local unit
    stop_units
    switch_to_new_venv
    install -D -m 755 "$HERE/dicewise.sh" "$COMMAND"
    install -D -m 755 "$HERE/television.sh" "$PREFIX/television.sh"
    for unit in "${UNITS[@]}"; do
        install -D -m 644 "$HERE/$unit" "/etc/systemd/system/$unit"
    done
    if command -v systemctl >/dev/null; then
        systemctl enable dicewise.service
    else
        notes+=("There is no systemd here, so the service was not enabled.")
    fi
    if systemd_is_running; then
        systemctl daemon-reload
        systemctl start --no-block dicewise.service
    fi
    sync --file-system "$PREFIX"
}

install_all() {
    check_system
    trap clean_up EXIT
    install_packages
    build_venv
    install_television
    set_up_wifi
    add_user
    turn_on_spi
    install_service
    step "Dicewise is installed"
    printf '%s\n' "${notes[@]}" "Test the parts with: sudo dicewise doctor"
}

uninstall() {
    local unit
    stop_units
    for unit in "${UNITS[@]}"; do
        rm -f "/etc/systemd/system/$unit" "/etc/systemd/system/multi-user.target.wants/$unit"
    done
    if systemd_is_running; then
        systemctl daemon-reload
    fi
    rm -rf "$PREFIX" "$COMMAND" "$WIFI_AWAKE"
    nmcli connection delete id 'Dicewise hotspot' &>/dev/null || true # There may never have been one.
    if id dicewise &>/dev/null; then
        userdel dicewise
        # The next new user may get the same number, and must not get the data with it.
        [[ ! -d $DATA ]] || chown -R -H root: "$DATA"
    fi
    echo "Dicewise is removed. SPI and apt's packages stay, and so do $DATA and $SETTINGS."
}

main() {
    local action
    case "$*" in
        '') action=install_all ;;
        --no-wiring) action=install_all first_settings=no-wiring.toml ;;
        --uninstall | uninstall) action=uninstall ;;
        -h | --help) usage && return ;;
        *) refuse "unknown option $* (try --help)" ;;
    esac
    [[ $EUID == 0 ]] || refuse "this needs root: sudo $0 $*"
    "$action"
}

# The tests load the functions without running them.
[[ ${BASH_SOURCE[0]} != "$0" ]] || main "$@"
