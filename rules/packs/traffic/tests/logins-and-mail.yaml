- name: SSH guessing
  input: |
    ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt,opkt,obyt
    repeat 40 every 5s: 2027-01-02 10:00:00,4,10.0.0.7,10.0.0.5,40{n},22,TCP,.AP.SF,14,2500,12,2800
  expect: [{rule: Home host guesses passwords, subject: 10.0.0.7, severity: medium, count: 1}]
  forbid: [{rule: Outside address guesses passwords}]

- name: Guessing from outside is one low verdict for all its targets
  input: |
    ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt,opkt,obyt
    repeat 40 every 5s: 2027-01-02 10:00:00,4,198.51.100.9,10.0.0.5,40{n},22,TCP,.AP.SF,14,2500,12,2800
    repeat 40 every 5s: 2027-01-02 10:00:00,3,198.51.100.9,10.0.0.6,41{n},3389,TCP,.AP.SF,30,3000,38,22000
  expect: [{rule: Outside address guesses passwords, severity: low, count: 1}]
  forbid: [{rule: Home host guesses passwords}]

- name: SSH guessing on another port
  input: |
    ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt,opkt,obyt
    repeat 60 every 1s: 2027-01-02 10:00:00,4,10.0.0.7,10.0.0.5,40{n},902,TCP,.AP.SF,14,2500,12,2800
  expect: [{outcome: guessing, count: 1}]

- name: A script that logs in with a key
  input: |
    ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt,opkt,obyt
    repeat 60 every 2s: 2027-01-02 10:00:00,0.3,10.0.0.7,10.0.0.5,40{n},22,TCP,.AP.SF,14,2500,12,2800
  forbid: [{analysis: traffic}]

- name: An application and its database
  input: |
    ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt,opkt,obyt
    repeat 60 every 1s: 2027-01-02 10:00:00,4,10.0.0.7,10.0.0.5,40{n},5432,TCP,.AP.SF,14,2500,12,2800
  forbid: [{analysis: traffic}]

- name: A spam bot
  input: |
    ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt,opkt,obyt
    repeat 40 every 2s: 2027-01-02 10:00:00,0,10.0.0.7,198.51.{n}.25,40{n},25,TCP,....S.,1,60,0,0
  expect: [{rule: Host sends spam, severity: high, count: 1}]
  forbid: [{rule: Host sends mail like a server}, {rule: Home host sweeps the internet}]

- name: A spam bot with stolen passwords
  input: |
    ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt,opkt,obyt
    repeat 40 every 2s: 2027-01-02 10:00:00,0,10.0.0.7,198.51.{n}.25,40{n},587,TCP,.AP.SF,8,900,6,1400
  expect: [{rule: Host sends spam, count: 1}]

- name: A mail server needs no role
  input: |
    ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt,opkt,obyt
    2027-01-02 09:59:00,0,198.51.100.9,10.0.0.7,40000,25,TCP,.AP.SF,8,900,6,1400
    repeat 150 every 2s: 2027-01-02 10:00:00,0,10.0.0.7,198.51.{n}.25,40{n},25,TCP,.AP.SF,8,900,6,1400
  forbid: [{rule: Host sends spam}, {rule: Host sends mail like a server}]

- name: A relay that is not seen to accept mail is low
  input: |
    ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt,opkt,obyt
    repeat 150 every 2s: 2027-01-02 10:00:00,0,10.0.0.7,198.51.{n}.25,40{n},25,TCP,.AP.SF,8,900,6,1400
  expect: [{rule: Host sends mail like a server, severity: low, count: 1}]
  forbid: [{rule: Host sends spam}]

- name: A relay with the role is nothing
  site: {assets: [{address: 10.0.0.7, role: mail}]}
  input: |
    ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt,opkt,obyt
    repeat 150 every 2s: 2027-01-02 10:00:00,0,10.0.0.7,198.51.{n}.25,40{n},25,TCP,....S.,1,60,0,0
  forbid: [{analysis: traffic}]
