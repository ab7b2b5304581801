- name: One look-up of a controller is a suspicion, however often it is made
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    repeat 100 every 600s: 2027-01-02T10:00:00Z,10.0.0.5,50000,198.51.100.53,53,ET MALWARE Zorblax CnC Domain in DNS Lookup,domain-c2,1
  expect: [{outcome: suspected, subject: 10.0.0.5, count: 1, severity: medium}]
  forbid: [{outcome: compromised}, {outcome: probed}, {outcome: attacked}]

- name: A look-up and then a connection add up
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,10.0.0.5,50000,198.51.100.53,53,ET MALWARE Zorblax CnC Domain in DNS Lookup,domain-c2,1
    2027-01-02T13:00:00Z,10.0.0.5,50000,198.51.100.9,443,ET MALWARE Observed Zorblax Domain in TLS SNI,domain-c2,1
  expect: [{outcome: compromised, subject: 10.0.0.5, count: 1, message: add up}]

- name: Two days apart they are only a strong suspicion
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,10.0.0.5,50000,198.51.100.53,53,ET MALWARE Zorblax CnC Domain in DNS Lookup,domain-c2,1
    2027-01-04T10:00:00Z,10.0.0.5,50000,198.51.100.9,443,ET MALWARE Observed Zorblax Domain in TLS SNI,domain-c2,1
  expect: [{outcome: suspected, subject: 10.0.0.5, severity: high}]
  forbid: [{outcome: compromised}]

- name: Adware, a generic user agent and a hedged signature are each a suspicion
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,10.0.0.5,50000,198.51.100.9,443,ET ADWARE_PUP Zorblax Toolbar CnC Checkin,pup-activity,2
    2027-01-02T10:00:00Z,10.0.0.6,50000,198.51.100.9,443,ETPRO USER_AGENTS Suspicious User-Agent (x),trojan-activity,1
    2027-01-02T10:00:00Z,10.0.0.7,50000,198.51.100.9,443,ET MALWARE Possible Zorblax CnC Checkin,command-and-control,1
  expect: [{outcome: suspected, subject: 10.0.0.5, severity: low}, {outcome: suspected, subject: 10.0.0.6, severity: low}, {outcome: suspected, subject: 10.0.0.7, severity: medium}]
  forbid: [{outcome: compromised}]

- name: Signs of which none is telling never convict
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    repeat 50 every 600s: 2027-01-02T10:00:00Z,10.0.0.5,50000,198.51.100.9,443,ET ADWARE_PUP Zorblax Toolbar,pup-activity,2
    repeat 50 every 600s: 2027-01-02T10:00:00Z,10.0.0.5,50000,198.51.100.9,443,ET USER_AGENTS Suspicious User-Agent (x),trojan-activity,2
    repeat 50 every 600s: 2027-01-02T10:00:00Z,10.0.0.5,50000,198.51.100.9,443,ET INFO Acme Remote Admin Checkin,misc-activity,2
  expect: [{outcome: suspected, subject: 10.0.0.5}]
  forbid: [{outcome: compromised}, {outcome: suspected, severity: high}]

- name: Low confidence makes a check-in a weak sign
  input: |
    {"timestamp":"2027-01-02T10:00:00.000000+0000","event_type":"alert","src_ip":"10.0.0.5","src_port":50000,"dest_ip":"198.51.100.9","dest_port":443,"proto":"TCP","alert":{"signature_id":1,"signature":"ET MALWARE Win32/Zorblax CnC Checkin","category":"A Network Trojan was detected","severity":1,"metadata":{"confidence":["Low"]}}}
  expect: [{outcome: suspected, subject: 10.0.0.5}]
  forbid: [{outcome: compromised}]

- name: One remote-control check-in is nothing, and an hour of them a suspicion
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,10.0.0.6,50000,198.51.100.9,443,ETPRO INFO Acme Remote Admin Checkin,misc-activity,3
    repeat 60 every 60s: 2027-01-02T10:00:00Z,10.0.0.5,50000,198.51.100.9,443,ETPRO INFO Acme Remote Admin Checkin,misc-activity,3
  expect: [{outcome: suspected, subject: 10.0.0.5, severity: medium}]
  forbid: [{outcome: compromised}, {outcome: suspected, subject: 10.0.0.6}]

- name: Look-ups of a remote-control service's name are nothing
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    repeat 100 every 600s: 2027-01-02T10:00:00Z,10.0.0.5,50000,10.0.0.53,53,ET INFO Acme RMM Domain in DNS Lookup,misc-activity,3
  forbid: [{outcome: suspected}, {outcome: probed}]

