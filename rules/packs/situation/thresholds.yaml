situation:
  probed: {value: 0.5, min: 0.01, max: 1, about: "A host is probed from this probability of that state or a worse one."}
  attacked: {value: 0.5, min: 0.01, max: 1, about: "A host is attacked from this probability of that state or a worse one."}
  compromised: {value: 0.5, min: 0.01, max: 1, about: "A host is compromised from this probability."}
  escalation_risk: {value: 0.001, min: 0, max: 1, about: "An aimed attack is warned of from this forecast chance of a compromise within three minutes."}
  escalation_minutes: {value: 3, min: 1, max: 10000, about: "An attack seen in this many minutes is aimed."}
  exposed_weight: {value: 1.5, min: 0, max: 100, about: "An attack of this weight has high severity."}
  probed_hours: {value: 6, min: 0, max: 8760, about: "Quiet hours after which a probed host is good again."}
  attacked_hours: {value: 24, min: 0, max: 8760, about: "Hours without an attack after which a host is no longer attacked."}
  memory_hours: {value: 72, min: 1, max: 8760, about: "How long a host's attackers, probers and partners are remembered. Site-wide."}
  privilege_hours: {value: 3, min: 0, max: 8760, about: "A change of privileges this soon after an attack is a sign of compromise. Site-wide."}
  spread_victims: {value: 3, min: 1, max: 16, about: "A host that attacks this many others within an hour is compromised, even if no attack on it was seen. Site-wide."}
  spread_scanned: {value: 10, min: 1, max: 16, about: "An attacked host that scans this many others within an hour is compromised. Site-wide."}
  scan_fresh_hours: {value: 48, min: 0, max: 8760, about: "An older scan says nothing of a port. Site-wide."}
  blocked_weight: {value: 0.1, min: 0, max: 1, about: "Factor on an attack that the sensor blocked. Site-wide."}
  closed_weight: {value: 0.1, min: 0, max: 1, about: "Factor on an attack against a closed port. Site-wide."}
  open_weight: {value: 1.5, min: 1, max: 10, about: "Factor on an attack against an open port. Site-wide."}
  mission_weight: {value: 1.5, min: 1, max: 10, about: "Factor on an alert on one of an asset's mission ports. Site-wide."}
  alpha: {value: 0.1, min: 0, max: 1, about: "A signature is frequent above this share of a host's alerts. Site-wide."}
  beta: {value: 0.1, min: 0, max: 1, about: "A peer is frequent above this share of that signature's alerts. Site-wide."}
  regularity: {value: 0.8, min: 0, max: 1, about: "A frequent stream is periodic from this autocorrelation of its hourly counts. Site-wide."}
  periodic_hours: {value: 6, min: 3, max: 96, about: "Hours that a stream is watched before it can be set aside. Site-wide."}
  value_probed: {value: 25, min: 0, max: 1000, about: "Situation value of a probed host. Site-wide."}
  value_attacked: {value: 50, min: 0, max: 1000, about: "Situation value of an attacked host. Site-wide."}
  value_compromised: {value: 100, min: 0, max: 1000, about: "Situation value of a compromised host. Site-wide."}
  asset_low: {value: 0.5, min: 0, max: 1000, about: "Weight in the network's value of an asset of low criticality. Site-wide."}
  asset_medium: {value: 1, min: 0, max: 1000, about: "The same for medium criticality, and for hosts that are no listed asset. Site-wide."}
  asset_high: {value: 2, min: 0, max: 1000, about: "The same for high criticality. Site-wide."}
  asset_critical: {value: 4, min: 0, max: 1000, about: "The same for critical assets. Site-wide."}
