# Relative paths start at this file's folder. ${NAME} in a value reads the environment.
# Check it with "netverdict check"; docs/configuration.md has every key.

# Your own networks. Default: the private ranges.
# home_networks: [10.0.0.0/8, 203.0.113.0/24]

# Terminals behind one base station. Default: each /24 or /64.
# cells: {plant-lte: [10.20.0.0/22]}

# Hosts that matter more than others.
# assets:
#   - {address: 10.0.0.5, name: shop, mission_ports: [443], criticality: high}

state: state    # offsets, baselines, incidents and undelivered verdicts
rules: rules    # your rules, thresholds, exceptions and tests; edits take effect at once

# What "scan nat" and "scan rescan" may probe. With rescan, the service repeats failed scans itself.
# scan: {networks: [10.20.0.0/22], rescan: true}

# The console, /health and Prometheus /metrics. "netverdict console" prints the link that logs you in.
# http: 127.0.0.1:8650

# Formats are recognised by content. Listeners take only local senders unless an address says otherwise.
inputs:
  ids: {file: logs/alert_fast.txt, timezone: UTC}    # Snort or Suricata; a glob works too
  scans: {directory: scans}                          # drop Nmap XML here
  # flows: {udp: 0.0.0.0:2055, allow: [10.0.0.1]}    # NetFlow, IPFIX or sFlow
  # syslog: {tcp: 127.0.0.1:5514}
  # shipper: {http: 0.0.0.0:8651, token: "${INTAKE_TOKEN}"}
  # bus: {kafka: "kafka.example.org:9092", topic: ids-alerts}

# Each output takes min_severity (low, medium, high, critical) and analyses (a list).
outputs:
  local: {file: verdicts.ndjson}
  # elastic: {elasticsearch: "https://es.example.org:9200", api_key: "${ES_API_KEY}"}
  # chat: {webhook: "${WEBHOOK_URL}", min_severity: high}

# What rules/playbooks.yaml may use; see docs/workflow.md. With no playbook, nothing is blocked.
# responders:
#   edge: {blocklist: blocked.txt}
# workflow: {protected: [198.51.100.0/28]}    # never blocked

# To share the work, start more copies with this section, each with its own state folder.
# cluster: {kafka: "kafka.example.org:9092"}
