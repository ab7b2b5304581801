- name: An exploit's answer does not accuse the server
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,10.0.0.10,445,10.0.0.5,51000,ET EXPLOIT Zorblax Probe Vulnerable System Response,trojan-activity,1
  expect: [{outcome: attacked, subject: 10.0.0.10, message: under attack}]
  forbid: [{outcome: compromised}, {outcome: lateral_movement}, {outcome: attacked, subject: 10.0.0.5}]

- name: A visit to an exploit kit or a phishing page is no attack by the visitor
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,10.0.0.5,50000,198.51.100.9,443,ET EXPLOIT_KIT Zorblax Landing Request,exploit-kit,1
    2027-01-02T10:00:00Z,10.0.0.6,50000,198.51.100.9,443,ET PHISHING Successful Acme Phish,credential-theft,1
  expect: [{outcome: suspected, severity: low, count: 2}]
  forbid: [{outcome: attacked}, {outcome: compromised}]

- name: A file that is served is a suspicion, and nothing if it was blocked
  input: |
    01/02/27-10:00:00.000000  [**] [1:1:1] ET MALWARE Zorblax Payload Download [**] [Classification: A Network Trojan was detected] [Priority: 1] {TCP} 198.51.100.9:80 -> 10.0.0.5:50000
    01/02/27-10:00:00.000000  [Drop] [**] [1:1:1] ET MALWARE Zorblax Payload Download [**] [Classification: A Network Trojan was detected] [Priority: 1] {TCP} 198.51.100.9:80 -> 10.0.0.6:50000
    01/02/27-10:00:00.000000  [Drop] [**] [1:2:1] ET EXPLOIT_KIT Zorblax Landing [**] [Classification: A Network Trojan was detected] [Priority: 1] {TCP} 198.51.100.9:80 -> 10.0.0.6:50000
  expect: [{outcome: suspected, subject: 10.0.0.5}]
  forbid: [{outcome: compromised}, {outcome: suspected, subject: 10.0.0.6}]

- name: A controller's answer convicts the client
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,198.51.100.9,443,10.0.0.5,50000,ET MALWARE Zorblax CnC Response,command-and-control,1
  expect: [{outcome: compromised, subject: 10.0.0.5}]

- name: A bot that calls from a low port is an attack
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,203.0.113.7,53,10.0.0.5,8080,ET MALWARE ELF/Zorblax Variant Inbound Beacon,trojan-activity,1
  expect: [{outcome: attacked, subject: 10.0.0.5}]
  forbid: [{outcome: compromised}, {outcome: suspected}]

- name: A listed address that sends one exploit is not aiming
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    repeat 5 every 60s: 2027-01-02T10:00:00Z,203.0.113.7,40000,10.0.0.5,80,ET DROP Example Block Listed Source,misc-attack,2
    2027-01-02T10:20:00Z,203.0.113.7,40000,10.0.0.5,80,Example web exploit,attempted-admin,1
  expect: [{outcome: probed, subject: 10.0.0.5}, {outcome: attacked, subject: 10.0.0.5}]
  forbid: [{outcome: escalation_expected}]

- name: Nor are passing bots, however many
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    repeat 20 every 600s: 2027-01-02T10:00:00Z,203.0.113.{n},40000,10.0.0.5,80,Example port scan,attempted-recon,2
    repeat 20 every 600s: 2027-01-02T10:00:01Z,203.0.113.{n},40000,10.0.0.5,80,Example web exploit,attempted-admin,1
  expect: [{outcome: attacked, subject: 10.0.0.5, count: 1}]
  forbid: [{outcome: escalation_expected}]

- name: A scanner's alerts move no state, but its own infection counts
  site: {assets: [{address: 10.0.9.0/29, role: scanner}]}
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    repeat 20 every 60s: 2027-01-02T10:00:00Z,10.0.9.2,40000,10.0.0.{n},80,Example web exploit,attempted-admin,1
    2027-01-02T11:00:00Z,10.0.0.5,50000,10.0.9.2,8834,Example notice,misc-activity,3
    2027-01-02T12:00:00Z,10.0.9.3,50000,198.51.100.9,443,ET MALWARE Win32/Zorblax CnC Checkin,command-and-control,1
  expect: [{outcome: compromised, count: 1}, {outcome: compromised, subject: 10.0.9.3}]
  forbid: [{outcome: attacked}, {outcome: probed}, {outcome: sweep}]

- name: A name server that forwards a look-up speaks for a host behind it
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,10.0.0.5,50000,10.0.0.53,53,ET MALWARE Zorblax CnC Domain in DNS Lookup,domain-c2,1
    2027-01-02T10:00:01Z,10.0.0.53,50000,198.51.100.53,53,ET MALWARE Zorblax CnC Domain in DNS Lookup,domain-c2,1
  expect: [{outcome: suspected, subject: 10.0.0.5}, {outcome: suspected, subject: 10.0.0.53, message: A host behind the resolver 10.0.0.53}]
  forbid: [{outcome: compromised}, {outcome: attacked}, {outcome: probed}]

- name: A name server's own check-in is its own
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,10.0.0.5,50000,10.0.0.53,53,ET INFO Example query,misc-activity,3
    2027-01-02T10:01:00Z,10.0.0.53,50000,198.51.100.9,443,ET MALWARE Win32/Zorblax CnC Checkin,command-and-control,1
  expect: [{outcome: compromised, subject: 10.0.0.53}]

- name: A proxy is neither the victim nor the culprit, and each family behind it is news
  site: {assets: [{address: 10.0.0.8, role: proxy}]}
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,10.0.0.5,50000,10.0.0.8,3128,ET MALWARE Win32/Zorblax CnC Checkin,command-and-control,1
    2027-01-02T10:00:01Z,10.0.0.8,50000,198.51.100.9,443,ET MALWARE Win32/Zorblax CnC Checkin,command-and-control,1
    2027-01-02T11:00:00Z,10.0.0.8,50000,198.51.100.9,443,ET MALWARE Quuxbot Beacon Observed,command-and-control,1
  expect: [{outcome: compromised, subject: 10.0.0.5}, {outcome: suspected, subject: 10.0.0.8, severity: high, count: 2, message: A host behind the proxy}]
  forbid: [{outcome: compromised, subject: 10.0.0.8}, {outcome: attacked}, {outcome: lateral_movement}]

- name: Malware that calls another home host has turned on it
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,10.0.0.5,50000,10.0.0.6,445,ET MALWARE Zorblax Propagating via SMB,trojan-activity,1
  expect: [{outcome: compromised, subject: 10.0.0.5}, {outcome: lateral_movement, subject: 10.0.0.5}, {outcome: attacked, subject: 10.0.0.6}]

- name: With no home networks set, the alerts show which are guarded
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,192.0.2.5,50000,198.51.100.9,443,ET MALWARE Win32/Zorblax CnC Checkin,command-and-control,1
    2027-01-02T10:01:00Z,198.51.100.9,443,192.0.2.5,50000,ET MALWARE Zorblax CnC Response,command-and-control,1
    2027-01-02T10:02:00Z,203.0.113.7,40000,192.0.2.6,80,Example web exploit,attempted-admin,1
  expect: [{outcome: compromised, subject: 192.0.2.5, message: 192.0.2.0/24 assumed}, {outcome: attacked, subject: 192.0.2.6}, {analysis: situation, count: 2}]
