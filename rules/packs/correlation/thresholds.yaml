correlation:
  sweep_hosts: {value: 10, min: 2, max: 16, about: "One source that probes or attacks this many home hosts within an hour is sweeping. Site-wide."}
  outbreak_hosts: {value: 5, min: 2, max: 16, about: "One malware family on this many home hosts within a day is an outbreak."}
  inward_scanned: {value: 5, min: 1, max: 16, about: "A compromised host that probes this many home hosts within an hour is attacking inward."}
  flood_before_seconds: {value: 300, min: 0, max: 86400, about: "A flood explains a congested scan that finished up to this long after the flood ended."}
  flood_after_seconds: {value: 120, min: 0, max: 86400, about: "So does one recognised up to this long after the scan, because flows are exported late."}
