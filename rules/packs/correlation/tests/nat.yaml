- name: An attack from a NAT device, on a host already under attack
  facts: [{NatScore: {subject: 10.0.0.9, time: 2027-01-02T09:00:01Z, portSet: all, answers: 100, modelF1: 0.95, probability: 0.99}}]
  input:
    - |
      time,src,sport,dst,dport,signature,classification,priority
      2027-01-02T09:55:00Z,203.0.113.7,40000,10.0.0.5,80,Example web exploit,attempted-admin,1
      2027-01-02T10:00:00Z,10.0.0.9,40000,10.0.0.5,80,Example web exploit,attempted-admin,1
    - |
      <nmaprun scanner="nmap" start="1798880399"><scaninfo type="syn" protocol="tcp" numservices="1" services="80"/>
      <host><status state="up" reason="echo-reply"/><address addr="10.0.0.9" addrtype="ipv4"/><ports>
      <port protocol="tcp" portid="80"><state state="closed" reason="reset"/></port>
      </ports><times srtt="20000"/></host><runstats><finished time="1798880400"/></runstats></nmaprun>
  expect: [{outcome: attack_behind_nat, subject: 10.0.0.9, count: 1}]
  forbid: [{outcome: compromise_behind_nat}]

- name: Malware traffic from a NAT device
  facts: [{NatScore: {subject: 10.0.0.9, time: 2027-01-02T09:00:00Z, portSet: all, answers: 100, modelF1: 0.95, probability: 0.99}}]
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,10.0.0.9,40000,203.0.113.7,443,Example bot traffic,trojan-activity,1
  expect: [{outcome: compromise_behind_nat, subject: 10.0.0.9, count: 1}]

- name: An attack from an ordinary host
  facts: [{NatScore: {subject: 10.0.0.9, time: 2027-01-02T09:00:00Z, portSet: all, answers: 100, modelF1: 0.95, probability: 0.01}}]
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,10.0.0.9,40000,10.0.0.5,80,Example web exploit,attempted-admin,1
  forbid: [{outcome: attack_behind_nat}]
