- name: A healthy path raises nothing
  input: |
    time,client,server,direction,throughput_mbps,rtt_ms,min_rtt_ms,loss,backlog,rwnd_limited,first_hop_rtt_ms,first_hop_loss,rx_drops
    repeat 10 every 1s: 2027-01-02T10:00:00Z,10.20.0.11,10.0.0.5,upload,20,35,20,0.001,1,0,12,0,0
    repeat 10 every 1s: 2027-01-02T10:01:00Z,10.20.0.11,10.0.0.5,upload,20,35,20,0.001,1,0,12,0,0
  expect: [{rule: "Path has no history yet"}]
  forbid: [{rule: "First hop shows the fault"}, {rule: "Server's window holds the client back"}, {rule: "Server's window has shrunk"}, {rule: "Cell is slow to every server"}, {rule: "Many clients are slow to one server"}, {rule: "Client's own link shows the fault"}, {rule: "Fault lies beyond the first hop"}, {rule: "Server sends slowly over a clear path"}, {rule: "Slow path cannot be placed"}, {rule: "Path has recovered"}, {rule: "Path has changed for good"}]

- name: A sender with little to send has no fault
  input: |
    time,client,server,direction,throughput_mbps,rtt_ms,min_rtt_ms,loss,backlog,rwnd_limited,first_hop_rtt_ms,first_hop_loss,rx_drops
    repeat 10 every 1s: 2027-01-02T10:00:00Z,10.20.0.11,10.0.0.5,upload,20,35,20,0.001,1,0,,,0
    repeat 10 every 1s: 2027-01-02T10:01:00Z,10.20.0.11,10.0.0.5,upload,1,21,20,0,0,0,,,0
  expect: [{outcome: normal}]
  forbid: [{outcome: undetermined}, {outcome: server}]

- name: A queue at the first hop is the access network, until it clears
  input: |
    time,client,server,direction,throughput_mbps,rtt_ms,min_rtt_ms,loss,backlog,rwnd_limited,first_hop_rtt_ms,first_hop_loss,rx_drops
    repeat 10 every 1s: 2027-01-02T10:00:00Z,10.20.0.11,10.0.0.5,upload,20,35,20,0.001,1,0,12,0,0
    repeat 10 every 1s: 2027-01-02T10:01:00Z,10.20.0.11,10.0.0.5,upload,4,90,21,0.01,1,0,68,0,0
    repeat 10 every 1s: 2027-01-02T10:02:00Z,10.20.0.11,10.0.0.5,upload,20,35,20,0.001,1,0,12,0,0
  expect: [{outcome: access, count: 1, rule: "First hop shows the fault"}, {rule: "Path has recovered"}]

- name: A queue beyond the first hop is the core
  input: |
    time,client,server,direction,throughput_mbps,rtt_ms,min_rtt_ms,loss,backlog,rwnd_limited,first_hop_rtt_ms,first_hop_loss,rx_drops
    repeat 10 every 1s: 2027-01-02T10:00:00Z,10.20.0.11,10.0.0.5,upload,20,35,20,0.001,1,0,12,0,0
    repeat 10 every 1s: 2027-01-02T10:01:00Z,10.20.0.11,10.0.0.5,upload,4,90,21,0.01,1,0,0.5,0,0
  expect: [{outcome: core, count: 1}]

- name: With no probe, a slow link cannot be placed
  input: |
    time,client,server,direction,throughput_mbps,rtt_ms,min_rtt_ms,loss,backlog,rwnd_limited,first_hop_rtt_ms,first_hop_loss,rx_drops
    repeat 10 every 1s: 2027-01-02T10:00:00Z,10.20.0.11,10.0.0.5,upload,20,35,20,0.001,1,0,,,0
    repeat 10 every 1s: 2027-01-02T10:01:00Z,10.20.0.11,10.0.0.5,upload,4,90,21,0.01,1,0,,,0
  expect: [{outcome: undetermined, count: 1}]

- name: A closed window is the server
  input: |
    time,client,server,direction,throughput_mbps,rtt_ms,min_rtt_ms,loss,backlog,rwnd_limited,first_hop_rtt_ms,first_hop_loss,rx_drops
    repeat 10 every 1s: 2027-01-02T10:00:00Z,10.20.0.11,10.0.0.5,upload,20,35,20,0.001,1,0,,,0
    repeat 10 every 1s: 2027-01-02T10:01:00Z,10.20.0.11,10.0.0.5,upload,3,21,20,0,1,0.9,,,0
  expect: [{outcome: server, count: 1}]

