#!/usr/bin/env bash
# Runs real TCP through client - modem - access - core - server, once for each case.
# Usage: chain.sh OUT_DIR followed by the words of one line of settings.py's output. Needs root.
set -euo pipefail
out=$1 name=$2 direction=$3 congestion=$4 access_mbps=$5 core_mbps=$6 access_ms=$7 core_ms=$8
buffer_ms=$9 queue=${10} segments=${11} shaper=${12} streams=${13} interval=${14}
here=$(dirname "$(readlink -f "$0")")
seconds=${RUN_SECONDS:-8}
cases=${CASES:-history healthy other paced bursty chunked access-loss access-slow access-cross access-flood core-loss core-slow core-cross server-window server-slow}
# shellcheck source=lab/netns.sh
source "$here/../netns.sh"
netns_init spot
cc -O2 -o "$NETNS_TMP/delay" "$here/delay.c"

link() { # NEAR FAR MS
  if [ "$3" = 0 ]; then
    netns_link "$1" "$2"
  else
    netns_spawn "$1" "$NETNS_TMP/delay" "$2" "$1" "$3"
    until netns_ip "$1" link set dev "$1" netns "$NETNS_PREFIX-$2" 2>/dev/null; do sleep 0.05; done
  fi
  netns_ip "$1" link set dev "$2" up txqueuelen 5000 gso_max_segs "$segments"
  netns_ip "$2" link set dev "$1" up txqueuelen 5000 gso_max_segs "$segments"
}

attach() { # HOST ROUTER NETWORK HOST_NUMBER MS
  link "$1" "$2" "${5:-0}"
  netns_address "$2" "$1" "$3.1/24"
  netns_address "$1" "$2" "$3.$4/24" "$3.1"
}

# Cross traffic runs from neighbour to near over the access link, and from near to far over the core.
build_chain() {
  local node
  for node in client neighbour modem access near core far server; do
    netns_add $node
    netns_exec $node sysctl -q net.ipv4.tcp_no_metrics_save=1
  done
  attach client modem 10.20.0 11
  attach neighbour modem 10.20.1 2
  attach modem access 10.21.0 2 "$access_ms"
  attach near access 10.22.0 2
  attach access core 10.99.0 2 "$core_ms"
  attach far core 10.0.1 2
  attach server core 10.0.0 5
  netns_ip access route add 10.20.0.0/16 via 10.21.0.2
  netns_ip core route add default via 10.99.0.2
  netns_exec client ping -qc1 10.0.0.5 >/dev/null
}

uplink=access rival=neighbour
[ "$queue" = modem ] || uplink=modem rival=client
path_kbps=$(((access_mbps < core_mbps ? access_mbps : core_mbps) * 1000))
rtt_ms=$((2 * (access_ms + core_ms)))
reverse=; [ "$direction" = up ] || reverse=--reverse
# Sets $drawn without a subshell, which would lose the seed.
draw() { drawn=$(($1 + RANDOM % ($2 - $1 + 1))); }

# A tbf queue holds a fixed time. An htb queue holds a fixed number of packets, so a slower link waits longer.
shape() { # NODE INTERFACE KBPS USUAL_MBPS
  local burst=$(($3 / 4 + 3100))
  netns_exec "$1" tc qdisc delete dev "$2" root 2>/dev/null || true
  netns_exec "$1" tc -batch - <<<"$(
    case $shaper in
      tbf) echo "qdisc add dev $2 root tbf rate $3kbit burst $burst latency ${buffer_ms}ms" ;;
      bucket) echo "qdisc add dev $2 root tbf rate $3kbit burst $((burst + 65536)) latency ${buffer_ms}ms" ;;
      htb) echo "qdisc add dev $2 root handle 1: htb default 1
        class add dev $2 parent 1: classid 1:1 htb rate $3kbit burst $burst cburst $burst quantum 1514
        qdisc add dev $2 parent 1:1 pfifo limit $(($4 * buffer_ms / 12 + 10))" ;;
    esac)"
}
shape_access() { shape "$queue" "$uplink" "$1" "$access_mbps"; shape access modem "$1" "$access_mbps"; }
shape_core() { shape access core "$1" $((path_kbps / 1000)); shape core access "$1" $((path_kbps / 1000)); }

lose() { # NODE INTERFACE PER_MILLE: drops both ways or only with the data
  local in="iifname $2 numgen random mod 1000 < $3 drop" away="oifname $2 numgen random mod 1000 < $3 drop"
  if ((RANDOM % 2)); then if [ "$direction" = up ]; then away=; else in=; fi; fi
  netns_exec "$1" nft -f - <<<"table ip fault {
    chain in { type filter hook prerouting priority 0; $in
    }
    chain away { type filter hook postrouting priority 0; $away
    }
  }"
}

background() { netns_spawn "$@"; helpers+=($!); }

compete() { # FROM TO ADDRESS IPERF_OPTION...
  background "$2" iperf3 --server --one-off --port 5202
  sleep 0.2
  background "$1" iperf3 --client "$3" --port 5202 --time $((seconds + 10)) $reverse "${@:4}"
  sleep "$((500 + 6 * rtt_ms))e-3"
}

server_buffers() { netns_exec server sysctl -qw net.ipv4.tcp_rmem="4096 $1 $2" net.ipv4.tcp_wmem="4096 $1 $3"; }

