- name: A monitor that trips a rule every ten minutes is set aside, and the host recovers
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    repeat 300 every 600s: 2027-01-02T10:00:00Z,203.0.113.7,40000,10.0.0.5,80,Example web exploit,attempted-admin,1
  expect: [{outcome: periodic_noise, subject: 10.0.0.5, count: 1}, {outcome: good, subject: 10.0.0.5, count: 1}]

- name: The same alert from another source still counts
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    repeat 144 every 600s: 2027-01-02T10:00:00Z,203.0.113.7,40000,10.0.0.5,80,Example port scan,attempted-recon,2
    2027-01-03T09:55:00Z,203.0.113.8,40000,10.0.0.5,80,Example port scan,attempted-recon,2
  expect: [{outcome: probed, subject: 10.0.0.5, count: 2}]

- name: A regular call to a host is not hidden once that host has attacked
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    repeat 144 every 600s: 2027-01-02T10:00:00Z,10.0.0.5,50000,203.0.113.7,8443,Example odd traffic,,2
    2027-01-03T05:05:00Z,203.0.113.7,40000,10.0.0.5,80,Example web exploit,attempted-admin,1
  expect: [{outcome: compromised, subject: 10.0.0.5, count: 1, message: called back}]

- name: A regular beacon is never set aside
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    repeat 144 every 600s: 2027-01-02T10:00:00Z,10.0.0.5,50000,198.51.100.9,443,Example bot traffic,trojan-activity,1
  expect: [{outcome: compromised, subject: 10.0.0.5, count: 1}]
  forbid: [{outcome: periodic_noise}]
