#!/usr/bin/env bash
# Simulates the paper's LTE and Wi-Fi cases, and writes OUT_DIR/wireless-{train,test}.csv.gz.
# Needs g++ and libns3-dev.
set -euo pipefail
out=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
g++ -std=c++17 "$(dirname "$0")/wireless.cc" -o "$work/wireless" \
  -lns3-{core,network,internet,lte,mobility,point-to-point,wifi,applications}

run=0 setting=0
while read -r split radio mbps core_ms metres; do
  setting=$((setting + 1)) minute=0
  for fault in none none access server; do
    run=$((run + 1)) minute=$((minute + 1))
    "$work/wireless" --radio="$radio" --fault=$fault --mbps="$mbps" --coreMs="$core_ms" --metres="$metres" --RngRun=$run |
      awk -F, -v OFS=, -v start=$((1798848000 + 60 * minute)) -v path="10.30.$setting.11,10.1.$setting.5" -v label="${fault/none/normal}" \
        '{ $1 = sprintf("%.2f", start + $1); print $0, path, label }' >>"$work/$split"
  done
done <<SETTINGS
train lte 25 10 50
train lte 15 25 200
train lte 20 5 100
test lte 25 18 150
train wifi 25 10 15
train wifi 15 25 20
train wifi 20 5 10
test wifi 25 18 12
SETTINGS

for split in train test; do
  echo time,throughput_mbps,rx_drops,frame_delay_ms,cwnd_bytes,rwnd_bytes,inter_arrival_ms,rtt_ms,client,server,label |
    cat - "$work/$split" | gzip -9n >"$out/wireless-$split.csv.gz"
done
