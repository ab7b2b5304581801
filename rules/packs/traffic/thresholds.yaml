traffic:
  scan_ports: {value: 20, min: 2, max: 65535, about: "The ports of one host on which attempts must fail within an hour to be a port scan."}
  scan_well_known_ports: {value: 10, min: 0, max: 1024, about: "How many of them must be under 1024. Traceroute, media streams and stray replies use high ports only."}
  wide_scan_ports: {value: 1000, min: 2, max: 65535, about: "From this many ports it is a scan, whichever they are."}
  scan_failed_share: {value: 0.7, min: 0, max: 1, about: "The share of the ports tried on which a port scan fails."}
  flood_targets_per_s: {value: 500, min: 1, max: 1000000, about: "Attempts on this many random ports a second, from changing source ports, are a flood and no scan."}
  sweep_hosts: {value: 25, min: 2, max: 16000, about: "The home hosts on which one port must fail within an hour to be a sweep."}
  sweep_failed_share: {value: 0.6, min: 0, max: 1, about: "The share of the home hosts tried on which a sweep fails."}
  sweep_datagrams_per_s: {value: 0.2, min: 0, max: 100000, about: "The least pace, in hosts a second, of a UDP or ICMP sweep of the site."}
  outward_sweep_hosts: {value: 100, min: 2, max: 16000, about: "The outside hosts on which one port must fail within an hour to be a sweep."}
  outward_web_sweep_hosts: {value: 1000, min: 2, max: 16000, about: "The same for the ports of the web, DNS and NTP."}
  outward_failed_share: {value: 0.85, min: 0, max: 1, about: "The share of the outside hosts tried on which a sweep fails."}
  outward_focus: {value: 0.2, min: 0, max: 1, about: "The share of a host's failed calls that must be to the swept port, which rules out peer-to-peer programs."}
  named_scanners: {value: 10, min: 0, max: 1000000, about: "The outside sweepers of a day that get a verdict of their own. The rest are summed up."}
  guessing_connections: {value: 20, min: 2, max: 1000000, about: "The accepted connections from which logins are guessing."}
  guessing_per_minute: {value: 4, min: 0, max: 100000, about: "Their least pace on a login port."}
  guessing_other_per_minute: {value: 30, min: 0, max: 100000, about: "Their least pace on any other port."}
  guessing_least_s: {value: 1, min: 0, max: 3600, about: "The seconds that a failed login lasts at least. Health checks and scripts with keys are quicker."}
  guessing_least_bytes: {value: 500, min: 0, max: 1000000, about: "The fewest bytes of a failed login."}
  guessing_most_bytes: {value: 15000, min: 0, max: 100000000, about: "The most bytes of a failed login."}
  guessing_desktop_bytes: {value: 60000, min: 0, max: 100000000, about: "The same for a remote desktop."}
  guessing_ssh_bytes: {value: 1200, min: 0, max: 1000000, about: "The bytes that a client sends at least in an SSH login."}
  spam_servers: {value: 20, min: 2, max: 16000, about: "The mail servers in an hour from which a host may be sending spam."}
  spam_failed_share: {value: 0.4, min: 0, max: 1, about: "The share of them that do not answer a spammer."}
  bulk_mail_servers: {value: 100, min: 2, max: 16000, about: "The mail servers in an hour from which a host that accepts no mail is named, though they answer."}
  upload_bytes: {value: 1000000000, min: 1, max: 1000000000000000, about: "The fewest bytes of an upload."}
  huge_upload_bytes: {value: 10000000000, min: 1, max: 1000000000000000, about: "From this many bytes, an upload is of medium severity on a host with no baseline."}
  upload_ratio: {value: 10, min: 0, max: 1000000, about: "How many times more an upload sends than it receives."}
  upload_over_usual: {value: 3, min: 0, max: 1000000, about: "How many times the host's usual day an upload must be."}
  new_for_s: {value: 86400, min: 60, max: 100000000, about: "The seconds for which a destination is new to a host."}
  rare_hosts: {value: 3, min: 1, max: 65535, about: "A destination is rare if at most this many home hosts call it."}
  device_peers: {value: 2, min: 1, max: 16000, about: "A host that calls at most this many outside addresses is a device with one job."}
  quiet_host_peers: {value: 10, min: 1, max: 16000, about: "On a host that calls at most this many outside addresses, a beacon stands out."}
  busy_host_peers: {value: 200, min: 1, max: 16000, about: "On a host that calls more outside addresses, retries are ordinary."}
  regular_calls: {value: 12, min: 7, max: 1000000, about: "The fewest connections of a beacon."}
  regularity: {value: 0.85, min: 0, max: 1, about: "Their least regularity."}
  steady_calls: {value: 60, min: 7, max: 1000000, about: "The connections from which a beacon may be of medium severity, or have much jitter."}
  steady_regularity: {value: 0.88, min: 0, max: 1, about: "The least regularity for medium severity."}
  steady_interval_s: {value: 660, min: 1, max: 1000000, about: "The longest interval for medium severity. Updaters call less often."}
  jittered_regularity: {value: 0.72, min: 0, max: 1, about: "The least regularity of a beacon with much jitter."}
  beacon_s: {value: 600, min: 0, max: 1000000, about: "The seconds for which regular calls must go on."}
  odd_port_s: {value: 3600, min: 0, max: 10000000, about: "The seconds after which steady calls to an uncommon port are of medium severity on a busy host too."}
  beacon_busy_share: {value: 0.34, min: 0, max: 100, about: "The share of its interval that a beacon's call lasts at most. Chat and push services stay connected."}
  beacon_bytes: {value: 30000, min: 0, max: 1000000000000, about: "The most bytes of a beacon's average call."}
  retries: {value: 30, min: 2, max: 1000000, about: "The failed attempts on one destination from which they are endless retries."}
  retries_per_minute: {value: 120, min: 0, max: 1000000, about: "Faster attempts are a flood, not retries."}
  retries_s: {value: 1800, min: 0, max: 1000000, about: "The seconds for which retries must go on."}
  quiet_host_retries_s: {value: 10800, min: 0, max: 10000000, about: "The seconds after which a quiet host's retries are of medium severity."}
  endless_retries_s: {value: 21600, min: 0, max: 10000000, about: "The same for any other host."}
  held_s: {value: 3600, min: 60, max: 10000000, about: "The seconds for which a device must hold an idle line."}
  held_packets: {value: 50, min: 0, max: 1000000, about: "The fewest packets on such a line."}
  held_packet_bytes: {value: 90, min: 0, max: 10000, about: "The most bytes of its average packet."}
  held_failures: {value: 3, min: 0, max: 1000000, about: "The failed attempts that make such a line suspect, unless it is Telnet."}
  end_after_s: {value: 86400, min: 60, max: 100000000, about: "The quiet seconds after which a traffic incident is over, so that the same behaviour is announced again."}
