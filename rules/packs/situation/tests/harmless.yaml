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

- name: An alert between strangers concerns no home host
  input: |
    time,src,sport,dst,dport,signature,classification,priority
    2027-01-02T10:00:00Z,203.0.113.7,40000,198.51.100.9,80,Example web exploit,attempted-admin,1
  forbid:
    - {rule: "Any other alert says nothing of the host"}
