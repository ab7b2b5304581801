#!/bin/bash
# Plays the incident of sample-events/README.md in real time (11 minutes) and records it. Usage: make.sh [FOLDER]
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
out=$(realpath -m "${1:-$here/../../sample-events}")
# shellcheck source=../netns.sh
. "$here/../netns.sh"

shop=10.0.0.5
traffic=(python3 "$here/traffic.py")

build_cell() {
  netns_add cell
  netns_delayed_link core cell 6+1
  netns_address core cell 10.255.0.1/30
  netns_address cell core 10.255.0.2/30 10.255.0.1
  netns_ip core route add 10.20.0.0/24 via 10.255.0.2
  netns_lan cell 10.20.0.1/24
  netns_limit cell core 512kbit 4500
  for n in {11..18}; do
    netns_host "t$n" "10.20.0.$n/24" cell 10.20.0.1
    netns_spawn "t$n" "${traffic[@]}" serve 22 80
  done
  # Like any SYN flooder, the bot keeps its own kernel from resetting the half-open connections.
  netns_filter t13 output "ip daddr $shop tcp flags rst drop"
  netns_filter t17 input 'tcp dport != { 22, 80 } drop'
}

build_office() {
  netns_add office
  netns_link core office
  netns_address core office 10.255.0.5/30
  netns_address office core 10.255.0.6/30 10.255.0.5
  netns_ip core route add 10.30.0.0/24 via 10.255.0.6
  netns_lan office 10.30.0.1/24
  netns_host printer 10.30.0.21/24 office 10.30.0.1
  netns_spawn printer "${traffic[@]}" serve 21 80 443 515 631 9100
  netns_host files 10.30.0.22/24 office 10.30.0.1
  netns_spawn files "${traffic[@]}" serve 22 111 139 445 2049
  for node in printer files; do netns_exec $node sysctl -q net.ipv4.icmp_ratelimit=0; done

  netns_host gateway 10.30.0.23/24 office 10.30.0.1
  netns_lan gateway 192.168.1.1/24
  netns_host camera 192.168.1.10/24 gateway 192.168.1.1
  netns_spawn camera "${traffic[@]}" serve 80
  netns_filter gateway input 'iifname office drop'
  netns_exec gateway nft 'add table ip nat
    add chain ip nat out { type nat hook postrouting priority 100; }
    add rule ip nat out oifname office masquerade
    add chain ip nat in { type nat hook prerouting priority -100; }
    add rule ip nat in iifname office tcp dport 8080 dnat to 192.168.1.10:80'
}

build_servers() {
  netns_lan core 10.0.0.1/24
  netns_host shop $shop/24 core 10.0.0.1
  netns_host mirror 10.0.0.9/24 core 10.0.0.1
  # Without SYN cookies the flood fills the shop's backlog, as it is meant to.
  netns_exec shop sysctl -q net.ipv4.tcp_syncookies=0 net.ipv4.tcp_synack_retries=1
  netns_spawn shop "${traffic[@]}" serve 443
}

build_outside() {
  netns_add outside
  netns_link core outside
  netns_address outside core 203.0.113.2/30 203.0.113.1
  netns_address core outside 203.0.113.1/30 203.0.113.2
  netns_address outside lo 192.0.2.1/24
  netns_ip outside route add blackhole 198.51.100.0/24
  netns_spawn outside iperf3 --server --bind 192.0.2.80 --port 873
  # The exporter must count packets as a wire carries them, not the kernel's 64 kB segments.
  netns_ip outside link set dev core gso_max_segs 1
  netns_ip shop link set dev core gso_max_segs 1
}

build_monitoring() {
  netns_add monitor
  netns_link core monitor
  netns_address core monitor 10.1.0.1/24
  netns_address monitor core 10.1.0.2/24 10.1.0.1
  netns_filter monitor input 'udp dport 2055 drop'
  netns_spawn monitor tcpdump -Z root -U -i core -w "$out/netflow.pcap" udp port 2055
  sleep 1
  netns_spawn core softflowd -d -i lan -v 9 -n 10.1.0.2:2055 -m 65536 -B 16777216 -C 128 \
    -t maxlife=10 -t expint=1 -t tcp.fin=1 -t tcp.rst=1 -p "$NETNS_TMP/softflowd.pid" -c "$NETNS_TMP/softflowd.ctl" ip
  sleep 1
}

# at SECOND: waits for that second of the story.
at() { sleep "$((start + $1 > EPOCHSECONDS ? start + $1 - EPOCHSECONDS : 0))"; }

scan() { (cd "$out" && TZ=UTC netns_exec monitor nmap -n -Pn -F --no-stylesheet -oX "$@" >/dev/null); }
scan_cell() { scan "$1" -sS --min-rate 100 --max-rate 200 10.20.0.11-18; }

mkdir -p "$out"
netns_init sample
netns_add core
build_cell
build_office
build_servers
build_outside
build_monitoring

# A start on a multiple of ten seconds lines the count table's intervals up with the story.
start=$(((EPOCHSECONDS / 10 + 1) * 10))
at 0
netns_spawn outside "${traffic[@]}" customers $shop 630
at 10
scan_cell cell-healthy.xml
at 40
scan office.xml -sS -sU --max-rate 200 10.30.0.21-23
at 150
netns_ip t18 link set dev cell down
at 170
netns_spawn mirror iperf3 --client 192.0.2.80 --port 873 --reverse --bitrate 30M --length 16K --time 150
at 200
netns_spawn outside "${traffic[@]}" flood $shop 1500 60 198.51.100.{10..129}
at 205
netns_spawn t13 "${traffic[@]}" flood $shop 1100 55 10.20.0.13
at 215
scan_cell cell-congested.xml
at 632
"$here/write_logs.py" "$start" "$out"
"$here/write_flow_logs.py" "$start" "$out"
