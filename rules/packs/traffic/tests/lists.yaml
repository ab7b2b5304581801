- name: An answered call to a listed address is high
  facts: [{ThreatContact: {time: 2027-01-02T10:00:00Z, address: 10.0.0.7, peer: 198.51.100.9, list: drop.txt, outbound: true, answered: true}}]
  expect: [{rule: Host calls a listed address, subject: 10.0.0.7, severity: high, message: drop.txt}]
  forbid: [{rule: Listed address reaches a host}]

- name: A listed address that reaches a server is low
  facts: [{ThreatContact: {time: 2027-01-02T10:00:00Z, address: 10.0.0.7, peer: 198.51.100.9, list: drop.txt, outbound: false, answered: true}}]
  expect: [{rule: Listed address reaches a host, severity: low}]
  forbid: [{rule: Host calls a listed address}]

- name: A listed address that probes a closed port is nothing
  facts: [{ThreatContact: {time: 2027-01-02T10:00:00Z, address: 10.0.0.7, peer: 198.51.100.9, list: drop.txt, outbound: false, answered: false}}]
  forbid: [{outcome: listed}]
