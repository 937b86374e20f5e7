#!/usr/bin/env bash
# Run inside 'unshare --net', which no multicast can leave. Prints the module's reading of a camera
# that is connected over mcast. usage: multicast.sh IMAGE FOLDER
set -euo pipefail
export YARP_CONFIG_HOME=$2 YARP_NAMESPACE=/root
echo "127.0.0.1 10000 yarp" >"$2/yarp.conf"
until_it_works() { for _ in $(seq 300); do "$@" && return; sleep 0.2; done; return 1; }

ip link set lo up multicast on
ip route add 224.0.0.0/4 dev lo
yarpserver --ip 127.0.0.1 --socket 10000 --write &
until_it_works yarp exists /root
emotion-module camera --source "$1" --name /icub/cam/left &
emotion-module run --carrier mcast &
reads_a_smile() { echo get emotion | yarp rpc /emotionModule/rpc | grep '(expression hap)'; }
until_it_works reads_a_smile
