- name: A flood in the cell is named as the cause
  facts:
    - {FloodFinding: {subject: 10.20.0.13, time: 2027-01-02T10:00:30Z, fromFlows: true, probability: 1, rate: 50000, volume: 500000, samples: 500000, related: []}}
  input: |
    time,client,server,throughput_mbps,rtt_ms,min_rtt_ms,loss,backlog
    repeat 10 every 1s: 2027-01-02T10:00:00Z,10.20.0.11,10.0.0.5,20,35,20,0.001,1
    repeat 10 every 1s: 2027-01-02T10:01:00Z,10.20.0.11,10.0.0.5,2,90,21,0.05,1
  expect: [{outcome: slow_path_from_flood, count: 1, message: 10.20.0.13}]

- name: A flood on the server is named as the cause
  facts:
    - {FloodFinding: {subject: 10.0.0.5, time: 2027-01-02T10:00:30Z, fromFlows: true, probability: 1, rate: 50000, volume: 500000, samples: 500000, related: []}}
  input: |
    time,client,server,throughput_mbps,rtt_ms,min_rtt_ms,loss,backlog
    repeat 10 every 1s: 2027-01-02T10:00:00Z,10.20.0.11,10.0.0.5,20,35,20,0.001,1
    repeat 10 every 1s: 2027-01-02T10:01:00Z,10.20.0.11,10.0.0.5,2,90,21,0.05,1
  expect: [{analysis: spot, message: The flood at 10.0.0.5 is the likely cause}]
  forbid: [{rule: Flood explains a slow path}]
