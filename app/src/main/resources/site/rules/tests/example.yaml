- name: Twenty Telnet alerts in a minute are a burst
  input: |
    repeat 20 every 1s: 01/02/27-10:00:00.000000  [**] [1:716:13] TELNET access [**] [Priority: 3] {TCP} 198.51.100.7:40000 -> 10.0.0.5:23
  expect: [{outcome: telnet_burst, subject: 10.0.0.5, count: 1}]

- name: Nineteen are not
  input: |
    repeat 19 every 1s: 01/02/27-10:00:00.000000  [**] [1:716:13] TELNET access [**] [Priority: 3] {TCP} 198.51.100.7:40000 -> 10.0.0.5:23
  forbid: [{outcome: telnet_burst}]