- name: A download over a clear path is held back by its server
  input: |
    time,client,server,direction,throughput_mbps,rtt_ms,min_rtt_ms,loss,backlog,rwnd_limited,first_hop_rtt_ms,first_hop_loss,rx_drops
    repeat 10 every 1s: 2027-01-02T10:00:00Z,10.20.0.11,10.0.0.5,download,20,45,20,0.02,,,12,0,0
    repeat 10 every 1s: 2027-01-02T10:01:00Z,10.20.0.11,10.0.0.5,download,4,20,20,0,,,0.1,0,0
  expect: [{rule: "Server sends slowly over a clear path"}]

- name: Drops on the client are the access network
  input: |
    time,client,server,direction,throughput_mbps,rtt_ms,min_rtt_ms,loss,backlog,rwnd_limited,first_hop_rtt_ms,first_hop_loss,rx_drops
    repeat 10 every 1s: 2027-01-02T10:00:00Z,10.20.0.11,10.0.0.5,upload,20,35,20,0.001,1,0,,,0
    repeat 10 every 1s: 2027-01-02T10:01:00Z,10.20.0.11,10.0.0.5,upload,4,90,21,0.01,1,0,,,40
  expect: [{rule: "Client's own link shows the fault"}]

- name: Three clients slow to one server are that server
  input: |
    time,client,server,direction,throughput_mbps,rtt_ms,min_rtt_ms,loss,backlog,rwnd_limited,first_hop_rtt_ms,first_hop_loss,rx_drops
    repeat 10 every 1s: 2027-01-02T10:00:00Z,10.20.0.11,10.0.0.5,upload,20,35,20,0.001,1,0,,,0
    repeat 10 every 1s: 2027-01-02T10:00:00Z,10.21.0.11,10.0.0.5,upload,20,35,20,0.001,1,0,,,0
    repeat 10 every 1s: 2027-01-02T10:00:00Z,10.22.0.11,10.0.0.5,upload,20,35,20,0.001,1,0,,,0
    repeat 10 every 1s: 2027-01-02T10:01:00Z,10.20.0.11,10.0.0.5,upload,4,90,21,0.01,1,0,,,0
    repeat 10 every 1s: 2027-01-02T10:01:00Z,10.21.0.11,10.0.0.5,upload,4,90,21,0.01,1,0,,,0
    repeat 10 every 1s: 2027-01-02T10:01:00Z,10.22.0.11,10.0.0.5,upload,4,90,21,0.01,1,0,,,0
  expect: [{outcome: server, count: 3}]
  forbid: [{outcome: undetermined}]

- name: A cell slow to every server is its access network
  input: |
    time,client,server,direction,throughput_mbps,rtt_ms,min_rtt_ms,loss,backlog,rwnd_limited,first_hop_rtt_ms,first_hop_loss,rx_drops
    repeat 10 every 1s: 2027-01-02T10:00:00Z,10.20.0.10,10.0.0.5,upload,20,35,20,0.001,1,0,,,0
    repeat 10 every 1s: 2027-01-02T10:00:00Z,10.20.0.10,10.0.0.6,upload,20,35,20,0.001,1,0,,,0
    repeat 10 every 1s: 2027-01-02T10:00:00Z,10.20.0.11,10.0.0.5,upload,20,35,20,0.001,1,0,,,0
    repeat 10 every 1s: 2027-01-02T10:00:00Z,10.20.0.11,10.0.0.6,upload,20,35,20,0.001,1,0,,,0
    repeat 10 every 1s: 2027-01-02T10:00:00Z,10.20.0.12,10.0.0.5,upload,20,35,20,0.001,1,0,,,0
    repeat 10 every 1s: 2027-01-02T10:00:00Z,10.20.0.12,10.0.0.6,upload,20,35,20,0.001,1,0,,,0
    repeat 10 every 1s: 2027-01-02T10:01:00Z,10.20.0.10,10.0.0.5,upload,4,90,21,0.01,1,0,,,0
    repeat 10 every 1s: 2027-01-02T10:01:00Z,10.20.0.10,10.0.0.6,upload,4,90,21,0.01,1,0,,,0
    repeat 10 every 1s: 2027-01-02T10:01:00Z,10.20.0.11,10.0.0.5,upload,4,90,21,0.01,1,0,,,0
    repeat 10 every 1s: 2027-01-02T10:01:00Z,10.20.0.11,10.0.0.6,upload,4,90,21,0.01,1,0,,,0
    repeat 10 every 1s: 2027-01-02T10:01:00Z,10.20.0.12,10.0.0.5,upload,4,90,21,0.01,1,0,,,0
    repeat 10 every 1s: 2027-01-02T10:01:00Z,10.20.0.12,10.0.0.6,upload,4,90,21,0.01,1,0,,,0
  expect: [{outcome: access, count: 6}]
  forbid: [{outcome: server}]

