# The service reports on itself, so these cases give facts where others give input.

- name: Flows that stop for five minutes are silent
  facts:
    - {InputSilence: {subject: ids, time: 2027-01-02T10:00:00Z, eventKind: flow, silentSeconds: 301, usualGapSeconds: 2}}
  expect: [{outcome: silent, rule: Input has gone silent, count: 1}]
  forbid: [{rule: Input is silent past its own limit}, {rule: Input is heard again}]

- name: An hour without alerts, a day without scans and a usual pause are not
  facts:
    - {InputSilence: {subject: ids, time: 2027-01-02T10:00:00Z, eventKind: alert, silentSeconds: 3600}}
    - {InputSilence: {subject: scans, time: 2027-01-02T10:00:00Z, eventKind: scan, silentSeconds: 86400}}
    - {InputSilence: {subject: flows, time: 2027-01-02T10:00:00Z, eventKind: flow, silentSeconds: 700, usualGapSeconds: 600}}
  forbid: [{rule: Input has gone silent}]

- name: An input's own limit stands before the thresholds
  facts:
    - {InputSilence: {subject: ids, time: 2027-01-02T10:00:00Z, eventKind: alert, silentSeconds: 61, limitSeconds: 60, usualGapSeconds: 900}}
  expect: [{rule: Input is silent past its own limit, count: 1}]

- name: The next event ends the silence
  facts:
    - {InputSilence: {subject: ids, time: 2027-01-02T10:00:00Z, eventKind: flow, silentSeconds: 301}}
    - {InputSilence: {subject: ids, time: 2027-01-02T10:10:00Z, eventKind: flow, silentSeconds: 0}}
  expect: [{rule: Input is heard again, count: 1}]

- name: Events from the future show a wrong clock, until they stop
  facts:
    - {InputClock: {subject: ids, time: 2027-01-02T10:00:00Z, aheadSeconds: 3600}}
    - {InputClock: {subject: ids, time: 2027-01-02T10:10:00Z, aheadSeconds: 0}}
  expect: [{outcome: clock_ahead, count: 1}, {rule: Sensor clock is right again, count: 1}]
  forbid: [{rule: Sensor clock is behind}]

- name: Events that keep arriving an hour old show a wrong clock
  facts:
    - {InputClock: {subject: ids, time: 2027-01-02T10:00:00Z, behindSeconds: 3600, steadySeconds: 30}}
  expect: [{outcome: clock_behind, count: 1}]
  forbid: [{rule: Sensor clock is ahead}, {rule: Sensor clock is right again}]

- name: A backlog does not
  facts:
    - {InputClock: {subject: ids, time: 2027-01-02T10:00:00Z, behindSeconds: 3600, steadySeconds: 1}}
  forbid: [{rule: Sensor clock is behind}]

- name: Many rejects are reported, and so is their end
  facts:
    - {InputLoss: {subject: ids, time: 2027-01-02T10:00:00Z, kind: rejected, lost: 50, events: 100}}
    - {InputLoss: {subject: ids, time: 2027-01-02T10:10:00Z, kind: rejected, lost: 0, events: 100}}
  expect: [{outcome: rejects, count: 1}, {rule: Input loses nothing any more, count: 1}]
  forbid: [{rule: Input is dropping messages}]

- name: A few rejects among very many records are not
  facts:
    - {InputLoss: {subject: ids, time: 2027-01-02T10:00:00Z, kind: rejected, lost: 50, events: 100000}}
  forbid: [{rule: Input is being rejected}, {rule: Input loses nothing any more}]

- name: Drops are reported however much gets through
  facts:
    - {InputLoss: {subject: ids, time: 2027-01-02T10:00:00Z, kind: dropped, lost: 10, events: 100000}}
  expect: [{outcome: drops, count: 1}]

- name: One failure of a rule is reported, and so is its end
  facts:
    - {ServiceTrouble: {subject: rule, time: 2027-01-02T10:00:00Z, kind: fault, count: 1, reason: division by zero}}
    - {ServiceTrouble: {subject: rule, time: 2027-01-02T10:10:00Z, kind: fault, count: 0}}
  expect: [{outcome: rule_fault, message: division by zero}, {rule: Service trouble is over, count: 1}]
  forbid: [{rule: Edited rules were refused}]

- name: Refused rules are reported with the reason
  facts:
    - {ServiceTrouble: {subject: rules, time: 2027-01-02T10:00:00Z, kind: reload, count: 1, reason: unknown field}}
  expect: [{outcome: reload_failed, message: unknown field}]
  forbid: [{rule: Rule or model fails}, {rule: Service trouble is over}]

- name: Many evictions and a long outage are reported
  facts:
    - {ServiceTrouble: {subject: hosts, time: 2027-01-02T10:00:00Z, kind: eviction, count: 1000}}
    - {ServiceTrouble: {subject: elastic, time: 2027-01-02T10:00:00Z, kind: output, count: 300, lastingSeconds: 300}}
  expect: [{outcome: evictions, count: 1}, {outcome: output_down, count: 1}]

- name: Few evictions and a short outage are not
  facts:
    - {ServiceTrouble: {subject: hosts, time: 2027-01-02T10:00:00Z, kind: eviction, count: 999}}
    - {ServiceTrouble: {subject: elastic, time: 2027-01-02T10:00:00Z, kind: output, count: 30, lastingSeconds: 30}}
  forbid: [{rule: Store is evicting}, {rule: Output is down}]

- name: Events from before the horizon are reported
  facts:
    - {ServiceTrouble: {subject: alerts, time: 2027-01-02T10:00:00Z, kind: late, count: 1, reason: the last is old}}
  expect: [{outcome: too_late, message: Some alerts came more than a day late}]

- name: Another trouble is no lateness
  facts:
    - {ServiceTrouble: {subject: rules, time: 2027-01-02T10:00:00Z, kind: reload, count: 1}}
  forbid: [{rule: Events come too late}]
