- name: A beacon on a quiet host starts low and rises
  input: |
    ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt,opkt,obyt
    repeat 90 every 60s: 2027-01-02 10:00:00,1,10.0.0.7,198.51.100.9,40{n},443,TCP,.AP.SF,8,900,6,1400
  expect: [{rule: Regular calls to a rare destination, severity: low, count: 1}, {rule: Steady calls to a rare destination, severity: medium, count: 1}]
  forbid: [{rule: Endless retries of a rare destination}, {rule: Device holds a line to a rare destination}]

- name: On a desktop it stays low
  input: |
    ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt,opkt,obyt
    repeat 50 every 1s: 2027-01-02 09:00:00,0,10.0.0.7,203.0.{n}.5,41{n},443,TCP,.AP.SF,8,900,6,1400
    repeat 90 every 60s: 2027-01-02 10:00:00,1,10.0.0.7,198.51.100.9,40{n},443,TCP,.AP.SF,8,900,6,1400
  expect: [{outcome: beacon, severity: low, count: 1}]
  forbid: [{rule: Steady calls to a rare destination}]

- name: On a desktop and an odd port it rises
  input: |
    ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt,opkt,obyt
    repeat 50 every 1s: 2027-01-02 09:00:00,0,10.0.0.7,203.0.{n}.5,41{n},443,TCP,.AP.SF,8,900,6,1400
    repeat 90 every 60s: 2027-01-02 10:00:00,1,10.0.0.7,198.51.100.9,40{n},4782,TCP,.AP.SF,8,900,6,1400
  expect: [{rule: Steady calls to a rare destination, count: 1}]

- name: An update server that others call too
  input: |
    ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt,opkt,obyt
    repeat 5 every 1s: 2027-01-02 09:00:00,0,10.0.1.{n},198.51.100.9,40000,443,TCP,.AP.SF,8,900,6,1400
    repeat 90 every 60s: 2027-01-02 10:00:00,1,10.0.0.7,198.51.100.9,40{n},443,TCP,.AP.SF,8,900,6,1400
  forbid: [{rule: Regular calls to a rare destination}, {rule: Steady calls to a rare destination}]

- name: A chat program that polls for a minute at a time
  input: |
    ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt,opkt,obyt
    repeat 90 every 60s: 2027-01-02 10:00:00,58,10.0.0.7,198.51.100.9,40{n},443,TCP,.AP.SF,8,900,6,1400
  forbid: [{analysis: traffic}]

- name: NTP
  input: |
    ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt,opkt,obyt
    repeat 90 every 64s: 2027-01-02 10:00:00,0,10.0.0.7,198.51.100.9,123,123,UDP,......,1,80,1,120
  forbid: [{analysis: traffic}]

- name: A device that retries a dead server for hours
  input: |
    ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt,opkt,obyt
    repeat 200 every 60s: 2027-01-02 10:00:00,0,10.0.0.7,198.51.100.9,40{n},6667,TCP,....S.,1,60,0,0
  expect: [{rule: Endless retries of a rare destination, severity: medium, count: 1}]

- name: On a desktop that is low
  input: |
    ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt,opkt,obyt
    repeat 50 every 1s: 2027-01-02 09:00:00,0,10.0.0.7,203.0.{n}.5,41{n},443,TCP,.AP.SF,8,900,6,1400
    repeat 200 every 60s: 2027-01-02 10:00:00,0,10.0.0.7,198.51.100.9,40{n},6667,TCP,....S.,1,60,0,0
  expect: [{outcome: beacon, severity: low, count: 1}]
  forbid: [{outcome: beacon, severity: medium}]

- name: A device that holds a Telnet line
  input: |
    ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt,opkt,obyt
    2027-01-02 10:00:00,7200,10.0.0.7,198.51.100.9,40000,23,TCP,.AP.S.,300,16000,300,16000
  expect: [{rule: Device holds a line to a rare destination, count: 1}]

- name: A device that holds a line to its vendor's cloud
  input: |
    ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt,opkt,obyt
    2027-01-02 10:00:00,7200,10.0.0.7,198.51.100.9,40000,8883,TCP,.AP.S.,300,16000,300,16000
  forbid: [{analysis: traffic}]
