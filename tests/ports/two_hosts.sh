#!/usr/bin/env bash
# Run inside 'unshare --net'. Makes a second host, and launches a camera there and the module here,
# both through yarprun. Prints the module's reading. usage: two_hosts.sh IMAGE FOLDER
set -euo pipefail
export YARP_CONFIG_HOME=$2 YARP_NAMESPACE=/root
echo "10.77.0.1 10000 yarp" >"$2/yarp.conf"
until_it_works() { for _ in $(seq 300); do "$@" && return; sleep 0.2; done; return 1; }

unshare --net sleep 300 &
head=$!
until_it_works test "$(readlink /proc/self/ns/net)" != "$(sleep 0.3; readlink /proc/$head/ns/net)"
on_head() { nsenter --net=/proc/$head/ns/net "$@"; }
ip link add desk type veth peer name head netns $head
ip addr add 10.77.0.1/24 dev desk
ip link set desk up
ip link set lo up
on_head sh -c 'ip addr add 10.77.0.2/24 dev head && ip link set head up && ip link set lo up'

yarpserver --ip 10.77.0.1 --socket 10000 --write &
until_it_works yarp exists /root
yarprun --server /desk &
on_head yarprun --server /head &
until_it_works yarp exists /desk
until_it_works yarp exists /head
yarprun --on /head --as camera --cmd "emotion-module camera --source $1 --name /icub/cam/left"
yarprun --on /desk --as module --cmd "emotion-module run"
reads_a_smile() { echo get emotion | yarp rpc /emotionModule/rpc | grep '(expression hap)'; }
until_it_works reads_a_smile
yarp name query /icub/cam/left
yarprun --on /desk --sigterm module
is_gone() { ! yarp exists /emotionModule/rpc; }
until_it_works is_gone
echo "the module has ended"
