- name: A connection to the attacker is a call-back
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,203.0.113.7,40000,10.0.0.5,80,Example web exploit,attempted-admin,1
    2027-01-02T10:05:00Z,10.0.0.5,50000,203.0.113.7,4444,Example notice,misc-activity,3
  expect: [{outcome: compromised, subject: 10.0.0.5, count: 1, message: called back}]

- name: A remote shell to the attacker is one even with no ports given
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,203.0.113.7,40000,10.0.0.5,80,Example web exploit,attempted-admin,1
    2027-01-02T10:05:00Z,10.0.0.5,,203.0.113.7,,rsh login,,
  expect: [{outcome: compromised, subject: 10.0.0.5, count: 1}]

- name: The same connection to a stranger is nothing
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,203.0.113.7,40000,10.0.0.5,80,Example web exploit,attempted-admin,1
    2027-01-02T10:05:00Z,10.0.0.5,50000,198.51.100.9,514,rsh login,,
  forbid: [{outcome: compromised}]

- name: An answer to the attacker is no call-back
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,203.0.113.7,2000,10.0.0.5,8443,Example web exploit,attempted-admin,1
    2027-01-02T10:00:01Z,10.0.0.5,8443,203.0.113.7,2000,Example notice,,3
    2027-01-02T10:00:02Z,10.0.0.5,23,203.0.113.7,40001,TELNET access,,
  forbid: [{outcome: compromised}]

- name: Nor is mail, or a call to a server that the host already used
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T09:00:00Z,10.0.0.5,50000,203.0.113.7,443,Example notice,,3
    2027-01-02T10:00:00Z,203.0.113.7,40000,10.0.0.5,80,Example web exploit,attempted-admin,1
    2027-01-02T10:05:00Z,10.0.0.5,50000,203.0.113.7,443,Example notice,,3
    2027-01-02T10:06:00Z,203.0.113.8,40000,10.0.0.5,80,Example web exploit,attempted-admin,1
    2027-01-02T10:07:00Z,10.0.0.5,50000,203.0.113.8,25,Example notice,,3
  forbid: [{outcome: compromised}]

- name: Malware traffic from outside is an attack, not a compromise
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,203.0.113.7,40000,10.0.0.5,80,Example bot traffic,trojan-activity,1
  expect: [{outcome: attacked, subject: 10.0.0.5}]
  forbid: [{outcome: compromised}]

- name: A shell's answer convicts its sender
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,10.0.0.5,80,203.0.113.7,40000,id check returned root,,
  expect: [{outcome: compromised, subject: 10.0.0.5, count: 1}]

- name: It does not convict a host that fetched a test page
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,203.0.113.7,80,10.0.0.5,50000,id check returned root,bad-unknown,2
  forbid: [{outcome: compromised}, {outcome: attacked}]

- name: A successful attack is a compromise
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,203.0.113.7,40000,10.0.0.5,80,Example root gained,successful-admin,1
  expect: [{outcome: compromised, subject: 10.0.0.5, count: 1}]

- name: Look-ups of a malicious name point to the client, not the name server
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    repeat 10 every 10s: 2027-01-02T10:00:00Z,10.0.0.5,50000,10.0.0.53,53,Example DNS query for a bad name,trojan-activity,1
  expect: [{outcome: suspected, subject: 10.0.0.5, count: 1}]
  forbid: [{outcome: attacked, subject: 10.0.0.53}, {outcome: compromised, subject: 10.0.0.53}]

- name: One attack on another host is a suspicion
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,10.0.0.5,40000,10.0.0.6,80,Example web exploit,attempted-admin,1
  expect: [{outcome: attacked, subject: 10.0.0.5, message: sent an attack}, {outcome: attacked, subject: 10.0.0.6}]
  forbid: [{outcome: compromised}]

- name: Attacks on three are a compromise
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    repeat 3 every 1s: 2027-01-02T10:00:00Z,10.0.0.5,40000,10.0.1.{n},80,Example web exploit,attempted-admin,1
  expect: [{outcome: compromised, subject: 10.0.0.5, count: 1}]

- name: So is one, by a host that was attacked
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,203.0.113.7,40000,10.0.0.5,80,Example web exploit,attempted-admin,1
    2027-01-02T10:30:00Z,10.0.0.5,40000,10.0.0.6,80,Example web exploit,attempted-admin,1
  expect: [{outcome: compromised, subject: 10.0.0.5, count: 1}]

- name: So is a wide scan by a host that was attacked
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,203.0.113.7,40000,10.0.0.5,80,Example web exploit,attempted-admin,1
    repeat 12 every 1s: 2027-01-02T10:30:00Z,10.0.0.5,40000,10.0.1.{n},80,Example port scan,attempted-recon,2
  expect: [{outcome: compromised, subject: 10.0.0.5, count: 1}]

- name: A change of user soon after an attack is a compromise
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,203.0.113.7,40000,10.0.0.5,80,Example web exploit,attempted-admin,1
    2027-01-02T10:40:00Z,,,10.0.0.5,,User successfully changed UID,,
  expect: [{outcome: compromised, subject: 10.0.0.5, count: 1}]

- name: With no attack before, it is nothing
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:40:00Z,,,10.0.0.5,,User successfully changed UID,,
  forbid: [{outcome: compromised}, {outcome: attacked}, {outcome: probed}]
