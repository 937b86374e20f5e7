#!/usr/bin/env bash
# Shows each expression on the mouth and eyebrows, and ends on neutral. End the module first.
# usage: check_leds.sh [/icub/face/emotions/in] [seconds for each]
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/within.sh"
face=${1:-/icub/face/emotions/in}

for expression in hap ang sad sur neu; do
    replies=$(printf 'set %s %s\n' leb $expression reb $expression mou $expression |
        within 5 yarp rpc "$face" 2>/dev/null || true)
    if [ "$(grep -c '\[ok\]' <<<"$replies")" != 3 ]; then
        echo "$face did not take '$expression'; is emotionInterface running, with its .ini?" >&2
        exit 1
    fi
    echo "showing $expression"
    sleep "${2:-1.5}"
done