- name: A fault that lasts a day becomes the new normal
  input: |
    time,client,server,direction,throughput_mbps,rtt_ms,min_rtt_ms,loss,backlog,rwnd_limited,first_hop_rtt_ms,first_hop_loss,rx_drops
    repeat 10 every 1s: 2027-01-02T10:00:00Z,10.20.0.11,10.0.0.5,upload,20,35,20,0.001,1,0,,,0
    repeat 10 every 1s: 2027-01-02T10:01:00Z,10.20.0.11,10.0.0.5,upload,4,90,21,0.01,1,0,,,0
    repeat 10 every 1s: 2027-01-03T11:00:00Z,10.20.0.11,10.0.0.5,upload,4,90,21,0.01,1,0,,,0
  expect: [{rule: "Path has changed for good"}]

- name: A path with a history is not learnt again
  facts: [{PathFinding: {subject: 10.20.0.11, server: 10.0.0.5, time: 2027-01-02T10:00:00Z, historySeconds: 60, standing: core}}]
  forbid: [{rule: Path has no history yet}, {rule: Path shows no fault}]

- name: A path with a history and no votes against it is normal
  facts: [{PathFinding: {subject: 10.20.0.11, server: 10.0.0.5, time: 2027-01-02T10:00:00Z, historySeconds: 60}}]
  expect: [{rule: Path shows no fault}]

- name: Another fault after the server's is announced
  input: |
    time,client,server,throughput_mbps,rtt_ms,min_rtt_ms,loss,backlog,rwnd_limited
    repeat 10 every 1s: 2027-01-02T10:00:00Z,10.20.0.11,10.0.0.5,20,35,20,0.001,1,0
    repeat 10 every 1s: 2027-01-02T10:01:00Z,10.20.0.11,10.0.0.5,3,21,20,0,1,0.9
    repeat 10 every 1s: 2027-01-02T10:02:00Z,10.20.0.11,10.0.0.5,4,90,21,0.01,1,0
  expect: [{outcome: server, count: 1}, {outcome: undetermined, count: 1}]

- name: A collapsed congestion window is noticed from the paper's fields alone
  input: |
    time,throughput_mbps,rtt_ms,cwnd_bytes,rwnd_bytes
    repeat 10 every 1s: 2027-01-02T10:00:00Z,20,35,90000,500000
    repeat 10 every 1s: 2027-01-02T10:01:00Z,2,35,9000,500000
  expect: [{outcome: undetermined, count: 1}]

- name: A window that a long queue fills is not the server's fault
  input: |
    time,throughput_mbps,rtt_ms,cwnd_bytes,rwnd_bytes
    repeat 10 every 1s: 2027-01-02T10:00:00Z,25,40,900000,524288
    repeat 10 every 1s: 2027-01-02T10:01:00Z,11,370,900000,524288
  expect: [{outcome: undetermined, count: 1}]
  forbid: [{outcome: server}]

- name: A reverse test that leaves little at the server is held back by it
  input: |
    time,direction,throughput_mbps,send_queue_bytes,loss,backlog,loss_based
    repeat 10 every 1s: 2027-01-02T10:00:00Z,download,40,1500000,0.01,1,0
    repeat 10 every 1s: 2027-01-02T10:01:00Z,download,6,32000,0,1,0
  expect: [{outcome: server, count: 1}]

- name: One that leaves a long queue there is not
  input: |
    time,direction,throughput_mbps,send_queue_bytes,loss,backlog,loss_based
    repeat 10 every 1s: 2027-01-02T10:00:00Z,download,40,1500000,0.01,1,0
    repeat 10 every 1s: 2027-01-02T10:01:00Z,download,6,700000,0,1,0
  expect: [{outcome: undetermined, count: 1}]
  forbid: [{outcome: server}]

