situation:
  probed: {value: 0.5, min: 0.01, max: 1, about: "A host is probed from this probability of that state or a worse one."}
  attacked: {value: 0.5, min: 0.01, max: 1, about: "A host is attacked from this probability of that state or a worse one."}
  compromised: {value: 0.5, min: 0.01, max: 1, about: "A host is compromised from this probability."}
  suspected: {value: 0.1, min: 0.02, max: 1, about: "A host is suspected from this probability of an infection."}
  suspected_medium: {value: 0.4, min: 0.02, max: 1, about: "From this one, with medium severity."}
  suspected_high: {value: 0.9, min: 0.02, max: 1, about: "From this one, with high severity, if one sign is telling or two sources agree."}
  infected: {value: 0.99, min: 0.02, max: 1, about: "From this one it is compromised, if one sign is telling."}
  telling_weight: {value: 0.85, min: 0, max: 100, about: "A weak sign of this weight is telling."}
  news_verdicts: {value: 3, min: 1, max: 1000, about: "A compromise has this many verdicts before new controllers are gathered."}
  news_hours: {value: 1, min: 0, max: 8760, about: "Gathered controllers are announced this far apart."}
  escalation_risk: {value: 0.001, min: 0, max: 1, about: "An aimed attack is warned of from this forecast chance of a compromise within three minutes."}
  escalation_minutes: {value: 3, min: 1, max: 10000, about: "One attacker seen in this many minutes is aimed."}
  staged_seconds: {value: 30, min: 0, max: 86400, about: "An exploit is aimed if its source began probing the host at least this long before. Site-wide."}
  exposed_weight: {value: 1.5, min: 0, max: 100, about: "An attack of this weight has high severity."}
  probed_hours: {value: 6, min: 0, max: 8760, about: "Quiet hours after which a probed host is good again."}
  attacked_hours: {value: 24, min: 0, max: 8760, about: "Hours without an attack after which a host is no longer attacked."}
  suspected_hours: {value: 72, min: 0, max: 8760, about: "Hours without its strongest sign after which a host is no longer suspected."}
  memory_hours: {value: 72, min: 1, max: 8760, about: "How long a host's attackers, probers, partners and weak signs are remembered. Site-wide."}
  privilege_hours: {value: 3, min: 0, max: 8760, about: "A change of privileges this soon after an attack is a sign of compromise. Site-wide."}
  spread_victims: {value: 3, min: 1, max: 16, about: "A host that attacks this many others within an hour is compromised, even if no attack on it was seen. Site-wide."}
  spread_scanned: {value: 10, min: 1, max: 16, about: "An attacked host that scans this many others within an hour is compromised. Site-wide."}
  scan_fresh_hours: {value: 48, min: 0, max: 8760, about: "An older scan says nothing of a port. Site-wide."}
  blocked_weight: {value: 0.1, min: 0, max: 1, about: "Factor on an attack that the sensor blocked. Site-wide."}
  closed_weight: {value: 0.1, min: 0, max: 1, about: "Factor on an attack against a closed port. Site-wide."}
  open_weight: {value: 1.5, min: 1, max: 10, about: "Factor on an attack against an open port. Site-wide."}
  mission_weight: {value: 1.5, min: 1, max: 10, about: "Factor on an alert on one of an asset's mission ports. Site-wide."}
  alike_hosts: {value: 5, min: 2, max: 16, about: "A signature that names no malware is a weak sign once this many hosts of a /24 or /64 have raised it. Site-wide."}
  alike_weight: {value: 0.6, min: 0, max: 1, about: "Factor on such a signature. Site-wide."}
  remote_lookup_weight: {value: 0.3, min: 0, max: 1, about: "Factor on a look-up of a remote-control service. Site-wide."}
  after_attack_weight: {value: 4, min: 1, max: 10, about: "Factor on a check of the outside address within privilege_hours of an attack. Site-wide."}
  same_peer_weight: {value: 0.8, min: 0, max: 10, about: "Weight of the added sign when an alert and a traffic verdict point to one peer. Site-wide."}
  alpha: {value: 0.1, min: 0, max: 1, about: "A signature is frequent above this share of a host's alerts. Site-wide."}
  beta: {value: 0.1, min: 0, max: 1, about: "A peer is frequent above this share of that signature's alerts. Site-wide."}
  regularity: {value: 0.8, min: 0, max: 1, about: "A frequent stream is periodic from this autocorrelation of its hourly counts. Site-wide."}
  periodic_hours: {value: 6, min: 3, max: 96, about: "Hours that a stream is watched before it can be set aside. Site-wide."}
  value_probed: {value: 25, min: 0, max: 1000, about: "Situation value of a probed host. Site-wide."}
  value_attacked: {value: 50, min: 0, max: 1000, about: "Situation value of an attacked host. Site-wide."}
  value_suspected: {value: 60, min: 0, max: 1000, about: "Situation value of a suspected host. Site-wide."}
  value_compromised: {value: 100, min: 0, max: 1000, about: "Situation value of a compromised host. Site-wide."}
  asset_low: {value: 0.5, min: 0, max: 1000, about: "Weight in the network's value of an asset of low criticality. Site-wide."}
  asset_medium: {value: 1, min: 0, max: 1000, about: "The same for medium criticality, and for hosts that are no listed asset. Site-wide."}
  asset_high: {value: 2, min: 0, max: 1000, about: "The same for high criticality. Site-wide."}
  asset_critical: {value: 4, min: 0, max: 1000, about: "The same for critical assets. Site-wide."}
