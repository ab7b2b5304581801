- name: A harmless alert is nothing of all this
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,203.0.113.7,40000,10.0.0.5,80,Example notice,not-suspicious,3
  expect: [{outcome: good, subject: 10.0.0.5}]
  forbid:
    - {rule: "A frequent triple that keeps a period is noise"}
    - {rule: "Periodic noise is set aside, but never what an attacked host sends"}
    - {rule: "The host sends malware's traffic, or is answered by its controller"}
    - {rule: "The host answers as a shell does"}
    - {rule: "The host looks up a malicious name"}
    - {rule: "The sensor saw an attack succeed"}
    - {rule: "The host opens a remote shell to its attacker"}
    - {rule: "The host calls its attacker for the first time"}
    - {rule: "Privileges change soon after an attack"}
    - {rule: "The host attacks others after an attack on it, or attacks many"}
    - {rule: "The host scans many others after an attack on it"}
    - {rule: "The host attacks another"}
    - {rule: "An exploit reaches the host"}
    - {rule: "Passwords are guessed on the host"}
    - {rule: "The sender of a clear attack is an attacker"}
    - {rule: "The host is probed"}
    - {rule: "The host probes another"}
    - {rule: "Those whom the host calls are its partners"}
    - {rule: "A blocked attack counts for less"}
    - {rule: "An attack on a closed port counts for less"}
    - {rule: "An attack on an open port counts for more"}
    - {rule: "An alert on a mission port counts for more"}
    - {rule: "A scanner's alerts move no state"}
    - {rule: "Many hosts raise a signature that names no malware"}
    - {rule: "A relay only passes traffic on"}
    - {rule: "An outside peer of malware is its controller"}
    - {rule: "A home host that malware calls is its victim"}
    - {rule: "The host beacons to its attacker"}
    - {rule: "The host is served malware"}
    - {rule: "The host contacts a malicious server"}
    - {rule: "The host may be running malware"}
    - {rule: "The host visits a malicious site"}
    - {rule: "The host's traffic is odd"}
    - {rule: "The traffic analysis has a verdict on the host"}
    - {rule: "An alert and a traffic verdict point to one peer"}
    - {rule: "A sign that many hosts share counts for less"}
    - {rule: "Asking for the name of a remote-control service is not yet using it"}
    - {rule: "A check of its outside address counts for more after an attack"}
    - {rule: "A page that the sensor blocked counts for less"}
    - {rule: "The host answers an exploit"}
    - {rule: "A listed address calls the host"}

- name: An alert between strangers concerns no home host
  site: {home_networks: [10.0.0.0/8]}
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,203.0.113.7,40000,198.51.100.9,80,Example web exploit,attempted-admin,1
  forbid:
    - {rule: "Any other alert says nothing of the host"}
