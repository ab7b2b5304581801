#!/bin/bash
# Scans eight test networks with real Nmap, healthy and with faults, and writes the XML and truth.csv.
# Usage: namespaces.sh [FOLDER]
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
out=$(realpath -m "${1:-$here/data/nmap}")
# shellcheck source=../netns.sh
. "$here/../netns.sh"

# scanner -- (delay) -- cell -- terminals.
build() {
  local n
  netns_add scanner cell
  if [ "$delay" = 0 ]; then netns_link scanner cell; else netns_delayed_link scanner cell "$delay"; fi
  netns_address cell scanner 10.255.0.1/30
  netns_address scanner cell 10.255.0.2/30 10.255.0.1
  netns_lan cell "$network.254/24"
  # A bridge otherwise takes a port's address, which would change as links are replaced.
  netns_ip cell link set dev lan address 02:00:00:00:00:fe
  for n in $(seq "$size"); do
    netns_add "t$n"
    netns_link cell "t$n"
    attach "$n"
    netns_spawn "t$n" iperf3 --server --port 80
    netns_exec scanner ping -qc1 "$network.$n" >/dev/null
  done
}

attach() {
  local mac
  mac=$(printf '02:00:00:00:00:%02x' "$1")
  netns_ip cell link set dev "t$1" master lan
  netns_ip "t$1" link set dev cell address "$mac"
  netns_address "t$1" cell "$network.$1/24" "$network.254"
  # A base station reports nothing about a terminal that has gone, whereas a failed ARP would.
  netns_ip cell neighbour replace "$network.$1" lladdr "$mac" dev lan
}

# scan NAME LABEL [TERMINAL=LABEL...]: scans the cell and records each terminal's true state.
scan() {
  local file n label exception
  scans=$((scans + 1))
  file=$cell-$scans-$1.xml
  TZ=UTC netns_exec scanner nmap -n -Pn -sS -F --min-rate $((size * 15)) --max-rate $((size * 50)) --no-stylesheet \
    -oX - "$network.1-$size" | gzip -9n >"$out/$file.gz"
  for n in $(seq "$size"); do
    label=$2
    for exception in "${@:3}"; do [ "${exception%=*}" != "$n" ] || label=${exception#*=}; done
    echo "$file.gz,$cell,$network.$n,$label" >>"$NETNS_TMP/$cell.csv"
  done
}

blocked_and_unplugged() {
  netns_filter t1 input "tcp dport { 20-79, 135-445 } $1"
  netns_ip "t$size" link set dev cell down
  scan blocked normal 1=port_blocking "$size=no_connection"
  netns_exec t1 nft flush ruleset
  netns_ip "t$size" link set dev cell up
  netns_ip "t$size" route add default via "$network.254"
}

# A poor radio link is slow, through retransmissions and a low rate, and loses a little. It replaces the terminal's cable.
weaken() {
  netns_ip cell link delete dev "t$1"
  netns_delayed_link cell "t$1" "$weak_delay"
  attach "$1"
  netns_filter "t$1" input "numgen random mod 100 < $weak_loss drop"
}

low_snr() {
  local n labels=()
  for n in $weak; do
    weaken "$n"
    labels+=("$n=low_snr")
  done
  scan low-snr normal "${labels[@]}"
}

# Background traffic of 2.4 Mbit/s meets a shared 2 Mbit/s uplink, whose queue then holds about $queue_ms.
congestion() {
  netns_limit cell scanner 2mbit $((queue_ms * 250))
  netns_spawn scanner iperf3 --client "$network.2" --port 80 --reverse --udp --bitrate 2400K --length 1000 --time 120
  local sender=$!
  sleep 4
  scan congested congestion
  netns_exec cell tc qdisc delete dev scanner root
  kill "$sender"
  sleep 1
}

# run CELL NETWORK SIZE DELAY BLOCKING WEAK_TERMINALS WEAK_DELAY WEAK_LOSS_PERCENT QUEUE_MS; delays are one-way, in ms.
run() {
  cell=$1 network=$2 size=$3 delay=$4 weak=$6 weak_delay=$7 weak_loss=$8 queue_ms=$9 scans=0
  build
  for _ in 1 2 3; do
    scan healthy normal
    # Nmap's times are whole seconds, and the scans must keep their order.
    sleep 1
  done
  blocked_and_unplugged "$5"
  congestion
  low_snr
  cat "$NETNS_TMP/$cell.csv" >>"$out/truth.csv"
  netns_clear
}

reject='reject with icmp type admin-prohibited'
mkdir -p "$out"
echo file,cell,terminal,label >"$out/truth.csv"
netns_init scan
run lan-8 10.41.0 8 0 drop 3 20+10 5 60
run cell-8 10.42.0 8 6+1 drop "3 5" 25+15 8 80
run distant-8 10.43.0 8 60+2 drop 4 40+20 10 150
run lan-24 10.44.0 24 0 "$reject" "3 7 11 19" 15+8 3 40
run cell-4 10.45.0 4 10+3 "$reject" 3 30+10 15 100
run cell-16 10.46.0 16 15+4 drop "4 9 12" 20+10 5 60
run regional-6 10.47.0 6 30+2 drop 3 35+20 0 200
run distant-12 10.48.0 12 120+5 drop "5 6" 60+30 8 300
