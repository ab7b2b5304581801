# shellcheck shell=bash
# Builds a test network out of network namespaces. Source it from a bash script run as root.
#
# No link ever touches the machine's own namespace, so nothing sent in a lab can leave it. Everything a lab made, its
# processes included, is removed when the script exits.

# netns_init PREFIX: call first. Sets NETNS_TMP to a scratch folder.
netns_init() {
  [ "$(id -u)" = 0 ] || { echo "Network namespaces need root." >&2; exit 2; }
  NETNS_PREFIX=$1$$
  NETNS_TMP=$(mktemp -d)
  NETNS_NODES=()
  trap 'netns_clear; rm -rf "$NETNS_TMP"' EXIT
  trap 'exit 130' INT TERM
}

# netns_clear: removes all nodes and ends their processes, so that another network can be built.
netns_clear() {
  local node
  for node in "${NETNS_NODES[@]}"; do
    ip netns pids "$NETNS_PREFIX-$node" | xargs -r kill 2>/dev/null || true
    ip netns delete "$NETNS_PREFIX-$node"
  done
  NETNS_NODES=()
}

# netns_add NODE...: IPv4-only nodes that forward packets.
netns_add() {
  local node
  for node; do
    ip netns add "$NETNS_PREFIX-$node"
    NETNS_NODES+=("$node")
    netns_exec "$node" sysctl -qe net.ipv4.ip_forward=1 net.ipv6.conf.default.disable_ipv6=1
    netns_ip "$node" link set lo up
  done
}

# netns_exec NODE COMMAND...
netns_exec() { ip netns exec "$NETNS_PREFIX-$1" "${@:2}"; }

# netns_ip NODE ARGUMENT...: ip(8) in a node.
netns_ip() { ip -n "$NETNS_PREFIX-$1" "${@:2}"; }

# netns_spawn NODE COMMAND...: runs in the background; $! is the process. Output goes to $NETNS_TMP/NODE.log.
netns_spawn() { ip netns exec "$NETNS_PREFIX-$1" "${@:2}" </dev/null >>"$NETNS_TMP/$1.log" 2>&1 & }

# netns_link A B: a cable. Each end is named after the node at the other end.
netns_link() {
  netns_ip "$1" link add name "$2" up type veth peer name "$1" netns "$NETNS_PREFIX-$2"
  netns_ip "$2" link set dev "$1" up
}

# netns_delayed_link A B MS[+JITTER]: a cable that delays each direction. It uses vde, as not every kernel has netem.
netns_delayed_link() {
  local socket
  socket=$(mktemp -u "$NETNS_TMP/vde.XXXXXX")
  netns_ip "$1" tuntap add dev "$2" mode tap
  netns_ip "$2" tuntap add dev "$1" mode tap
  netns_ip "$1" link set dev "$2" up
  netns_ip "$2" link set dev "$1" up
  netns_exec "$1" vde_switch --daemon --hub --tap "$2" --sock "$socket" </dev/null >>"$NETNS_TMP/$1.log" 2>&1
  timeout 10 sh -c "until [ -S '$socket/ctl' ]; do sleep 0.05; done"
  # wirefilter stops at the end of its standard input.
  netns_spawn "$2" sh -c "sleep infinity | wirefilter -v '$socket:tap://$1' -d '$3'"
  sleep 0.5
}

# netns_address NODE INTERFACE ADDRESS/LENGTH [GATEWAY]
netns_address() {
  netns_ip "$1" address add "$3" dev "$2"
  [ -z "${4:-}" ] || netns_ip "$1" route add default via "$4"
}

# netns_lan ROUTER ADDRESS/LENGTH: a bridge named lan in ROUTER.
netns_lan() {
  netns_ip "$1" link add name lan up type bridge
  netns_address "$1" lan "$2"
}

# netns_host NODE ADDRESS/LENGTH ROUTER GATEWAY: a new node on ROUTER's lan.
netns_host() {
  netns_add "$1"
  netns_link "$1" "$3"
  netns_ip "$3" link set dev "$1" master lan
  netns_address "$1" "$3" "$2" "$4"
}

# netns_limit NODE INTERFACE RATE QUEUE_BYTES: a bottleneck on what NODE sends there.
netns_limit() { netns_exec "$1" tc qdisc replace dev "$2" root tbf rate "$3" burst 1600 limit "$4"; }

# netns_filter NODE HOOK RULE: appends an nftables rule to the input, forward or output hook.
netns_filter() {
  netns_exec "$1" nft "add table ip lab; add chain ip lab $2 { type filter hook $2 priority 0; }; add rule ip lab $2 $3"
}
