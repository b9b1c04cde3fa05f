#!/bin/bash
# The `dicewise` command on an installed box. Commands that use the box's own parts or data run as the service does.
set -euo pipefail
readonly PROGRAM=/opt/dicewise/venv/bin/dicewise DATA=/var/lib/dicewise SELF_TEST=dicewise-doctor
readonly AS_SERVICE=(setpriv --reuid=dicewise --regid=dicewise --init-groups)

systemd_is_running() { [[ -d /run/systemd/system ]]; }

as_caller() { setpriv --reuid="${SUDO_UID:-0}" --regid="${SUDO_GID:-0}" --init-groups "$@"; }

# As the caller, who is to own what it writes, but with leave to read the box's data.
as_reader() {
    local groups
    groups="$(id -G "${SUDO_UID:-0}") $(id -g dicewise)"
    STATE_DIRECTORY=$DATA CONFIGURATION_DIRECTORY=/etc/dicewise \
        setpriv --reuid="${SUDO_UID:-0}" --regid="${SUDO_GID:-0}" --groups="${groups// /,}" "$@"
}

as_service() {
    (
        "${AS_SERVICE[@]}" test -x "$PWD" || cd /
        HOME=$DATA STATE_DIRECTORY=$DATA CONFIGURATION_DIRECTORY=/etc/dicewise "${AS_SERVICE[@]}" "$@"
    )
}

# The [Service] lines of a unit and its drop-ins, but for those about starting it and keeping it alive.
sandbox_of() {
    awk '/^\[/ { service = /^\[Service\]/ }
         service && /^[A-Z]/ && !/^(Type=|Exec|Restart|Watchdog|Timeout|Standard|Syslog)/ { print "--property=" $0 }'
}

# The sandbox hides /home and /tmp, so it cannot be used with a file of the caller's.
names_a_file() {
    local word
    for word in "$@"; do
        word=${word#--*=}
        [[ $word == /dev/video* || $word != *[./]* ]] || return 0
    done
    return 1
}

# A camera that works here will then also work for the service.
in_sandbox() {
    local properties
    mapfile -t properties < <(systemctl cat dicewise.service | sandbox_of)
    systemd-run --quiet --pipe --wait --collect --unit="$SELF_TEST" "${properties[@]}" "$PROGRAM" "$@"
}

doctor() {
    local words=() report='' run=(in_sandbox) status=0
    while (($#)); do
        case $1 in
            --report=?*) report=${1#*=} ;;
            --report) if (($# > 1)); then report=$2 && shift; else words+=("$1"); fi ;;
            *) words+=("$1") ;;
        esac
        shift
    done
    if ! systemd_is_running || names_a_file "${words[@]}"; then
        echo "This runs outside the service's sandbox." >&2
        run=(as_service "$PROGRAM")
    fi
    if [[ -z $report ]]; then
        "${run[@]}" "${words[@]}"
        return
    elif [[ -e $report ]]; then
        echo "dicewise: $report is already there" >&2
        return 2
    fi
    # The service's user can neither read the journal nor write to the caller's folders.
    as_service rm -f "$DATA/report.zip"
    { journalctl --quiet --unit dicewise --output cat --lines 2000 || true; } | as_service tee "$DATA/journal.log" >/dev/null
    "${run[@]}" "${words[@]}" --report "$DATA/report.zip" || status=$?
    if as_service test -f "$DATA/report.zip"; then
        as_service cat "$DATA/report.zip" | as_caller tee -- "$report" >/dev/null
        as_service rm "$DATA/report.zip"
        echo "It is now at $report." >&2
    fi
    return "$status"
}

# As the caller, who is to own the film that it records, and with a copy of what the box knows of its camera and dice.
watch_camera() (
    copy=$(as_caller mktemp -d)
    trap 'as_caller rm -rf "$copy"' EXIT
    for file in tray.json camera.json taught.sqlite; do
        if as_service test -f "$DATA/$file"; then as_service cat "$DATA/$file" | as_caller tee "$copy/$file" >/dev/null; fi
    done
    as_caller env HOME="$(getent passwd "${SUDO_UID:-0}" | cut -d: -f6)" STATE_DIRECTORY="$copy" \
        CONFIGURATION_DIRECTORY=/etc/dicewise "$PROGRAM" "$@"
)

give_back() {
    systemctl stop "$SELF_TEST" 2>/dev/null || true # Ctrl+C reaches only systemd-run.
    [[ $1 != activ* ]] || systemctl start --no-block dicewise
}

borrow_the_parts() {
    systemd_is_running || return 0
    local state
    state=$(systemctl is-active dicewise) || true
    trap 'give_back '"$state" EXIT
    [[ $state == activ* ]] || return 0
    echo "The game is stopped until this ends." >&2
    systemctl stop dicewise
}

# The service's user cannot read the caller's folders, so a list is handed to it.
players() {
    local words=() list=''
    while (($#)); do
        case $1 in
            --i*=?*) list=${1#*=} ;;
            --i*) if (($# > 1)); then list=$2 && shift; else words+=("$1"); fi ;;
            --de*) borrow_the_parts && words+=("$1") ;; # A game in progress would save them again.
            *) words+=("$1") ;;
        esac
        shift
    done
    if [[ -z $list ]]; then
        as_service "$PROGRAM" "${words[@]}"
    elif [[ $list == - ]] || as_caller test -r "$list" -a ! -d "$list"; then
        as_caller cat -- "$list" | as_service "$PROGRAM" "${words[@]}" --import -
    else
        echo "dicewise: $list: cannot be read" >&2
        return 2
    fi
}

# Likewise a backup.
restore() {
    local words=() word backup=''
    for word in "${@:2}"; do
        if [[ -z $backup && $word != --* && ${words[*]: -1} != --s* ]]; then backup=$word; else words+=("$word"); fi
    done
    if [[ $backup == - ]] || as_caller test -r "$backup" -a ! -d "$backup"; then
        borrow_the_parts
        as_caller cat -- "$backup" | as_service "$PROGRAM" restore - "${words[@]}"
    else
        echo "dicewise: ${backup:-the backup}: cannot be read" >&2
        return 2
    fi
}

needs_the_box() {
    local camera=' (pi|auto|(/dev/video)?[0-9]+) '
    case "$*" in
        *--help*) false ;;
        watch*) [[ " $* " =~ $camera ]] ;;
        players* | progress* | practice*--pl* | backup* | restore*) [[ $* != *" --da"* ]] ;;
        doctor* | teach* | play*--hardware* | export*) true ;;
        *) false ;;
    esac
}

on_the_box() {
    [[ $1 != @(doctor|teach|play|watch) ]] || borrow_the_parts
    case $1 in
        doctor | players | restore) "$1" "$@" ;;
        practice | progress | backup) as_reader "$PROGRAM" "$@" ;;
        watch) watch_camera "$@" ;;
        *) as_service "$PROGRAM" "$@" ;;
    esac
}

main() {
    needs_the_box "$@" || exec "$PROGRAM" "$@"
    [[ $EUID == 0 ]] || exec sudo "$0" "$@"
    on_the_box "$@"
}

# The tests load the functions without running them.
[[ ${BASH_SOURCE[0]} != "$0" ]] || main "$@"
