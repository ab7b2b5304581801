ddos:
  probability: {value: 0.6, min: 0, max: 1, about: "The model's probability from which traffic is an attack."}
  ongoing_probability: {value: 0.4, min: 0, max: 1, about: "The probability that keeps an open attack going."}
  min_ratio: {value: 1.5, min: 1, max: 1000, about: "Traffic under this multiple of its baseline is not scored."}
  min_packets: {value: 400, min: 1, max: 1000000000, about: "The fewest packets or connections, after sampling, that open an attack seen in flows."}
  min_samples: {value: 16, min: 1, max: 1000000, about: "The fewest packets that an exporter must really have seen to open an attack."}
  floor_syn: {value: 100, min: 1, max: 1000000000, about: "The lowest SYN flood, in packets per second."}
  floor_tcp: {value: 1000, min: 1, max: 1000000000, about: "The lowest flood of stray ACK, RST or SYN-ACK packets, per second."}
  floor_udp: {value: 1000, min: 1, max: 1000000000, about: "The lowest UDP flood, in packets per second."}
  floor_reflection: {value: 300, min: 1, max: 1000000000, about: "The lowest reflection flood, in packets per second."}
  floor_icmp: {value: 300, min: 1, max: 1000000000, about: "The lowest ICMP flood, in packets per second."}
  floor_ip: {value: 1000, min: 1, max: 1000000000, about: "The lowest flood of another protocol, such as GRE, in packets per second."}
  floor_connection: {value: 200, min: 1, max: 1000000000, about: "The lowest flood of completed connections, per second."}
  floor_packet_bytes: {value: 1250, min: 20, max: 1000000, about: "Traffic in larger packets reaches a floor by its bytes: this many for each packet of the floor."}
  connections_per_source: {value: 50, min: 1, max: 1000000, about: "The connections per second that the sources of a connection flood open, each."}
  floor_counted_packets: {value: 50, min: 0.01, max: 1000000000, about: "The lowest flood in a count table, in packets per second."}
  floor_counted_flows: {value: 8, min: 0.01, max: 1000000000, about: "The lowest flood in a count table, in new flows per second."}
  floor_counted_bytes: {value: 1250000, min: 0.01, max: 1000000000000, about: "The lowest flood in a table that counts only bytes, per second."}
  ongoing_floor_share: {value: 0.25, min: 0.01, max: 1, about: "The share of its floor that keeps an open attack going."}
  spread_share: {value: 0.25, min: 0, max: 1, about: "An attack is on a whole network if no one host gets more than this share of it."}
  critical_rate: {value: 100000, min: 1, max: 1000000000, about: "The packets or flows per second from which an attack is critical."}
  escalation_ratio: {value: 10, min: 1, max: 1000000, about: "An open attack is announced again only when it has grown this many times and become critical."}
  escalation_after_s: {value: 60, min: 0, max: 86400, about: "An attack younger than this many seconds is not announced again."}
  end_after_s: {value: 120, min: 10, max: 86400, about: "The quiet seconds after which an attack has ended."}
  pause_factor: {value: 2, min: 0, max: 100, about: "A pulsing attack has ended after this many times its longest pause."}
  longest_pause_s: {value: 600, min: 10, max: 86400, about: "The most seconds for which a pulsing attack is awaited."}
  baseline_growth: {value: 2.5, min: 1, max: 1000, about: "How many times above its usual rate for the hour a baseline may follow the traffic."}
  baseline_doubling_s: {value: 14400, min: 60, max: 10000000, about: "The seconds in which the usual rate of a host with no daily history may double."}
  lasting_rise_s: {value: 14400, min: 600, max: 1000000000, about: "A rise in counts or in UDP that lasts this many seconds is expected at that hour on the following days."}
  lasting_rise_ratio: {value: 20, min: 1, max: 1000000, about: "A rise in UDP flows above this multiple of the baseline never becomes expected."}
  forecast_lead_s: {value: 3600, min: 900, max: 14400, about: "How many seconds before an expected attack it is announced, at most."}
  forecast_least_lead_s: {value: 900, min: 60, max: 14400, about: "An attack that is expected sooner than this is not announced."}
  forecast_probability: {value: 0.7, min: 0, max: 1, about: "The probability from which an attack is expected."}
  forecast_foreseen: {value: 2, min: 1, max: 40, about: "How many of the subject's past attacks the forecaster must have foreseen."}
  forecast_skill: {value: 0.35, min: 0, max: 1, about: "The share by which the forecaster's error on the subject must be below that of both trivial forecasts."}