- name: Loss is a fault even at the usual speed
  input: |
    time,throughput_mbps,connections,rtt_ms,cwnd_bytes,loss,backlog,loss_based
    repeat 10 every 1s: 2027-01-02T10:00:00Z,20,1,35,120000,0,1,0
    repeat 10 every 1s: 2027-01-02T10:01:00Z,19,1,30,100000,0.04,1,0
  expect: [{outcome: undetermined, count: 1}]

- name: Unless more connections now share the path
  input: |
    time,throughput_mbps,connections,rtt_ms,cwnd_bytes,loss,backlog,loss_based
    repeat 10 every 1s: 2027-01-02T10:00:00Z,20,1,35,120000,0,1,0
    repeat 10 every 1s: 2027-01-02T10:01:00Z,19,4,30,100000,0.04,1,0
  forbid: [{outcome: undetermined}]

- name: A download that has finished and stays open has no fault
  input: |
    time,direction,throughput_mbps,rtt_ms,min_rtt_ms,loss,silence_ms
    repeat 10 every 1s: 2027-01-02T10:00:00Z,download,20,60,20,0.02,1
    repeat 4 every 1s: 2027-01-02T10:01:00Z,download,20,60,20,0.02,1
    2027-01-02T10:01:04Z,download,0,,20,,1000
    2027-01-02T10:01:05Z,download,0,,20,,2000
    repeat 6 every 1s: 2027-01-02T10:01:06Z,download,0,,20,,3000
  forbid: [{outcome: undetermined}, {outcome: server}]

- name: A window that the sender does not fill is not the limit
  input: |
    time,throughput_mbps,rtt_ms,cwnd_bytes,rwnd_bytes,loss,backlog
    repeat 10 every 1s: 2027-01-02T10:00:00Z,104,30,8000000,4000000,0,1
    repeat 10 every 1s: 2027-01-02T10:01:00Z,17,16,110000,101000,0,1
  expect: [{outcome: undetermined, count: 1}]
  forbid: [{outcome: server}]

- name: A buffer of one round trip is the server's, even where its queue was never long
  input: |
    time,direction,throughput_mbps,min_rtt_ms,send_queue_bytes,loss,backlog,loss_based
    repeat 10 every 1s: 2027-01-02T10:00:00Z,download,930,20,2950000,0,1,0
    repeat 10 every 1s: 2027-01-02T10:01:00Z,download,19,20,53000,0,1,0
  expect: [{rule: "Server's window has shrunk", count: 1}]
  forbid: [{outcome: undetermined}]

- name: A busy sender that gets less than a paced one did has a fault
  input: |
    time,throughput_mbps,rtt_ms,min_rtt_ms,loss,backlog,rwnd_limited
    repeat 10 every 1s: 2027-01-02T10:00:00Z,20,21,20,0,0,0
    repeat 10 every 1s: 2027-01-02T10:01:00Z,4,90,21,0.01,1,0
  expect: [{outcome: undetermined, count: 1}]

- name: The first busy transfer replaces a paced one as the history
  input: |
    time,throughput_mbps,rtt_ms,min_rtt_ms,loss,backlog,rwnd_limited
    repeat 10 every 1s: 2027-01-02T10:00:00Z,2,21,20,0,0,0
    repeat 10 every 1s: 2027-01-02T10:01:00Z,20,70,20,0.02,1,0
    repeat 10 every 1s: 2027-01-02T10:02:00Z,4,20,20,0,1,0.9
  expect: [{outcome: server, count: 1}]
  forbid: [{outcome: undetermined}]

- name: A download that is faster than ever has no fault, whatever it loses
  input: |
    time,direction,throughput_mbps,rtt_ms,min_rtt_ms,loss
    repeat 10 every 1s: 2027-01-02T10:00:00Z,download,2,21,20,0
    repeat 10 every 1s: 2027-01-02T10:01:00Z,download,20,70,20,0.2
  forbid: [{outcome: undetermined}]

- name: A slow download from a server whose buffers have shrunk is that server
  input: |
    time,direction,throughput_mbps,rtt_ms,min_rtt_ms,loss,rwnd_bytes
    repeat 10 every 1s: 2027-01-02T10:00:00Z,download,25,76,40,0.03,65000
    repeat 10 every 1s: 2027-01-02T10:01:00Z,download,3,40,40,0,4000
  expect: [{rule: "Server's window has shrunk", count: 1}]
