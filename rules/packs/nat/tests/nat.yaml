- name: A server with the usual ports open is an ordinary host
  input: |
    <nmaprun scanner="nmap" args="nmap" start="1798884000">
    <scaninfo type="syn" protocol="tcp" services="1-65535"/>
    <host><status state="up" reason="user-set"/><address addr="10.0.0.1" addrtype="ipv4"/>
      <ports>
        <extraports state="closed" count="65530"><extrareasons reason="reset" count="65530"/></extraports>
        <port protocol="tcp" portid="22"><state state="open" reason="syn-ack"/></port>
        <port protocol="tcp" portid="80"><state state="open" reason="syn-ack"/></port>
        <port protocol="tcp" portid="111"><state state="open" reason="syn-ack"/></port>
        <port protocol="tcp" portid="443"><state state="open" reason="syn-ack"/></port>
        <port protocol="tcp" portid="3306"><state state="open" reason="syn-ack"/></port>
      </ports>
      <times srtt="900"/></host>
    <runstats><finished time="1798884010"/></runstats></nmaprun>
  expect:
    - {rule: Host responds like an ordinary host}
  forbid:
    - {analysis: nat, outcome: nat}
    - {outcome: undetermined}

- name: A device that prohibits every port is a NAT device
  input: |
    <nmaprun scanner="nmap" args="nmap" start="1798884000">
    <scaninfo type="syn" protocol="tcp" services="1-65535"/>
    <host><status state="up" reason="user-set"/><address addr="10.0.0.2" addrtype="ipv4"/>
      <ports>
        <extraports state="filtered" count="65535"><extrareasons reason="admin-prohibited" count="65535"/></extraports>
      </ports>
      <times srtt="900"/></host>
    <runstats><finished time="1798884010"/></runstats></nmaprun>
  expect:
    - {rule: Host responds like a NAT device}
  forbid:
    - {outcome: not_nat}

- name: A silent address is never called NAT
  input: |
    <nmaprun scanner="nmap" args="nmap" start="1798884000">
    <scaninfo type="syn" protocol="tcp" services="1-65535"/>
    <host><status state="up" reason="user-set"/><address addr="10.0.0.3" addrtype="ipv4"/>
      <ports>
        <extraports state="filtered" count="65535"><extrareasons reason="no-response" count="65535"/></extraports>
      </ports>
      <times srtt="900"/></host>
    <host><status state="up" reason="user-set"/><address addr="10.0.0.4" addrtype="ipv4"/>
      <ports>
        <extraports state="filtered" count="65535"><extrareasons reason="host-unreach" count="65535"/></extraports>
      </ports>
      <times srtt="900"/></host>
    <runstats><finished time="1798884010"/></runstats></nmaprun>
  expect:
    - {rule: Silence proves nothing, count: 2}
  forbid:
    - {outcome: nat}

- name: Unscanned ports are not silent ones
  input: |
    <nmaprun scanner="nmap" args="nmap" start="1798884000">
    <scaninfo type="syn" protocol="tcp" services="22,80"/>
    <host><status state="up" reason="user-set"/><address addr="10.0.0.1" addrtype="ipv4"/>
      <ports>
        <port protocol="tcp" portid="22"><state state="closed" reason="reset"/></port>
        <port protocol="tcp" portid="80"><state state="closed" reason="reset"/></port>
      </ports>
      <times srtt="900"/></host>
    <runstats><finished time="1798884010"/></runstats></nmaprun>
  expect:
    - {rule: Too few ports were scanned}
  forbid:
    - {outcome: nat}

- name: A model that measured too poorly is not believed
  set: {nat.min_model_f1: 0.99}
  input: |
    <nmaprun scanner="nmap" args="nmap" start="1798884000">
    <scaninfo type="syn" protocol="tcp" services="1-65535"/>
    <host><status state="up" reason="user-set"/><address addr="10.0.0.2" addrtype="ipv4"/>
      <ports>
        <extraports state="filtered" count="65535"><extrareasons reason="admin-prohibited" count="65535"/></extraports>
      </ports>
      <times srtt="900"/></host>
    <runstats><finished time="1798884010"/></runstats></nmaprun>
  expect:
    - {rule: The model for these ports is too weak}
  forbid:
    - {outcome: nat}

- name: A firewalled web server seen on TCP alone is not called NAT
  input: |
    <nmaprun scanner="nmap" args="nmap" start="1798884000">
    <scaninfo type="syn" protocol="tcp" services="1-65535"/>
    <host><status state="up" reason="user-set"/><address addr="10.0.0.1" addrtype="ipv4"/>
      <ports>
        <extraports state="filtered" count="65533"><extrareasons reason="no-response" count="65533"/></extraports>
        <port protocol="tcp" portid="80"><state state="open" reason="syn-ack"/></port>
        <port protocol="tcp" portid="22"><state state="open" reason="syn-ack"/></port>
      </ports></host>
    <runstats><finished time="1798884010"/></runstats></nmaprun>
  expect:
    - {rule: A partial scan leaves doubt}
  forbid:
    - {outcome: nat}
