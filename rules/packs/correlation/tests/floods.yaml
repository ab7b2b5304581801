- name: A compromised host sends a flood
  facts:
    - {FloodSender: {subject: 10.0.0.5, time: 2027-01-02T11:00:00Z, victim: 198.51.100.1, rate: 5000, floor: 100}}
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,10.0.0.5,50000,198.51.100.9,443,Example bot traffic,trojan-activity,1
  expect: [{outcome: compromised_host_floods, subject: 10.0.0.5, count: 1}]

- name: A compromised host is one of the busiest sources of a flood
  facts:
    - {FloodFinding: {subject: 10.0.0.20, time: 2027-01-02T11:00:00Z, fromFlows: true, probability: 1, rate: 50000, volume: 500000, samples: 500000, related: [10.0.0.5]}}
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,10.0.0.5,50000,198.51.100.9,443,Example bot traffic,trojan-activity,1
  expect: [{outcome: compromised_host_floods, subject: 10.0.0.5, count: 1}]

- name: A compromised host that is flooded by a sound one does not
  facts:
    - {FloodSender: {subject: 10.0.0.6, time: 2027-01-02T11:00:00Z, victim: 10.0.0.5, rate: 5000, floor: 100}}
    - {FloodFinding: {subject: 10.0.0.5, time: 2027-01-02T11:00:00Z, fromFlows: true, probability: 1, rate: 50000, volume: 500000, samples: 500000, related: [10.0.0.6]}}
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,10.0.0.5,50000,198.51.100.9,443,Example bot traffic,trojan-activity,1
  forbid: [{outcome: compromised_host_floods}]

- name: A flood in the cell explains its congestion
  facts:
    - {FloodFinding: {subject: 10.0.0.20, time: 2027-01-02T10:00:00Z, fromFlows: true, probability: 1, rate: 50000, volume: 500000, samples: 500000, related: []}}
    - {TerminalScan: {subject: 10.0.0.11, cell: 10.0.0.0/24, time: 2027-01-02T10:20:00Z, answered: true, dCount: 6, terminals: 8}}
    - {TerminalScan: {subject: 10.0.0.12, cell: 10.0.0.0/24, time: 2027-01-02T10:20:00Z, answered: true, dCount: 6, terminals: 8}}
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T12:00:00Z,203.0.113.7,40000,10.0.0.99,80,Example notice,not-suspicious,3
  expect: [{outcome: congestion_from_flood, subject: 10.0.0.0/24, count: 1, message: 10.0.0.20}]

- name: So does one that flow records show a minute after the scan
  facts:
    - {FloodFinding: {subject: 10.0.0.20, time: 2027-01-02T10:21:00Z, fromFlows: true, probability: 1, rate: 50000, volume: 500000, samples: 500000, related: []}}
    - {TerminalScan: {subject: 10.0.0.11, cell: 10.0.0.0/24, time: 2027-01-02T10:20:00Z, answered: true, dCount: 6, terminals: 8}}
    - {TerminalScan: {subject: 10.0.0.12, cell: 10.0.0.0/24, time: 2027-01-02T10:20:00Z, answered: true, dCount: 6, terminals: 8}}
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T12:00:00Z,203.0.113.7,40000,10.0.0.99,80,Example notice,not-suspicious,3
  expect: [{outcome: congestion_from_flood, subject: 10.0.0.0/24, count: 1, message: 10.0.0.20}]

- name: A flood in another cell, or one that starts much later, does not
  facts:
    - {FloodFinding: {subject: 10.0.1.20, time: 2027-01-02T10:19:00Z, fromFlows: true, probability: 1, rate: 50000, volume: 500000, samples: 500000, related: []}}
    - {FloodFinding: {subject: 10.0.0.20, time: 2027-01-02T11:00:00Z, fromFlows: true, probability: 1, rate: 50000, volume: 500000, samples: 500000, related: []}}
    - {TerminalScan: {subject: 10.0.0.11, cell: 10.0.0.0/24, time: 2027-01-02T10:20:00Z, answered: true, dCount: 6, terminals: 8}}
    - {TerminalScan: {subject: 10.0.0.12, cell: 10.0.0.0/24, time: 2027-01-02T10:20:00Z, answered: true, dCount: 6, terminals: 8}}
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T12:00:00Z,203.0.113.7,40000,10.0.0.99,80,Example notice,not-suspicious,3
  forbid: [{outcome: congestion_from_flood}]
