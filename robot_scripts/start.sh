#!/usr/bin/env bash
# Starts the module in the background, and waits until it answers.
# usage: start.sh [--name /emotionModule] [any other flag of 'emotion-module run']
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/within.sh"
name=/emotionModule
previous=
for word in "$@"; do
    [ "$previous" != --name ] || name=$word
    [[ $word != --name=* ]] || name=${word#--name=}
    [ "$word" != --help ] || exec emotion-module run --help
    previous=$word
done
rpc=${YARP_PORT_PREFIX:-}/${name#/}/rpc

if within 5 yarp exists "$rpc" >/dev/null 2>&1; then
    echo "$rpc is already there; stop.sh ends it" >&2
    exit 1
fi
log=$(mktemp "${TMPDIR:-/tmp}/emotion-module.XXXXXX")
nohup emotion-module run "$@" >"$log" 2>&1 </dev/null &
module=$!
until grep -q 'ready; commands go to' "$log"; do
    kill -0 "$module" 2>/dev/null || { tail -n 1 "$log" >&2; exit 1; }
    sleep 0.2
done
echo "started as process $module; $(grep -o 'commands go to .*' "$log"); its log is $log"
