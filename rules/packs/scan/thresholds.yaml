scan:
  d_thres: {value: 0.5, min: 0, max: 1, about: "The share of a cell's answering terminals that must be slow for congestion; below it they have low SNR."}
  min_terminals: {value: 3, min: 1, max: 1000, about: "With fewer answering terminals in its cell, a slow one is only called degraded."}
  min_silent_udp: {value: 20, min: 1, max: 65536, about: "This many silent UDP ports with none closed mean a firewall, not quiet services."}
  noise_ms: {value: 10, min: 0.1, max: 10000, about: "How far a healthy round-trip time strays, at least. A terminal is slow from about this much above its usual."}
  noise_share: {value: 0.08, min: 0, max: 10, about: "The same as a share of the usual round-trip time, for distant networks."}
  noise_spreads: {value: 5.5, min: 0, max: 100, about: "The same in standard deviations of the healthy round-trip times of the terminal or its cell, for unsteady links."}
  unknown_scatter: {value: 0.11, min: 0, max: 10, about: "The standard deviation, as a share of the usual round-trip time, that is assumed for one or two terminals until their scans show it."}
  max_doubt: {value: 1, min: 0, max: 1000, about: "A delay without clear loss is only degraded if chance could explain this many times as much. At 1000 a cause is always named."}
  chance_strays: {value: 1.8, min: 0, max: 100, about: "Chance could explain a terminal's delay of this many times the largest stray of its healthy neighbours."}
  chance_spreads: {value: 3.1, min: 0, max: 100, about: "Chance could explain a whole cell's delay of the least noise plus this many standard deviations of its terminals."}
  chance_share: {value: 2, min: 0, max: 1000, about: "Chance explains no delay of more than this many times the usual round-trip time."}
  stray_loss: {value: 0.01, min: 0, max: 1, about: "The share of a table's probes that a healthy link may lose."}
  baseline_scans: {value: 7, min: 1, max: 100, about: "A terminal's baseline is the median of this many healthy scans."}
  lasting_scans: {value: 8, min: 2, max: 10000, about: "This many equally slow scans in a row with no more than stray loss, over lasting_hours, become the new baseline."}
  lasting_hours: {value: 24, min: 0, max: 8760, about: "How long a slowness must last to be taken for a change of route."}
  lasting_scans_alone: {value: 30, min: 2, max: 100000, about: "This many such scans become the baseline however close together they are."}
  lossy_terminals: {value: 3, min: 1, max: 1000, about: "A cell seen for the first time is no yardstick for itself when this many of its ordinary terminals lose probes."}
  lossy_share: {value: 0.33, min: 0, max: 1, about: "They must also be this share of its ordinary terminals."}
  unloaded_rtt_ms: {value: 15, min: 0, max: 10000, about: "The round-trip time that such a cell is held against instead."}
  unlisted_share: {value: 0.5, min: 0, max: 1, about: "Addresses that Nmap left out as down get a verdict if they are at most this share of its targets, or once answered."}
