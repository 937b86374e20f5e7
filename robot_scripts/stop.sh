#!/usr/bin/env bash
# Ends the module, which leaves the robot with a neutral face.
# usage: stop.sh [/emotionModule]
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/within.sh"
name=${1:-/emotionModule}
rpc=${YARP_PORT_PREFIX:-}/${name#/}/rpc

reply=$(echo quit | within 5 yarp rpc "$rpc" 2>/dev/null || true)
[[ $reply == *'[ok]'* ]] || { echo "$rpc does not answer; if the module has another name, give that" >&2; exit 1; }
for _ in $(seq 25); do
    within 2 yarp exists "$rpc" >/dev/null 2>&1 || { echo "stopped"; exit 0; }
    sleep 0.2
done
echo "$rpc is still there" >&2
exit 1
