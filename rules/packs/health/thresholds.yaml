# The service's own inputs and parts.
health:
  silent_traffic_seconds:
    value: 300
    min: 1
    max: 31536000
    about: An input of flows, counts or TCP samples is silent after this long without one.
  silent_alerts_seconds:
    value: 21600
    min: 1
    max: 31536000
    about: An input of alerts, or one that never gave an event, is silent after this long.
  silent_scans_seconds:
    value: 691200
    min: 1
    max: 31536000
    about: An input of scans is silent after this long without one.
  silent_gaps:
    value: 2
    min: 0
    max: 1000
    about: Silence must also last this many times the input's longest pause of the last week.
  clock_ahead_seconds:
    value: 60
    min: 5
    max: 31536000
    about: A sensor's clock is wrong when an event is this far in the future.
  clock_behind_seconds:
    value: 300
    min: 5
    max: 31536000
    about: A sensor's clock is wrong when its events keep arriving this old.
  clock_steady_seconds:
    value: 20
    min: 0
    max: 86400
    about: Old events must keep the same age this long, which a backlog does not.
  rejects:
    value: 10
    min: 1
    max: 1000000000
    about: This many unreadable records of one input in five minutes are reported.
  reject_share:
    value: 0.01
    min: 0
    max: 1
    about: They must also be this share of the input's records.
  drops:
    value: 10
    min: 1
    max: 1000000000
    about: This many messages lost or turned away by one input in five minutes are reported.
  evictions:
    value: 1000
    min: 1
    max: 1000000000
    about: This many entries dropped from one store in five minutes are reported.
  output_down_seconds:
    value: 300
    min: 0
    max: 2592000
    about: An output that fails for this long is reported to the others.
