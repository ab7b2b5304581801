#!/bin/bash
# Records real programs, at rates that look like floods, as the NetFlow v9 that softflowd exports.
#
# Usage: lab/ddos/record.sh FOLDER [PROGRAM...]    Each takes about 15 s, between two namespaces with no link out.
set -euo pipefail
# shellcheck source=lab/netns.sh
source "$(dirname "$0")/../netns.sh"

OUT=${1:?give the folder for the recordings}
PROGRAMS=("${@:2}")
[ ${#PROGRAMS[@]} -gt 0 ] || PROGRAMS=(quic wireguard openvpn calls dns snmp pings connect_scan udp_scan download connections)
HOME_HOST=10.0.0.5
PEER=198.51.100.10
LENGTH=6

at_home() { netns_exec home timeout $((LENGTH + 4)) "$@" >>"$NETNS_TMP/home.log" 2>&1 || true; }

network() {
  netns_add home peer
  netns_link home peer
  netns_address home peer $HOME_HOST/32
  netns_address peer home $PEER/32
  netns_ip home route add default dev peer
  netns_ip peer route add default dev home
  # Without offloads, the exporter sees the packets that a router would.
  netns_exec home ethtool -K peer tx off gro off tx-udp-segmentation off >/dev/null
  netns_exec peer ethtool -K home tx off gro off tx-udp-segmentation off >/dev/null
  netns_limit home peer 50mbit 200000
  netns_limit peer home 50mbit 200000
}

certificate() {
  openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=lab \
    -keyout "$NETNS_TMP/key.pem" -out "$NETNS_TMP/cert.pem" 2>/dev/null
}

quic() {
  certificate
  truncate -s 35M "$NETNS_TMP/file"
  netns_spawn peer gtlsserver -q -d "$NETNS_TMP" $PEER 443 "$NETNS_TMP/key.pem" "$NETNS_TMP/cert.pem"
  sleep 1
  at_home gtlsclient -q --exit-on-all-streams-close $PEER 443 "https://$PEER/file"
}

through_tunnel() {
  netns_spawn peer iperf3 -s -1 -B 10.99.0.2
  sleep 1
  at_home iperf3 -c 10.99.0.2 -t $LENGTH "$@"
}

wireguard() {
  local link=wg$$ node
  for node in home peer; do
    (umask 077 && wg genkey >"$NETNS_TMP/$node.key")
    netns_spawn $node wireguard-go -f "$link${node:0:1}"
  done
  sleep 1
  netns_exec home wg set "${link}h" private-key "$NETNS_TMP/home.key" \
    peer "$(wg pubkey <"$NETNS_TMP/peer.key")" allowed-ips 10.99.0.2 endpoint $PEER:51820
  netns_exec peer wg set "${link}p" private-key "$NETNS_TMP/peer.key" listen-port 51820 \
    peer "$(wg pubkey <"$NETNS_TMP/home.key")" allowed-ips 10.99.0.1
  netns_address home "${link}h" 10.99.0.1/24
  netns_address peer "${link}p" 10.99.0.2/24
  netns_ip home link set "${link}h" up
  netns_ip peer link set "${link}p" up
  through_tunnel -R
}

openvpn() {
  command openvpn --genkey secret "$NETNS_TMP/static.key"
  local common=(--dev tun --secret "$NETNS_TMP/static.key" --cipher AES-128-CBC)
  netns_spawn peer openvpn "${common[@]}" --ifconfig 10.99.0.2 10.99.0.1 --lport 1194
  netns_spawn home openvpn "${common[@]}" --ifconfig 10.99.0.1 10.99.0.2 --remote $PEER 1194 --nobind
  sleep 2
  through_tunnel
}

# Sixty calls, whose audio the exchange echoes.
calls() {
  head -c 80000 /dev/zero >"$NETNS_TMP/audio.raw"
  (sipp -sd uac || true) | sed "s|<pause/>|<nop><action><exec rtp_stream=\"$NETNS_TMP/audio.raw,1,0\"/></action></nop><pause/>|
    s|\[media_port\]|[rtpstream_audio_port]|" >"$NETNS_TMP/call.xml"
  netns_spawn peer sipp -sn uas -i $PEER -mi $PEER -mp 16384 -rtp_echo -nostdin
  sleep 1
  at_home sipp -sf "$NETNS_TMP/call.xml" -i $HOME_HOST -mi $HOME_HOST -m 60 -r 60 -d $((LENGTH * 1000)) -nostdin $PEER
}

dns() {
  seq -f 'host%g.lab.test A' 500 >"$NETNS_TMP/queries"
  netns_spawn peer dnsmasq -d -C /dev/null --no-resolv --address=/lab.test/192.0.2.1
  sleep 1
  at_home dnsperf -s $PEER -d "$NETNS_TMP/queries" -l $LENGTH -Q 4000 -c 40
}

snmp() {
  printf 'rocommunity lab\n' >"$NETNS_TMP/snmpd.conf"
  netns_spawn peer env SNMP_PERSISTENT_DIR="$NETNS_TMP" snmpd -f -C -c "$NETNS_TMP/snmpd.conf" udp:$PEER:161
  sleep 2
  at_home sh -c "for poll in \$(seq 150); do snmpbulkwalk -v2c -c lab -Cr20 $PEER 1.3.6.1.2.1.4 >/dev/null; done"
}

pings() {
  netns_ip peer route add local 198.51.101.0/24 dev lo
  at_home fping -q -c 15 -p 300 -i 1 -g 198.51.101.0/24
}

connect_scan() { at_home nmap -n -Pn -sT -p 1-2500 --max-rate 1500 $PEER; }

udp_scan() { at_home nmap -n -Pn -sU -p 1-3000 --min-rate 2000 --max-retries 0 $PEER; }

download() {
  netns_spawn peer iperf3 -s -1
  sleep 1
  at_home iperf3 -c $PEER -t $LENGTH -P 8 -R
}

# The one flood: a single client that opens connections as fast as it can.
connections() {
  printf 'daemon off; pid %s/nginx.pid; error_log stderr; events {} http { access_log off; server { listen 80; return 200 ok; } }\n' \
    "$NETNS_TMP" >"$NETNS_TMP/nginx.conf"
  netns_spawn peer nginx -e stderr -c "$NETNS_TMP/nginx.conf"
  sleep 1
  at_home ab -q -n 2500 -c 4 http://$PEER/
}

netns_init flood
mkdir -p "$OUT"
for program in "${PROGRAMS[@]}"; do
  network
  netns_spawn home tcpdump -Z root -U -i lo -w "$NETNS_TMP/export.pcap" udp port 2055
  netns_spawn home softflowd -d -i peer -n 127.0.0.1:2055 -v 9 -m 20000 -t maxlife=1 -t expint=1 \
    -p "$NETNS_TMP/softflowd.pid" -c "$NETNS_TMP/softflowd.ctl"
  # The collector's port must be open, or the exporter loses every second datagram to an ICMP error.
  netns_spawn home python3 -c 'import socket, time; s = socket.socket(type=socket.SOCK_DGRAM); s.bind(("127.0.0.1", 2055)); time.sleep(60)'
  sleep 1
  "$program"
  sleep 2
  netns_exec home softflowctl -c "$NETNS_TMP/softflowd.ctl" shutdown >/dev/null
  sleep 2
  name=${program//_/-}
  [ "$program" != connections ] || name=flood-connections
  gzip -9n <"$NETNS_TMP/export.pcap" >"$OUT/$name.pcap.gz"
  netns_clear
done
