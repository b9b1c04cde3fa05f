#!/bin/bash
# The `dicewise` command on an installed box. Commands that use the box's own parts or data run as the service does.
set -euo pipefail
readonly PROGRAM=/opt/dicewise/venv/bin/dicewise

case "$*" in
    *--help*) exec "$PROGRAM" "$@" ;;
    doctor* | teach* | play*--hardware*) needs_parts=true ;;
    export*) needs_parts=false ;;
    *) exec "$PROGRAM" "$@" ;;
esac
[[ $EUID == 0 ]] || exec sudo "$0" "$@"

if $needs_parts && [[ -d /run/systemd/system && $(systemctl is-active dicewise) == activ* ]]; then
    echo "The game is stopped until this ends." >&2
    trap 'systemctl start --no-block dicewise' EXIT
    systemctl stop dicewise
fi
as_service=(setpriv --reuid=dicewise --regid=dicewise --init-groups)
"${as_service[@]}" test -x "$PWD" || cd /
HOME=/var/lib/dicewise STATE_DIRECTORY=/var/lib/dicewise CONFIGURATION_DIRECTORY=/etc/dicewise \
    "${as_service[@]}" "$PROGRAM" "$@"
