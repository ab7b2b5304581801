- name: A thousand probes are only probes
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    repeat 1000 every 5s: 2027-01-02T10:00:00Z,203.0.113.7,40000,10.0.0.5,80,Example port scan,attempted-recon,2
  expect: [{outcome: probed, subject: 10.0.0.5, count: 1}]
  forbid: [{outcome: attacked}, {outcome: compromised}, {outcome: escalation_expected}, {outcome: good}]

- name: A thousand exploits are not a compromise
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    repeat 1000 every 5s: 2027-01-02T10:00:00Z,203.0.113.7,40000,10.0.0.5,80,Example web exploit,attempted-admin,1
  expect: [{outcome: attacked, subject: 10.0.0.5, count: 1, severity: medium}, {outcome: escalation_expected, subject: 10.0.0.5, count: 1}]
  forbid: [{outcome: compromised}]

- name: One blind exploit is an attack, and no more is expected
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,203.0.113.7,40000,10.0.0.5,80,Example web exploit,attempted-admin,1
  expect: [{outcome: attacked, subject: 10.0.0.5, count: 1}]
  forbid: [{outcome: escalation_expected}, {outcome: probed}, {outcome: periodic_noise}]

- name: An exploit after a probe by the same source is a warning
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,203.0.113.7,40000,10.0.0.5,80,Example port scan,attempted-recon,2
    2027-01-02T10:20:00Z,203.0.113.7,40000,10.0.0.5,80,Example web exploit,attempted-admin,1
  expect: [{outcome: escalation_expected, subject: 10.0.0.5, count: 1}]

- name: An attack on a critical asset has high severity
  site: {assets: [{address: 10.0.0.5, criticality: critical}]}
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,203.0.113.7,40000,10.0.0.5,80,Example web exploit,attempted-admin,1
  expect: [{outcome: attacked, subject: 10.0.0.5, severity: high}]

- name: One ping and one failed login are nothing
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,203.0.113.7,,10.0.0.5,,ICMP PING,,
    2027-01-02T10:00:01Z,203.0.113.7,40000,10.0.0.5,22,sshd: Failed password,,
  expect: [{outcome: good, subject: 10.0.0.5, count: 1}]
  forbid: [{outcome: probed}, {outcome: attacked}]

- name: Many failed logins are an attack
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    repeat 40 every 10s: 2027-01-02T10:00:00Z,203.0.113.7,40000,10.0.0.5,22,sshd: Failed password,,
  expect: [{outcome: attacked, subject: 10.0.0.5, count: 1}]

- name: An unseen signature is read by its priority
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,203.0.113.7,40000,10.0.0.5,80,Local rule 17,,1
    2027-01-02T10:00:00Z,203.0.113.7,40000,10.0.0.6,80,Local rule 18,,2
    2027-01-02T10:00:00Z,203.0.113.7,40000,10.0.0.7,80,Local rule 19,,3
  expect: [{outcome: attacked, subject: 10.0.0.5}, {outcome: probed, subject: 10.0.0.6}, {outcome: good, subject: 10.0.0.7}]

- name: An attack fades after a quiet day
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,203.0.113.7,40000,10.0.0.5,80,Example web exploit,attempted-admin,1
    2027-01-03T12:00:00Z,203.0.113.7,40000,10.0.0.99,80,Example notice,not-suspicious,3
  expect: [{outcome: good, subject: 10.0.0.5, count: 1}]

- name: It has not faded after half of one
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,203.0.113.7,40000,10.0.0.5,80,Example web exploit,attempted-admin,1
    2027-01-02T22:00:00Z,203.0.113.7,40000,10.0.0.99,80,Example notice,not-suspicious,3
  expect: [{outcome: attacked, subject: 10.0.0.5}]
  forbid: [{outcome: good, subject: 10.0.0.5}]

- name: A compromise does not fade
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,10.0.0.5,50000,198.51.100.9,443,Example bot traffic,trojan-activity,1
    2027-01-09T10:00:00Z,203.0.113.7,40000,10.0.0.5,80,Example port scan,attempted-recon,2
    2027-01-30T10:00:00Z,203.0.113.7,40000,10.0.0.99,80,Example notice,not-suspicious,3
  expect: [{outcome: compromised, subject: 10.0.0.5, count: 1}]
  forbid: [{outcome: good, subject: 10.0.0.5}, {outcome: probed, subject: 10.0.0.5}]

- name: A host that was cleared is good
  facts: [{HostSituation: {address: 10.0.0.5, time: 2027-01-02T10:00:00Z, standing: compromised, clearedFor: reinstalled, now: {good: 1}}}]
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T09:00:00Z,10.0.0.5,50000,198.51.100.9,443,Example bot traffic,trojan-activity,1
  expect: [{outcome: good, subject: 10.0.0.5, message: reinstalled}]
