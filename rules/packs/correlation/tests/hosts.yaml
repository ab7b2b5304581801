- name: A compromised host attacks inward
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,10.0.0.5,50000,198.51.100.9,443,Example bot traffic,trojan-activity,1
    2027-01-02T12:00:00Z,10.0.0.5,40000,10.0.0.6,80,Example web exploit,attempted-admin,1
  expect: [{outcome: lateral_movement, subject: 10.0.0.5, count: 1, message: 10.0.0.6}]

- name: A compromised host scans inward
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,10.0.0.5,50000,198.51.100.9,443,Example bot traffic,trojan-activity,1
    repeat 6 every 1s: 2027-01-02T10:10:00Z,10.0.0.5,40000,10.0.1.{n},80,Example port scan,attempted-recon,2
  expect: [{outcome: lateral_movement, subject: 10.0.0.5, count: 1}]

- name: A host that is not compromised, or attacks outward, does not
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,10.0.0.5,50000,198.51.100.9,443,Example bot traffic,trojan-activity,1
    2027-01-02T10:10:00Z,10.0.0.5,40000,203.0.113.7,80,Example web exploit,attempted-admin,1
    2027-01-02T10:10:00Z,10.0.0.7,40000,10.0.0.6,80,Example web exploit,attempted-admin,1
  forbid: [{outcome: lateral_movement}]

- name: A source that probes many hosts is one sweep
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    repeat 200 every 1s: 2027-01-02T10:00:00Z,203.0.113.7,40000,10.0.1.{n},80,Example port scan,attempted-recon,2
  expect: [{outcome: sweep, subject: 203.0.113.7, count: 1, severity: low}]

- name: A home source matters more
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    repeat 20 every 1s: 2027-01-02T10:00:00Z,10.0.0.5,40000,10.0.1.{n},80,Example port scan,attempted-recon,2
  expect: [{outcome: sweep, subject: 10.0.0.5, count: 1, severity: medium}]

- name: Many probes of one host, or harmless alerts on many, are no sweep
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    repeat 100 every 1s: 2027-01-02T10:00:00Z,203.0.113.7,40000,10.0.0.5,80,Example port scan,attempted-recon,2
    repeat 100 every 1s: 2027-01-02T10:05:00Z,203.0.113.7,40000,10.0.1.{n},80,Example notice,not-suspicious,3
  forbid: [{outcome: sweep}]

- name: A port opens after an attack
  input:
    - |
      time,src,sport,dst,dport,signature,classification,priority
      2027-01-02T10:00:00Z,203.0.113.7,40000,10.0.0.5,80,Example web exploit,attempted-admin,1
    - |
      <nmaprun scanner="nmap" start="1798880399"><scaninfo type="syn" protocol="tcp" numservices="2" services="80,4444"/>
      <host><status state="up" reason="echo-reply"/><address addr="10.0.0.5" addrtype="ipv4"/><ports>
      <port protocol="tcp" portid="80"><state state="open" reason="syn-ack"/></port>
      <port protocol="tcp" portid="4444"><state state="closed" reason="reset"/></port>
      </ports><times srtt="20000"/></host><runstats><finished time="1798880400"/></runstats></nmaprun>
    - |
      <nmaprun scanner="nmap" start="1799225999"><scaninfo type="syn" protocol="tcp" numservices="2" services="80,4444"/>
      <host><status state="up" reason="echo-reply"/><address addr="10.0.0.5" addrtype="ipv4"/><ports>
      <port protocol="tcp" portid="80"><state state="open" reason="syn-ack"/></port>
      <port protocol="tcp" portid="4444"><state state="open" reason="syn-ack"/></port>
      </ports><times srtt="20000"/></host><runstats><finished time="1799226000"/></runstats></nmaprun>
  expect: [{outcome: port_opened_after_attack, subject: 10.0.0.5, count: 1, message: "4444"}]

- name: A port that opened before the attack is not its work
  input:
    - |
      time,src,sport,dst,dport,signature,classification,priority
      2027-01-02T10:00:00Z,203.0.113.7,40000,10.0.0.5,80,Example web exploit,attempted-admin,1
    - |
      <nmaprun scanner="nmap" start="1798876799"><scaninfo type="syn" protocol="tcp" numservices="1" services="4444"/>
      <host><status state="up" reason="echo-reply"/><address addr="10.0.0.5" addrtype="ipv4"/><ports>
      <port protocol="tcp" portid="4444"><state state="closed" reason="reset"/></port>
      </ports><times srtt="20000"/></host><runstats><finished time="1798876800"/></runstats></nmaprun>
    - |
      <nmaprun scanner="nmap" start="1798880399"><scaninfo type="syn" protocol="tcp" numservices="1" services="4444"/>
      <host><status state="up" reason="echo-reply"/><address addr="10.0.0.5" addrtype="ipv4"/><ports>
      <port protocol="tcp" portid="4444"><state state="open" reason="syn-ack"/></port>
      </ports><times srtt="20000"/></host><runstats><finished time="1798880400"/></runstats></nmaprun>
    - |
      <nmaprun scanner="nmap" start="1798887599"><scaninfo type="syn" protocol="tcp" numservices="1" services="4444"/>
      <host><status state="up" reason="echo-reply"/><address addr="10.0.0.5" addrtype="ipv4"/><ports>
      <port protocol="tcp" portid="4444"><state state="open" reason="syn-ack"/></port>
      </ports><times srtt="20000"/></host><runstats><finished time="1798887600"/></runstats></nmaprun>
  forbid: [{outcome: port_opened_after_attack}]
