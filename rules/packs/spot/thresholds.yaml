spot:
  vote_seconds: {value: 3, min: 0.1, max: 60, about: "The windows of this many seconds vote."}
  majority: {value: 0.5, min: 0, max: 1, about: "A path has a fault when more than this share of the windows say so."}
  recovered: {value: 0.1, min: 0, max: 1, about: "A fault ends when no more than this share of the windows show one."}
  clear_majority: {value: 0.8, min: 0, max: 1, about: "The share of the windows needed where only the receiver of a download was measured."}
  history_seconds: {value: 1.5, min: 0.1, max: 300, about: "The healthy transfer that a path needs before a later one is judged."}
  first_history_seconds: {value: 4, min: 0.1, max: 300, about: "The same before the rest of its first transfer is judged."}
  slow_speed: {value: 0.7, min: 0, max: 1, about: "Under this share of its usual throughput, a path is slow."}
  plainly_slow_speed: {value: 0.5, min: 0, max: 1, about: "Under this share, a sender that is always busy has a fault whatever the windows say."}
  faster_speed: {value: 1.3, min: 1, max: 100, about: "At this many times its usual throughput, a path has no fault and its history learns."}
  severe_speed: {value: 0.1, min: 0, max: 1, about: "Under this share, a fault has high severity."}
  some_loss: {value: 0.005, min: 0, max: 1, about: "A path that loses less than this share of its segments is clear."}
  loss_growth: {value: 1.5, min: 1, max: 100, about: "A path that is not slow has a fault only if its loss is this many times the usual."}
  extra_loss: {value: 0.008, min: 0, max: 1, about: "The share of its segments sent again must also have risen by this much."}
  plain_extra_loss: {value: 0.02, min: 0, max: 1, about: "This rise in segments sent again is a fault whatever the windows say."}
  plain_loss_growth: {value: 5, min: 1, max: 100, about: "Provided that the loss is this many times the usual."}
  extra_disorder: {value: 0.05, min: 0, max: 1, about: "Or the share arriving out of order by this much: one loss puts many segments out of order."}
  more_connections: {value: 1.2, min: 1, max: 1000, about: "This many times the usual parallel connections explain a rise in loss."}
  busy_share: {value: 0.5, min: 0, max: 1, about: "A sender with more to send for less than this share of the time is limited by its application."}
  always_busy_share: {value: 0.9, min: 0, max: 1, about: "One with more to send for this share of the time, or with this share of its window in flight, is always busy."}
  short_send_queue: {value: 0.6, min: 0, max: 1, about: "The server of a download holds back if its undelivered data would last under this share of the usual time."}
  window_limited: {value: 0.3, min: 0, max: 1, about: "The server's window is the limit when it holds the client back for this share of the time."}
  shrunk_window: {value: 0.5, min: 0, max: 1, about: "The server's window has shrunk when it is under this share of the usual."}
  held_speed: {value: 0.9, min: 0, max: 1, about: "A window that has shrunk is a fault under this share of the usual throughput."}
  send_queue_round_trips: {value: 2.3, min: 0, max: 100, about: "The server of a download is bound by its buffer if that holds under this many round trips of data."}
  queue_growth: {value: 1.5, min: 1, max: 100, about: "A delay has grown when it is this many times what it was."}
  extra_drops: {value: 5, min: 0, max: 1000000, about: "This many more drops a second on the client's interface place a fault in the access network."}
  first_hop_queue_ms: {value: 2, min: 0, max: 10000, about: "The access network is named only if the first hop queues for this long."}
  first_hop_loss: {value: 0.002, min: 0, max: 1, about: "Or if it loses this share of the probes."}
  probes: {value: 100, min: 0, max: 100000, about: "First-hop probes needed in a vote to say that a loss is not on the access link."}
  group_seconds: {value: 300, min: 1, max: 86400, about: "Paths judged within this time are compared with each other."}
  group_paths: {value: 3, min: 2, max: 64, about: "This many slow paths to one server, or from one cell, point to it."}
  group_share: {value: 0.75, min: 0, max: 1, about: "They must also be this share of its paths."}
  relearn_hours: {value: 24, min: 0.01, max: 8760, about: "After a fault has stood this long, the path's history starts again."}
