- name: An exploit against a closed port is only a probe
  input:
    - |
      time,src,sport,dst,dport,signature,classification,priority
      repeat 50 every 2s: 2027-01-02T10:00:00Z,203.0.113.7,40000,10.0.0.5,80,Example web exploit,attempted-admin,1
    - |
      <nmaprun scanner="nmap" start="1798880399"><scaninfo type="syn" protocol="tcp" numservices="2" services="22,80"/>
      <host><status state="up" reason="echo-reply"/><address addr="10.0.0.5" addrtype="ipv4"/><ports>
      <port protocol="tcp" portid="22"><state state="open" reason="syn-ack"/></port>
      <port protocol="tcp" portid="80"><state state="closed" reason="reset"/></port>
      </ports><times srtt="20000"/></host><runstats><finished time="1798880400"/></runstats></nmaprun>
  expect: [{outcome: probed, subject: 10.0.0.5, message: the port is closed}]
  forbid: [{outcome: attacked}]

- name: An exploit against an open port has high severity
  input:
    - |
      time,src,sport,dst,dport,signature,classification,priority
      2027-01-02T10:00:00Z,203.0.113.7,40000,10.0.0.5,80,Example web exploit,attempted-admin,1
    - |
      <nmaprun scanner="nmap" start="1798880399"><scaninfo type="syn" protocol="tcp" numservices="2" services="22,80"/>
      <host><status state="up" reason="echo-reply"/><address addr="10.0.0.5" addrtype="ipv4"/><ports>
      <port protocol="tcp" portid="22"><state state="open" reason="syn-ack"/></port>
      <port protocol="tcp" portid="80"><state state="open" reason="syn-ack"/></port>
      </ports><times srtt="20000"/></host><runstats><finished time="1798880400"/></runstats></nmaprun>
  expect: [{outcome: attacked, subject: 10.0.0.5, severity: high, message: the port is open}]

- name: A stale scan proves nothing
  input:
    - |
      time,src,sport,dst,dport,signature,classification,priority
      2027-01-09T10:00:00Z,203.0.113.7,40000,10.0.0.5,80,Example web exploit,attempted-admin,1
    - |
      <nmaprun scanner="nmap" start="1798880399"><scaninfo type="syn" protocol="tcp" numservices="2" services="22,80"/>
      <host><status state="up" reason="echo-reply"/><address addr="10.0.0.5" addrtype="ipv4"/><ports>
      <port protocol="tcp" portid="22"><state state="open" reason="syn-ack"/></port>
      <port protocol="tcp" portid="80"><state state="closed" reason="reset"/></port>
      </ports><times srtt="20000"/></host><runstats><finished time="1798880400"/></runstats></nmaprun>
  expect: [{outcome: attacked, subject: 10.0.0.5, severity: medium}]

- name: Nor does a congested one
  facts: [{TerminalScan: {subject: 10.0.0.5, time: 2027-01-02T09:00:01Z, answered: true, dCount: 6, terminals: 8}}]
  input:
    - |
      time,src,sport,dst,dport,signature,classification,priority
      2027-01-02T10:00:00Z,203.0.113.7,40000,10.0.0.5,80,Example web exploit,attempted-admin,1
    - |
      <nmaprun scanner="nmap" start="1798880399"><scaninfo type="syn" protocol="tcp" numservices="2" services="22,80"/>
      <host><status state="up" reason="echo-reply"/><address addr="10.0.0.5" addrtype="ipv4"/><ports>
      <port protocol="tcp" portid="22"><state state="open" reason="syn-ack"/></port>
      <port protocol="tcp" portid="80"><state state="closed" reason="reset"/></port>
      </ports><times srtt="20000"/></host><runstats><finished time="1798880400"/></runstats></nmaprun>
  expect: [{outcome: attacked, subject: 10.0.0.5, severity: medium}]

- name: An exploit against a mission port has high severity
  site: {assets: [{address: 10.0.0.5, mission_ports: [80]}]}
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,203.0.113.7,40000,10.0.0.5,80,Example web exploit,attempted-admin,1
  expect: [{outcome: attacked, subject: 10.0.0.5, severity: high, message: a mission port}]

- name: A blocked exploit is only a probe
  input: |
    01/02/27-10:00:00.000000  [Drop] [**] [1:1000001:1] Example web exploit [**] [Classification: Web Application Attack] [Priority: 1] {TCP} 203.0.113.7:40000 -> 10.0.0.5:80
  expect: [{outcome: probed, subject: 10.0.0.5, message: blocked by the sensor}]
  forbid: [{outcome: attacked}]
