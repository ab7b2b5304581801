- name: Half of a cell slow is congestion for all of it
  input: |
    time,cell,terminal,sent,answered,mean_rtt_ms
    2027-01-02T08:00:00Z,plant,10.0.0.1,100,100,12
    2027-01-02T08:00:00Z,plant,10.0.0.2,100,100,13
    2027-01-02T08:00:00Z,plant,10.0.0.3,100,100,16
    2027-01-02T08:00:00Z,plant,10.0.0.4,100,100,17
    2027-01-02T09:00:00Z,plant,10.0.0.1,100,100,60
    2027-01-02T09:00:00Z,plant,10.0.0.2,100,100,70
    2027-01-02T09:00:00Z,plant,10.0.0.3,100,100,16
    2027-01-02T09:00:00Z,plant,10.0.0.4,100,100,17
  expect:
    - {rule: Cell is congested, count: 4, message: 2 of 4 terminals in plant}
  forbid:
    - {outcome: low_snr}
    - {outcome: degraded}

- name: A higher d_thres makes the same cell low SNR
  set: {scan.d_thres: 0.7}
  input: |
    time,cell,terminal,sent,answered,mean_rtt_ms
    2027-01-02T08:00:00Z,plant,10.0.0.1,100,100,12
    2027-01-02T08:00:00Z,plant,10.0.0.2,100,100,13
    2027-01-02T08:00:00Z,plant,10.0.0.3,100,100,16
    2027-01-02T08:00:00Z,plant,10.0.0.4,100,100,17
    2027-01-02T09:00:00Z,plant,10.0.0.1,100,100,60
    2027-01-02T09:00:00Z,plant,10.0.0.2,100,100,70
    2027-01-02T09:00:00Z,plant,10.0.0.3,100,100,16
    2027-01-02T09:00:00Z,plant,10.0.0.4,100,100,17
  expect:
    - {outcome: low_snr, count: 2}
  forbid:
    - {outcome: congestion}

- name: One slow terminal has a weak signal, even at first sight
  input: |
    time,cell,terminal,sent,answered,mean_rtt_ms
    2027-01-02T08:00:00Z,plant,10.0.0.1,100,100,12
    2027-01-02T08:00:00Z,plant,10.0.0.2,100,80,75
    2027-01-02T08:00:00Z,plant,10.0.0.3,100,100,16
    2027-01-02T08:00:00Z,plant,10.0.0.4,100,100,17
  expect:
    - {rule: Terminal has a weak signal, subject: 10.0.0.2}
    - {rule: First scan is normal, count: 3}
  forbid:
    - {outcome: congestion}
    - {outcome: port_blocking}
    - {rule: Scan is normal}

- name: A distant network is normal
  input: |
    time,cell,terminal,sent,answered,mean_rtt_ms
    2027-01-02T08:00:00Z,plant,10.0.0.1,100,100,212
    2027-01-02T08:00:00Z,plant,10.0.0.2,100,100,213
    2027-01-02T08:00:00Z,plant,10.0.0.3,100,100,216
    2027-01-02T08:00:00Z,plant,10.0.0.4,100,100,217
    2027-01-02T09:00:00Z,plant,10.0.0.1,100,100,220
    2027-01-02T09:00:00Z,plant,10.0.0.2,100,100,209
    2027-01-02T09:00:00Z,plant,10.0.0.3,100,100,225
    2027-01-02T09:00:00Z,plant,10.0.0.4,100,100,214
  expect:
    - {rule: First scan is normal, count: 4}
    - {rule: Scan is normal, count: 4}
  forbid:
    - {outcome: congestion}
    - {outcome: low_snr}
    - {outcome: no_connection}

