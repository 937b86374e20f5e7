# For the other scripts. usage: within SECONDS COMMAND...
# Like GNU's timeout, which macOS lacks.
within() {
    local seconds=$1 status=0
    shift
    "$@" <&0 &
    local job=$!
    (for _ in $(seq $((10 * seconds))); do sleep 0.1; done; kill -9 "$job") >/dev/null 2>&1 &
    local timer=$!
    wait "$job" || status=$?
    kill "$timer" 2>/dev/null || true
    wait "$timer" 2>/dev/null || true
    return "$status"
}