# A server short of CPU: it runs for a moment, then not at all for a while.
starve() { # PROCESS MILLISECONDS
  local never pause
  printf -v pause %.3f "$2e-3"
  exec {never}<> <(:)
  while kill -STOP "$1" && ! read -rt "$pause" -u "$never" && kill -CONT "$1"; do
    read -rt 0.002 -u "$never" || true
  done 2>/dev/null
}

run() { # CASE FORCE
  local case=$1 force=$2 helpers=() options=() drawn=0 parallel=$streams bytes server collector file=$out/$name.$1
  local each_kbps=$((path_kbps / streams))
  RANDOM=$(cksum <<<"$name $case" | cut -c1-5)
  draw 92 108; shape_access $((access_mbps * 10 * drawn)); shape_core $((core_mbps * 10 * drawn))
  netns_exec access nft flush ruleset; netns_exec core nft flush ruleset
  server_buffers 131072 6291456 4194304
  # One offloaded packet can be larger than a small buffer.
  netns_ip server link set dev core gso_max_segs $((force > 1 ? 1 : segments))
  case $case in
    other) parallel=$((streams > 1 ? 1 : 4)) ;;
    paced) draw 5 60; options=(--bitrate "$((each_kbps * drawn / 100))K" --length $((4 << RANDOM % 5))K) ;;
    bursty) draw 5 60; options=(--bitrate "$((each_kbps * drawn / 100))K" --length $((RANDOM % 3 ? 128 : 512))K) ;;
    access-loss) draw 10 50; lose access modem "$drawn" ;;
    core-loss) draw 10 50; lose core access "$drawn" ;;
    access-slow) draw 10 55; shape_access $((path_kbps * drawn / 100)) ;;
    core-slow) draw 10 55; shape_core $((path_kbps * drawn / 100)) ;;
    access-cross)
      draw 3 6; compete $rival near 10.22.0.2 --congestion "$congestion" \
        --parallel $((drawn * force * streams * access_mbps * 1000 / path_kbps)) ;;
    core-cross) # Other users leave the core a little more than the path needs, and a few more join them.
      draw 3 6; shape_core $((path_kbps * 12 / 10))
      compete near far 10.0.1.2 --parallel $((drawn * force * streams)) --congestion "$congestion" ;;
    access-flood)
      ((access_mbps <= 60)) || return 0
      draw 110 200; compete $rival near 10.22.0.2 --udp --bitrate "$((access_mbps * 10 * drawn))K" --length 1400 --window 2M ;;
    server-window) # No window is too small for a path with no delay.
      draw 10 50; bytes=$((each_kbps * rtt_ms * drawn / 800 / force))
      ((each_kbps * rtt_ms / 8 >= 9000)) || return 0
      ((bytes > 4500)) || bytes=4500
      if ((RANDOM % 3 || bytes > 400000)); then server_buffers $bytes $bytes $bytes; else options=(--window $((bytes / 2))); fi ;;
    server-slow)
      draw 30 300; bytes=$((each_kbps * (drawn + rtt_ms) / 40 + 4500)); ((bytes < 1000000)) || bytes=1000000
      server_buffers $bytes $bytes $bytes ;;
  esac
  if [ "$case" != chunked ]; then netns_spawn server iperf3 --server --one-off; server=$!; fi
  rm -f "$file.ndjson"
  netns_spawn client "${PYTHON:-python3}" "$here/../../deploy/tcp-collector" --first-hop 10.21.0.1 --out "$file.ndjson" dport = :5201
  collector=$!
  until [ -e "$file.ndjson" ]; do sleep 0.05; done
  if [ "$case" = server-slow ]; then
    (sleep "$((200 + (7 + streams) * rtt_ms))e-3"; starve $server $((drawn * force + rtt_ms))) & helpers+=($!)
  fi
  if [ "$case" = chunked ]; then
    local roles=(send receive)
    [ "$direction" = up ] || roles=(receive send)
    netns_spawn server "${PYTHON:-python3}" "$here/chunks.py" listen "${roles[1]}" $((seconds + 4)) "$name"; server=$!
    netns_exec client timeout $((seconds + 3)) "${PYTHON:-python3}" "$here/chunks.py" 10.0.0.5 "${roles[0]}" $((seconds + 4)) "$name" || true
  else
    netns_exec client timeout $((seconds + 10)) iperf3 --client 10.0.0.5 --time "$seconds" --congestion "$congestion" \
      --json --interval "$interval" --parallel "$parallel" $reverse "${options[@]}" >"$file.json" || echo "$name $case: iperf3 failed" >&2
  fi
  kill $collector; kill -9 $server "${helpers[@]}" 2>/dev/null || true
  wait $collector $server "${helpers[@]}" 2>/dev/null || true
  for node in client neighbour near far server; do netns_exec $node ss -K -t >/dev/null 2>&1 || true; done
}

kbps_of() { awk '/sum_received/ { found = 1 } found && /bits_per_second/ { print int($2 / 1000); exit }' "$out/$name.$1.json"; }

# Loss is a fault at any speed. Anything else is one only if it slows the transfer.
had_no_effect() {
  [[ $1 = *-* && $1 != *-loss && -e $out/$name.$1.json ]] || return 1
  local usual now
  usual=$(kbps_of history) now=$(kbps_of "$1")
  ((${now:-0} * 10 > ${usual:-0} * 7))
}

mkdir -p "$out"
build_chain
for case in $cases; do
  run "$case" 1
  if had_no_effect "$case"; then run "$case" 3; fi
  if had_no_effect "$case"; then
    echo "$name $case: no effect, left out" >&2
    rm "$out/$name.$case".*json
  fi
done
