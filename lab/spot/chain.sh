#!/usr/bin/env bash
# Runs real TCP through client - modem - access - core - server, once for each case.
# Usage: chain.sh OUT_DIR followed by the words of one line of settings.txt. Needs root.
set -euo pipefail
out=$1 name=$2 direction=$4 congestion=$5 access_mbps=$6 core_mbps=$7
access_ms=$8 core_ms=$9 buffer_ms=${10} queue=${11} segments=${12}
here=$(dirname "$(readlink -f "$0")")
seconds=${RUN_SECONDS:-8}
cases=${CASES:-history healthy paced bursty access-loss access-slow access-cross access-flood core-loss core-slow core-cross server-window server-slow}
# shellcheck source=lab/netns.sh
source "$here/../netns.sh"
netns_init spot

link() { # NEAR FAR MS
  if [ "$3" = 0 ]; then netns_link "$1" "$2"; else netns_delayed_link "$@"; fi
  netns_ip "$1" link set dev "$2" txqueuelen 5000 gso_max_segs "$segments"
  netns_ip "$2" link set dev "$1" txqueuelen 5000 gso_max_segs "$segments"
}

build_chain() {
  local node
  for node in client modem access core server; do
    netns_add $node
    netns_exec $node sysctl -q net.ipv4.tcp_no_metrics_save=1 net.unix.max_dgram_qlen=5000
  done
  link client modem 0
  link modem access "$access_ms"
  link access core "$core_ms"
  link core server 0
  netns_lan modem 10.20.0.2/24
  netns_ip modem link set dev client master lan
  netns_ip modem link set dev access master lan
  netns_address client modem 10.20.0.11/24 10.20.0.1
  netns_address access modem 10.20.0.1/24
  netns_address access core 10.99.0.1/24 10.99.0.2
  netns_address core access 10.99.0.2/24 10.99.0.1
  netns_address core server 10.0.0.1/24
  netns_address server core 10.0.0.5/24 10.0.0.1
  netns_exec client ping -qc1 10.0.0.5 >/dev/null
}

uplink=access; [ "$queue" = modem ] || uplink=modem
path_kbps=$(((access_mbps < core_mbps ? access_mbps : core_mbps) * 1000))
rtt_ms=$((2 * (access_ms + core_ms)))
reverse=; [ "$direction" = up ] || reverse=--reverse
# Sets $drawn without a subshell, which would lose the seed.
draw() { drawn=$(($1 + RANDOM % ($2 - $1 + 1))); }

shape() { # NODE INTERFACE KBPS
  netns_exec "$1" tc qdisc replace dev "$2" root tbf rate "$3kbit" burst $(($3 / 4 + 3100)) latency "${buffer_ms}ms"
}
shape_access() { shape "$queue" "$uplink" "$1"; shape access modem "$1"; }
shape_core() { shape access core "$1"; shape core access "$1"; }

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
  background "$1" iperf3 --client "$3" --port 5202 --time $((seconds + 4)) $reverse "${@:4}"
  sleep 0.7
}

server_buffers() { netns_exec server sysctl -qw net.ipv4.tcp_rmem="4096 $1 $2" net.ipv4.tcp_wmem="4096 $1 $3"; }

# A server short of CPU: it runs for 10 ms, then not at all for a while.
starve() { while kill -STOP "$1" && sleep "$2" && kill -CONT "$1"; do sleep 0.01; done 2>/dev/null; }

run() {
  local case=$1 helpers=() options=() drawn=0 bytes server collector file=$out/$name.$1
  RANDOM=$(cksum <<<"$name $case ${SEED:-}" | cut -c1-5)
  draw 92 108; shape_access $((access_mbps * 10 * drawn)); shape_core $((core_mbps * 10 * drawn))
  netns_exec access nft flush ruleset; netns_exec core nft flush ruleset
  server_buffers 131072 6291456 4194304
  case $case in
    paced) draw 5 50; options=(--bitrate "$((path_kbps * drawn / 100))K" --length $((8 << RANDOM % 5))K) ;;
    bursty) draw 10 40; options=(--bitrate "$((path_kbps * drawn / 100))K" --length "$((path_kbps < 16000 ? path_kbps / 16 : 1000))K") ;;
    access-loss) draw 10 50; lose access modem "$drawn" ;;
    core-loss) draw 10 50; lose core access "$drawn" ;;
    access-slow) draw 10 50; shape_access $((path_kbps * drawn / 100)) ;;
    core-slow) draw 10 50; shape_core $((path_kbps * drawn / 100)) ;;
    access-cross) draw 4 8; compete "$queue" access 10.20.0.1 --parallel "$drawn" --congestion "$congestion" ;;
    core-cross) draw 4 8; compete access core 10.99.0.2 --parallel "$drawn" --congestion "$congestion" ;;
    access-flood) draw 110 200; compete "$queue" access 10.20.0.1 --udp --bitrate "$((access_mbps * 10 * drawn))K" --length 1400 --window 2M ;;
    server-window)
      draw 10 50; bytes=$((path_kbps * rtt_ms * drawn / 800)); ((bytes > 6000)) || bytes=6000
      server_buffers $bytes $bytes $bytes ;;
    server-slow) bytes=$((path_kbps * rtt_ms / 4 + 65536)); server_buffers $bytes $bytes $bytes ;;
  esac
  netns_spawn server iperf3 --server --one-off --json; server=$!
  rm -f "$file.ndjson"
  netns_spawn client "$here/../../deploy/tcp-collector" --out "$file.ndjson" dport = :5201; collector=$!
  until [ -e "$file.ndjson" ]; do sleep 0.05; done
  sleep 0.1
  if [ "$case" = server-slow ]; then
    draw $((150 + 6 * rtt_ms)) $((300 + 8 * rtt_ms))
    (sleep "$((300 + 8 * rtt_ms))e-3"; starve $server "${drawn}e-3") & helpers+=($!)
  fi
  netns_exec client timeout $((seconds + 8)) iperf3 --client 10.0.0.5 --time "$seconds" --congestion "$congestion" \
    --json --get-server-output $reverse "${options[@]}" >"$file.json" || echo "$name $case: iperf3 failed" >&2
  kill $collector; kill -9 $server "${helpers[@]}" 2>/dev/null || true
  wait $collector $server "${helpers[@]}" 2>/dev/null || true
  echo "$name $case $drawn $(cut -d' ' -f1 /proc/loadavg)" >>"$out/runs.log"
  sleep 0.3
}

mkdir -p "$out"
build_chain
for case in $cases; do run "$case"; done
