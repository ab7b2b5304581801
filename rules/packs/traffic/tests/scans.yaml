- name: A SYN scan from a home host is one verdict
  input: |
    ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt,opkt,obyt
    repeat 200 every 100ms: 2027-01-02 10:00:00,0,10.0.0.7,10.0.0.5,40000,{n},TCP,....S.,1,60,0,0
  expect: [{rule: Home host scans ports, subject: 10.0.0.7, severity: medium, count: 1}]
  forbid: [{rule: Outside address scans ports}, {rule: Home host sweeps the site}, {rule: Traffic is back to normal}]

- name: An ACK scan from outside is low
  input: |
    ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt,opkt,obyt
    repeat 200 every 100ms: 2027-01-02 10:00:00,0,198.51.100.9,10.0.0.5,40000,{n},TCP,.A....,1,40,0,0
  expect: [{rule: Outside address scans ports, subject: 198.51.100.9, severity: low, count: 1}]
  forbid: [{rule: Home host scans ports}]

- name: The scanner of the site scans in peace
  site: {assets: [{address: 10.0.0.7, role: scanner}]}
  input: |
    ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt,opkt,obyt
    repeat 200 every 100ms: 2027-01-02 10:00:00,0,10.0.0.7,10.0.0.5,40000,{n},TCP,....S.,1,60,0,0
  forbid: [{analysis: traffic}]

- name: Traceroute is no scan
  input: |
    ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt,opkt,obyt
    repeat 90 every 100ms: 2027-01-02 10:00:00,0,10.0.0.7,198.51.100.9,40000,33{n},UDP,......,1,60,0,0
  forbid: [{analysis: traffic}]

- name: A scan two days later is announced again
  input: |
    ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt,opkt,obyt
    repeat 200 every 100ms: 2027-01-02 10:00:00,0,10.0.0.7,10.0.0.5,40000,{n},TCP,....S.,1,60,0,0
    repeat 200 every 100ms: 2027-01-04 10:00:00,0,10.0.0.7,10.0.0.5,40000,{n},TCP,....S.,1,60,0,0
  expect: [{outcome: port_scan, count: 2}, {rule: Traffic is back to normal, count: 1}]

- name: An SMB sweep of the site
  input: |
    ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt,opkt,obyt
    repeat 100 every 200ms: 2027-01-02 10:00:00,0,10.0.0.7,10.0.1.{n},40{n},445,TCP,....S.,1,60,0,0
  expect: [{rule: Home host sweeps the site, message: tcp port 445, count: 1}]
  forbid: [{rule: Home host sweeps the internet}, {rule: Outside address sweeps}]

- name: A monitor whose hosts mostly answer
  input: |
    ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt,opkt,obyt
    repeat 100 every 200ms: 2027-01-02 10:00:00,0,10.0.0.7,10.0.1.{n},40{n},9100,TCP,.AP.SF,8,900,6,1400
    repeat 40 every 200ms: 2027-01-02 10:01:00,0,10.0.0.7,10.0.2.{n},41{n},9100,TCP,....S.,1,60,0,0
  forbid: [{analysis: traffic}]

- name: SNMP polls through an exporter that shows no replies
  input: |
    ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt,opkt,obyt
    repeat 100 every 200ms: 2027-01-02 10:00:00,0,10.0.0.7,10.0.1.{n},40000,161,UDP,......,1,60,0,0
  forbid: [{analysis: traffic}]

- name: A Telnet sweep of the internet
  input: |
    ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt,opkt,obyt
    repeat 200 every 200ms: 2027-01-02 10:00:00,0,10.0.0.7,198.51.{n}.9,40{n},23,TCP,....S.,1,60,0,0
  expect: [{rule: Home host sweeps the internet, severity: high, count: 1}]

- name: Web calls while the line is down
  input: |
    ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt,opkt,obyt
    repeat 200 every 2s: 2027-01-02 10:00:00,0,10.0.0.7,198.51.{n}.9,40{n},443,TCP,....S.,1,60,0,0
  forbid: [{analysis: traffic}]

- name: A peer-to-peer program fails on many ports
  input: |
    ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt,opkt,obyt
    repeat 250 every 1s: 2027-01-02 10:00:00,0,10.0.0.7,198.1.{n}.9,40{n},21{n},TCP,....S.,1,60,0,0
    repeat 250 every 1s: 2027-01-02 10:00:00,0,10.0.0.7,198.2.{n}.9,40{n},22{n},TCP,....S.,1,60,0,0
    repeat 250 every 1s: 2027-01-02 10:00:00,0,10.0.0.7,198.3.{n}.9,40{n},23{n},TCP,....S.,1,60,0,0
    repeat 120 every 1s: 2027-01-02 10:05:00,0,10.0.0.7,198.51.{n}.9,41{n},6881,TCP,....S.,1,60,0,0
  forbid: [{analysis: traffic}]

- name: An outside sweep is low
  input: |
    ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt,opkt,obyt
    repeat 100 every 200ms: 2027-01-02 10:00:00,0,198.51.100.9,10.0.1.{n},40000,22,TCP,....S.,1,60,0,0
  expect: [{rule: Outside address sweeps, severity: low, count: 1}]
  forbid: [{rule: Background scans of the day}]

- name: Past the first few, outside sweepers are summed up
  set: {traffic.named_scanners: 2}
  input: |
    ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt,opkt,obyt
    repeat 50 every 200ms: 2027-01-02 10:01:00,0,198.51.100.1,10.0.1.{n},40000,22,TCP,....S.,1,60,0,0
    repeat 50 every 200ms: 2027-01-02 10:02:00,0,198.51.100.2,10.0.1.{n},40000,22,TCP,....S.,1,60,0,0
    repeat 50 every 200ms: 2027-01-02 10:03:00,0,198.51.100.3,10.0.1.{n},40000,22,TCP,....S.,1,60,0,0
    repeat 50 every 200ms: 2027-01-02 10:04:00,0,198.51.100.4,10.0.1.{n},40000,22,TCP,....S.,1,60,0,0
  expect: [{outcome: sweep, count: 2}, {rule: Background scans of the day, message: 4 outside addresses, count: 1}]

- name: A port that opens is announced once
  facts: [{OpenedPort: {time: 2027-01-02T10:00:00Z, address: 10.0.0.5, port: 4444, transport: tcp, home: true, betweenScans: [scan normal]}}]
  expect: [{rule: Port has opened, message: tcp port 4444, count: 1}]

- name: A port that a congested scan missed has not opened
  facts: [{OpenedPort: {time: 2027-01-02T10:00:00Z, address: 10.0.0.5, port: 4444, transport: tcp, home: true, betweenScans: [scan congestion]}}]
  forbid: [{rule: Port has opened}]