- name: A check of the outside address counts only after an attack
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    repeat 50 every 600s: 2027-01-02T10:00:00Z,10.0.0.6,50000,198.51.100.9,443,ET INFO External IP Lookup,external-ip-check,2
    2027-01-02T10:00:00Z,203.0.113.7,40000,10.0.0.5,445,Example web exploit,attempted-admin,1
    2027-01-02T10:05:00Z,10.0.0.5,50000,198.51.100.9,443,ET INFO External IP Lookup,external-ip-check,2
  expect: [{outcome: suspected, subject: 10.0.0.5, message: soon after an attack}]
  forbid: [{outcome: suspected, subject: 10.0.0.6}]

- name: A vague signature on thirty hosts convicts none
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    repeat 30 every 10s: 2027-01-02T10:00:00Z,10.0.0.{n},50000,198.51.100.9,443,ET MALWARE Odd HTTP Header Order,trojan-activity,1
  expect: [{outcome: suspected, count: 30}, {outcome: suspected, severity: low, count: 26}]
  forbid: [{outcome: compromised}, {outcome: outbreak}]

- name: A site's own signature stops convicting once many hosts raise it
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    repeat 30 every 10s: 2027-01-02T10:00:00Z,10.0.0.{n},50000,198.51.100.9,443,Example bot traffic,trojan-activity,1
  expect: [{outcome: compromised, count: 4}, {outcome: suspected, count: 26}]

- name: A named family on many hosts is an outbreak
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    repeat 30 every 10s: 2027-01-02T10:00:00Z,10.0.0.{n},50000,198.51.100.9,443,ET MALWARE Win32/Zorblax CnC Checkin,command-and-control,1
  expect: [{outcome: compromised, count: 30}, {outcome: outbreak, subject: Zorblax, count: 1}]

- name: A suspicion ends after three quiet days, and hides no attack
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,10.0.0.5,50000,198.51.100.53,53,ET MALWARE Zorblax CnC Domain in DNS Lookup,domain-c2,1
    repeat 2 every 3600s: 2027-01-02T12:00:00Z,203.0.113.7,40000,10.0.0.5,80,Example web exploit,attempted-admin,1
    2027-01-05T12:00:00Z,203.0.113.7,40000,10.0.0.99,80,Example notice,not-suspicious,3
  expect: [{outcome: suspected, subject: 10.0.0.5, count: 1}, {outcome: attacked, subject: 10.0.0.5, count: 1, message: Example web exploit}, {outcome: good, subject: 10.0.0.5, count: 1}]

- name: Another family on a compromised host is news, and the same one is not
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    repeat 5 every 86400s: 2027-01-02T10:00:00Z,10.0.0.5,50000,198.51.100.9,443,ET MALWARE Win32/Zorblax CnC Checkin,command-and-control,1
    repeat 5 every 60s: 2027-01-09T10:00:00Z,10.0.0.5,50000,198.51.100.9,443,ET MALWARE Quuxbot Beacon Observed,command-and-control,1
  expect: [{outcome: compromised, subject: 10.0.0.5, count: 2}, {outcome: compromised, subject: 10.0.0.5, count: 1, message: Quuxbot}]

- name: New controllers are news, and are gathered when they are many
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    repeat 100 every 60s: 2027-01-02T10:00:00Z,10.0.0.5,50000,198.51.100.{n},443,ET MALWARE Win32/Zorblax CnC Checkin,command-and-control,1
  expect: [{outcome: compromised, subject: 10.0.0.5, count: 4}, {outcome: compromised, subject: 10.0.0.5, count: 3, message: new controller}]

- name: A weak alert and a beacon to the same peer are stronger than to two
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,10.0.0.5,50000,198.51.100.9,443,ET USER_AGENTS Suspicious User-Agent (x),trojan-activity,1
    2027-01-02T10:00:00Z,10.0.0.6,50000,198.51.100.9,443,ET USER_AGENTS Suspicious User-Agent (x),trojan-activity,1
    2027-01-02T11:00:00Z,10.0.0.5,,198.51.100.9,,Traffic verdict: beacon,netverdict-traffic,2
    2027-01-02T11:00:00Z,10.0.0.6,,198.51.100.10,,Traffic verdict: beacon,netverdict-traffic,2
  expect: [{outcome: suspected, subject: 10.0.0.5, severity: high}, {outcome: suspected, subject: 10.0.0.6, severity: medium}]
  forbid: [{outcome: compromised}, {outcome: suspected, subject: 10.0.0.6, severity: high}]

- name: A beacon to the host's attacker is a call-back
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,203.0.113.7,40000,10.0.0.5,80,Example web exploit,attempted-admin,1
    2027-01-02T11:00:00Z,10.0.0.5,,203.0.113.7,,Traffic verdict: beacon,netverdict-traffic,3
  expect: [{outcome: compromised, subject: 10.0.0.5, message: called back}]