- name: An idle LAN that goes from 0.04 to 2 ms is normal
  input: |
    time,cell,terminal,sent,answered,mean_rtt_ms
    2027-01-02T08:00:00Z,plant,10.0.0.1,100,100,0.04
    2027-01-02T08:00:00Z,plant,10.0.0.2,100,100,0.04
    2027-01-02T08:00:00Z,plant,10.0.0.3,100,100,0.04
    2027-01-02T09:00:00Z,plant,10.0.0.1,100,100,2
    2027-01-02T09:00:00Z,plant,10.0.0.2,100,100,2
    2027-01-02T09:00:00Z,plant,10.0.0.3,100,100,2
  expect:
    - {outcome: normal, count: 6}

- name: An evenly slow first scan that loses probes everywhere is congested
  input: |
    time,cell,terminal,sent,answered,mean_rtt_ms
    2027-01-02T08:00:00Z,plant,10.0.0.1,100,97,62
    2027-01-02T08:00:00Z,plant,10.0.0.2,100,95,63
    2027-01-02T08:00:00Z,plant,10.0.0.3,100,99,62
    2027-01-02T08:00:00Z,plant,10.0.0.4,100,96,62
  expect:
    - {outcome: congestion, count: 4}
  forbid:
    - {outcome: port_blocking}
    - {rule: First scan is normal}

- name: Congested scans stay out of the baseline
  input: |
    time,cell,terminal,sent,answered,mean_rtt_ms
    2027-01-02T08:00:00Z,plant,10.0.0.1,100,100,12
    2027-01-02T08:00:00Z,plant,10.0.0.2,100,100,13
    2027-01-02T08:00:00Z,plant,10.0.0.3,100,100,16
    2027-01-02T09:00:00Z,plant,10.0.0.1,100,100,60
    2027-01-02T09:00:00Z,plant,10.0.0.2,100,100,60
    2027-01-02T09:00:00Z,plant,10.0.0.3,100,100,60
    2027-01-02T10:00:00Z,plant,10.0.0.1,100,100,61
    2027-01-02T10:00:00Z,plant,10.0.0.2,100,100,61
    2027-01-02T10:00:00Z,plant,10.0.0.3,100,100,61
    2027-01-02T11:00:00Z,plant,10.0.0.1,100,100,60
    2027-01-02T11:00:00Z,plant,10.0.0.2,100,100,60
    2027-01-02T11:00:00Z,plant,10.0.0.3,100,100,60
    2027-01-02T12:00:00Z,plant,10.0.0.1,100,100,12
    2027-01-02T12:00:00Z,plant,10.0.0.2,100,100,13
    2027-01-02T12:00:00Z,plant,10.0.0.3,100,100,16
  expect:
    - {outcome: congestion, count: 9}
    - {outcome: normal, count: 6}

- name: A longer route becomes the baseline
  input: |
    time,cell,terminal,sent,answered,mean_rtt_ms
    2027-01-02T08:00:00Z,plant,10.0.0.1,100,100,12
    repeat 12 every 6h: 2027-01-02T09:00:00Z,plant,10.0.0.1,100,100,80
  expect:
    - {outcome: degraded, count: 8}
    - {rule: Scan is normal, count: 4}

- name: Two terminals cannot tell a weak signal from congestion
  input: |
    time,cell,terminal,sent,answered,mean_rtt_ms
    2027-01-02T08:00:00Z,plant,10.0.0.1,100,100,12
    2027-01-02T08:00:00Z,plant,10.0.0.2,100,100,13
    2027-01-02T09:00:00Z,plant,10.0.0.1,100,100,70
    2027-01-02T09:00:00Z,plant,10.0.0.2,100,100,13
  expect:
    - {rule: Slow terminal has too few neighbours, subject: 10.0.0.1}
  forbid:
    - {outcome: congestion}
    - {outcome: low_snr}
    - {rule: Scanner gave up on the host}

