- name: A host time-out is not port blocking
  input: |
    <nmaprun scanner="nmap" args="nmap" start="1798884000">
    <scaninfo type="syn" protocol="tcp" services="1-100"/>
    <host timedout="true"><status state="up" reason="echo-reply"/><address addr="10.0.0.1" addrtype="ipv4"/>
      <times srtt="900"/></host>
    <runstats><finished time="1798884010"/></runstats></nmaprun>
  expect:
    - {rule: Scanner gave up on the host}
  forbid:
    - {outcome: port_blocking}
    - {outcome: no_connection}

- name: The ICMP rate limit is not port blocking
  input: |
    <nmaprun scanner="nmap" args="nmap" start="1798884000">
    <scaninfo type="udp" protocol="udp" services="1-100"/>
    <host><status state="up" reason="user-set"/><address addr="10.0.0.1" addrtype="ipv4"/>
      <ports>
        <extraports state="open|filtered" count="99"><extrareasons reason="no-response" count="99"/></extraports>
        <port protocol="udp" portid="9"><state state="closed" reason="port-unreach"/></port>
      </ports>
      <times srtt="900"/></host>
    <runstats><finished time="1798884010"/></runstats></nmaprun>
  expect:
    - {outcome: normal}
  forbid:
    - {outcome: port_blocking}

- name: A live host that reports no UDP port closed is behind a firewall
  input: |
    <nmaprun scanner="nmap" args="nmap" start="1798884000">
    <scaninfo type="udp" protocol="udp" services="1-100"/>
    <host><status state="up" reason="arp-response"/><address addr="10.0.0.1" addrtype="ipv4"/>
      <ports>
        <extraports state="open|filtered" count="100"><extrareasons reason="no-response" count="100"/></extraports>
      </ports>
      <times srtt="900"/></host>
    <runstats><finished time="1798884010"/></runstats></nmaprun>
  expect:
    - {rule: All UDP is blocked}

- name: A router's host-unreachable is not the host's answer
  input: |
    <nmaprun scanner="nmap" args="nmap" start="1798884000">
    <scaninfo type="syn" protocol="tcp" services="1-100"/>
    <host><status state="up" reason="user-set"/><address addr="10.0.0.1" addrtype="ipv4"/>
      <ports>
        <extraports state="filtered" count="100"><extrareasons reason="host-unreach" count="100"/></extraports>
      </ports>
      <times srtt="3000000"/></host>
    <runstats><finished time="1798884010"/></runstats></nmaprun>
  expect:
    - {outcome: no_connection}
  forbid:
    - {outcome: port_blocking}
    - {outcome: degraded}

- name: The same ports blocked all over a distant network are not congestion
  input: |
    <nmaprun scanner="nmap" args="nmap" start="1798884000">
    <scaninfo type="syn" protocol="tcp" services="1-100"/>
    <host><status state="up" reason="user-set"/><address addr="10.0.0.1" addrtype="ipv4"/>
      <ports>
        <extraports state="closed" count="98"><extrareasons reason="reset" count="98"/></extraports>
        <port protocol="tcp" portid="19"><state state="filtered" reason="no-response"/></port>
        <port protocol="tcp" portid="22"><state state="filtered" reason="no-response"/></port>
      </ports>
      <times srtt="140000"/></host>
    <host><status state="up" reason="user-set"/><address addr="10.0.0.2" addrtype="ipv4"/>
      <ports>
        <extraports state="closed" count="98"><extrareasons reason="reset" count="98"/></extraports>
        <port protocol="tcp" portid="19"><state state="filtered" reason="no-response"/></port>
        <port protocol="tcp" portid="23"><state state="filtered" reason="no-response"/></port>
      </ports>
      <times srtt="140000"/></host>
    <host><status state="up" reason="user-set"/><address addr="10.0.0.3" addrtype="ipv4"/>
      <ports>
        <extraports state="closed" count="98"><extrareasons reason="reset" count="98"/></extraports>
        <port protocol="tcp" portid="19"><state state="filtered" reason="no-response"/></port>
        <port protocol="tcp" portid="25"><state state="filtered" reason="no-response"/></port>
      </ports>
      <times srtt="140000"/></host>
    <runstats><finished time="1798884010"/></runstats></nmaprun>
  expect:
    - {outcome: port_blocking, count: 3}
  forbid:
    - {outcome: congestion}

- name: An address that Nmap only counted as down has no connection
  input: |
    <nmaprun scanner="nmap" args="nmap 10.0.0.1-3" start="1798884000">
    <scaninfo type="syn" protocol="tcp" services="1-100"/>
    <host><status state="up" reason="echo-reply"/><address addr="10.0.0.1" addrtype="ipv4"/>
      <ports>
        <extraports state="closed" count="100"><extrareasons reason="reset" count="100"/></extraports>
      </ports>
      <times srtt="900"/></host>
    <host><status state="up" reason="echo-reply"/><address addr="10.0.0.3" addrtype="ipv4"/>
      <ports>
        <extraports state="closed" count="100"><extrareasons reason="reset" count="100"/></extraports>
      </ports>
      <times srtt="900"/></host>
    <runstats><finished time="1798884010"/><hosts up="2" down="1" total="3"/></runstats></nmaprun>
  expect:
    - {outcome: no_connection, subject: 10.0.0.2}

- name: The unused addresses of a sparse network get no verdict
  input: |
    <nmaprun scanner="nmap" args="nmap 10.0.0.0/24" start="1798884000">
    <scaninfo type="syn" protocol="tcp" services="1-100"/>
    <host><status state="up" reason="echo-reply"/><address addr="10.0.0.1" addrtype="ipv4"/>
      <ports>
        <extraports state="closed" count="100"><extrareasons reason="reset" count="100"/></extraports>
      </ports>
      <times srtt="900"/></host>
    <runstats><finished time="1798884010"/><hosts up="1" down="255" total="256"/></runstats></nmaprun>
  expect:
    - {outcome: normal}
  forbid:
    - {outcome: no_connection}
