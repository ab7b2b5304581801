- name: A first large upload is low
  input: |
    ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt,opkt,obyt
    2027-01-02 10:00:00,600,10.0.0.7,198.51.100.9,40000,443,TCP,.AP.SF,1400000,2000000000,700000,40000000
  expect: [{rule: Large upload to a new destination, severity: low, count: 1}]

- name: The same from a critical asset is high
  site: {assets: [{address: 10.0.0.7, criticality: critical}]}
  input: |
    ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt,opkt,obyt
    2027-01-02 10:00:00,600,10.0.0.7,198.51.100.9,40000,443,TCP,.AP.SF,1400000,2000000000,700000,40000000
  expect: [{outcome: upload, severity: high, count: 1}]

- name: The same from a host that usually sends little is medium
  input: |
    ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt,opkt,obyt
    2027-01-01 10:00:00,0,10.0.0.7,203.0.113.5,40000,443,TCP,.AP.SF,8,900,6,1400
    2027-01-02 10:00:00,600,10.0.0.7,198.51.100.9,40000,443,TCP,.AP.SF,1400000,2000000000,700000,40000000
  expect: [{outcome: upload, severity: medium, count: 1}]

- name: A nightly backup to changing addresses is named only on its first night
  input: |
    ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt,opkt,obyt
    repeat 4 every 24h: 2027-01-02 10:00:00,600,10.0.0.7,203.0.{n}.5,40{n},443,TCP,.AP.SF,1400000,2000000000,700000,40000000
  expect: [{outcome: upload, count: 1}]

- name: A backup host uploads in peace
  site: {assets: [{address: 10.0.0.7, role: backup}]}
  input: |
    ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt,opkt,obyt
    2027-01-02 10:00:00,600,10.0.0.7,198.51.100.9,40000,443,TCP,.AP.SF,1400000,2000000000,700000,40000000
  forbid: [{rule: Large upload to a new destination}]

- name: A download is no upload
  input: |
    ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt,opkt,obyt
    2027-01-02 10:00:00,600,10.0.0.7,198.51.100.9,40000,443,TCP,.AP.SF,700000,40000000,1400000,2000000000
  forbid: [{analysis: traffic}]