- name: Unused addresses do not dilute a congested cell
  input: |
    time,cell,terminal,sent,answered,mean_rtt_ms
    2027-01-02T08:00:00Z,plant,10.0.0.1,100,100,12
    2027-01-02T08:00:00Z,plant,10.0.0.2,100,100,13
    2027-01-02T08:00:00Z,plant,10.0.0.3,100,100,16
    2027-01-02T09:00:00Z,plant,10.0.0.1,100,100,60
    2027-01-02T09:00:00Z,plant,10.0.0.2,100,100,60
    2027-01-02T09:00:00Z,plant,10.0.0.3,100,100,16
    2027-01-02T09:00:00Z,plant,10.0.0.4,100,0,
    2027-01-02T09:00:00Z,plant,10.0.0.5,100,0,
    2027-01-02T09:00:00Z,plant,10.0.0.6,100,0,
  expect:
    - {outcome: congestion, count: 3}
    - {rule: Address has no connection, count: 3}
  forbid:
    - {rule: Known terminal is silent in a congested cell}
    - {rule: Known terminal has no connection}

- name: A known terminal that falls silent in a congested cell is congested too
  input: |
    time,cell,terminal,sent,answered,mean_rtt_ms
    2027-01-02T08:00:00Z,plant,10.0.0.1,100,100,12
    2027-01-02T08:00:00Z,plant,10.0.0.2,100,100,13
    2027-01-02T08:00:00Z,plant,10.0.0.3,100,100,16
    2027-01-02T08:00:00Z,plant,10.0.0.4,100,100,17
    2027-01-02T09:00:00Z,plant,10.0.0.1,100,100,60
    2027-01-02T09:00:00Z,plant,10.0.0.2,100,100,60
    2027-01-02T09:00:00Z,plant,10.0.0.3,100,100,60
    2027-01-02T09:00:00Z,plant,10.0.0.4,100,0,
  expect:
    - {rule: Known terminal is silent in a congested cell, subject: 10.0.0.4}
  forbid:
    - {outcome: no_connection}

- name: At the usual speed, total silence is no connection and some silence is a firewall
  input: |
    time,cell,terminal,sent,answered,mean_rtt_ms
    2027-01-02T08:00:00Z,plant,10.0.0.1,100,100,12
    2027-01-02T08:00:00Z,plant,10.0.0.2,100,100,13
    2027-01-02T08:00:00Z,plant,10.0.0.3,100,100,16
    2027-01-02T08:00:00Z,plant,10.0.0.4,100,100,17
    2027-01-02T09:00:00Z,plant,10.0.0.1,100,100,12
    2027-01-02T09:00:00Z,plant,10.0.0.2,100,60,13
    2027-01-02T09:00:00Z,plant,10.0.0.3,100,100,16
    2027-01-02T09:00:00Z,plant,10.0.0.4,100,0,
  expect:
    - {rule: Known terminal has no connection, subject: 10.0.0.4}
    - {rule: Ports are blocked, subject: 10.0.0.2}
  forbid:
    - {outcome: low_snr}
    - {rule: Address has no connection}
    - {rule: All UDP is blocked}

- name: A distant cell that loses stray probes at first sight is only degraded
  input: |
    time,cell,terminal,sent,answered,mean_rtt_ms
    2027-01-02T08:00:00Z,plant,10.0.0.1,100,99,62
    2027-01-02T08:00:00Z,plant,10.0.0.2,100,98,63
    2027-01-02T08:00:00Z,plant,10.0.0.3,100,99,62
    2027-01-02T08:00:00Z,plant,10.0.0.4,100,100,64
  expect: [{outcome: degraded, count: 4, rule: Cell may be congested}]
  forbid: [{outcome: congestion}, {rule: Terminal may have a weak signal}]

- name: A terminal that is somewhat slower than three others at first sight is only degraded
  input: |
    time,cell,terminal,sent,answered,mean_rtt_ms
    2027-01-02T08:00:00Z,plant,10.0.0.1,100,100,62
    2027-01-02T08:00:00Z,plant,10.0.0.2,100,100,63
    2027-01-02T08:00:00Z,plant,10.0.0.3,100,100,62
    2027-01-02T08:00:00Z,plant,10.0.0.4,100,100,85
  expect: [{outcome: degraded, subject: 10.0.0.4, rule: Terminal may have a weak signal}]
  forbid: [{outcome: low_snr}, {rule: Cell may be congested}]
