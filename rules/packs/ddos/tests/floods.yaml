- name: A SYN flood is one attack and one end
  input: |
    ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt
    repeat 30 every 1s: 2027-01-02 10:00:00,0,198.51.100.{n},10.0.0.5,40000,443,TCP,....S.,800,35200
    2027-01-02 10:10:00,0,198.51.100.1,10.0.0.5,40000,443,TCP,.AP.SF,12,6000
  expect:
    - {rule: Host is flooded, subject: 10.0.0.5, severity: high, message: SYN flood, count: 1}
    - {rule: Flood has ended, count: 1}
    - {outcome: attack, count: 1}
  forbid: [{rule: Network is flooded}, {rule: Home host sends a flood}, {rule: Counts show a flood}, {rule: Flood has grown}]

- name: A download is nothing
  input: |
    ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt
    repeat 30 every 1s: 2027-01-02 10:00:00,0,198.51.100.1,10.0.0.5,443,40000,TCP,.AP...,60000,90000000
  forbid: [{rule: Host is flooded}, {rule: Flood goes on}, {rule: Flood has ended}]

- name: A home host that sends a flood is named
  input: |
    ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt
    repeat 30 every 1s: 2027-01-02 10:00:00,0,10.0.0.7,198.51.100.9,40000,443,TCP,....S.,800,35200
  expect: [{rule: Home host sends a flood, subject: 10.0.0.7, count: 1}]
  forbid: [{outcome: ended}]

- name: A thin flood over many hosts is an attack on their network
  input: |
    ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt
    repeat 200 every 0s: 2027-01-02 10:00:00,0,198.51.100.{n},10.0.3.{n},40000,443,TCP,....S.,10,440
  expect: [{rule: Network is flooded, subject: 10.0.3.0/24}, {outcome: attack, count: 1}]

- name: A rise in counts is an attack
  input: |
    time,host,packets
    repeat 60 every 10s: 2027-01-02T10:00:00Z,10.0.0.5,400
    repeat 6 every 10s: 2027-01-02T10:10:00Z,10.0.0.5,20000
    repeat 30 every 10s: 2027-01-02T10:11:00Z,10.0.0.5,400
  expect: [{rule: Counts show a flood, count: 1}, {outcome: attack, count: 1}, {outcome: ended, count: 1}]
  forbid: [{rule: Flood is expected}]

- name: A rise in full-sized packets is a download
  input: |
    time,host,packets,bytes
    repeat 60 every 10s: 2027-01-02T10:00:00Z,10.0.0.5,400,200000
    repeat 6 every 10s: 2027-01-02T10:10:00Z,10.0.0.5,600000,870000000
  forbid: [{outcome: attack}]

- name: A flood that grows a hundredfold is announced again
  input: |
    time,host,packets
    repeat 60 every 10s: 2027-01-02T10:00:00Z,10.0.0.5,400
    repeat 12 every 10s: 2027-01-02T10:10:00Z,10.0.0.5,20000
    repeat 3 every 10s: 2027-01-02T10:12:00Z,10.0.0.5,2000000
  expect: [{rule: Flood has grown, severity: critical, count: 1}]

- name: An open attack goes on at a probability that would not open one
  facts:
    - FloodFinding: {subject: 10.0.0.5, time: 2027-01-02T10:00:00Z, underAttack: true, probability: 0.5, samples: 100}
  expect: [{rule: Flood goes on}]

- name: An hourly flood comes to be expected
  input:
    - text: |
        time,host,packets
        repeat 480 every 60s: 2027-01-02T10:00:00Z,10.0.0.6,400
      interval: 60s
    - text: |
        time,host,packets
        repeat 7 every 3600s: 2027-01-02T10:30:00Z,10.0.0.5,900000
      interval: 60s
  expect: [{rule: Flood is expected, subject: 10.0.0.5}]
