#!/usr/bin/env python3
"""The dashboards. After a change: python3 -B deploy/kibana/dashboards.py > deploy/kibana/dashboards.ndjson"""

import json

from lens import (INCIDENTS, SERIES, VERDICTS, chart, count, dashboard, data_view, distinct, highest, last_time, latest,
                  number, of_incidents, only, over_time, table, top)

SUBJECT = "netverdict.subject"
OUTCOME = "netverdict.outcome"
CELL = "netverdict.cell"
NETWORK = "netverdict.network"
SERVER = "netverdict.server"
OPEN = "netverdict.status:(open or acknowledged)"
WORDS = {"message": latest("Message", "message.keyword"), "advice": latest("Advice", "netverdict.advice")}


def of(analysis, *outcomes):
    return f"netverdict.analysis:{analysis}" + (f" and {OUTCOME}:({' or '.join(outcomes)})" if outcomes else "")


def subjects(title, query):
    return number(title, query, distinct(title, SUBJECT))


def outcomes_over_time(title, query, width):
    return chart(title, query, width, bar_stacked={
        "x": over_time(), "split": top("Outcome", OUTCOME, 8, "y"), "y": distinct("Subjects", SUBJECT)})


def verdicts(query):
    return table(
        "Verdicts, newest first", query, hide=["id"], sort="time",
        id=top("Verdict", "event.id", 200, "time"), subject=top("Subject", SUBJECT, 1, "time"),
        outcome=top("Outcome", OUTCOME, 1, "time"), time=last_time("Time"),
        severity=highest("Severity", "event.severity"), **WORDS)


OVERVIEW = dashboard(
    "overview", "Overview", "What needs attention, whether the sensors work, and which rules are noisy.",
    {"Subject": SUBJECT, "Analysis": "netverdict.analysis"},
    of_incidents(number("Open incidents", OPEN, count("Open incidents"))),
    of_incidents(number("Critical and open", OPEN + " and event.severity:99", count("Critical and open"))),
    of_incidents(subjects("Hosts compromised now", OPEN + " and " + of("situation", "compromised"))),
    of_incidents(number("Open cases", OPEN, distinct("Open cases", "netverdict.case"))),
    of_incidents(table(
        "Open now, worst first", OPEN, hide=["incident"], sort="severity",
        incident=top("Incident", "netverdict.incident", 100, "severity"),
        subject=top("Subject", SUBJECT, 1, "severity"), severity=highest("Severity", "event.severity"),
        outcome=latest("Outcome", OUTCOME), status=latest("Status", "netverdict.status"),
        time=last_time("Last verdict"), message=WORDS["message"])),
    chart("Alerts by analysis", "event.kind:alert", 28, bar_stacked={
        "x": over_time(), "split": top("Analysis", "netverdict.analysis", 8, "y"), "y": count("Alerts")}),
    chart("Noisiest rules", "event.kind:alert", 20, bar_horizontal={
        "x": top("Rule", "rule.name", 10, "y"), "y": count("Alerts")}),
    table("Sensor health (empty if nothing has failed)", of("health"), hide=["incident"], sort="time",
          incident=top("Incident", "netverdict.incident", 50, "time"), subject=top("Input", SUBJECT, 1, "time"),
          outcome=latest("Stands at", OUTCOME), time=last_time("Since"), **WORDS),
    verdicts(""),
)

SCAN = dashboard(
    "scan", "Scan failures", "Why did terminals answer badly, and which should be scanned again?",
    {"Terminal": SUBJECT, "Cell": CELL, "Cause": OUTCOME},
    outcomes_over_time("Causes over time", of("scan"), 24),
    chart("Causes by cell", of("scan"), 24, bar_horizontal_stacked={
        "x": top("Cell", CELL, 15, "y"), "split": top("Cause", OUTCOME, 6, "y"), "y": distinct("Terminals", SUBJECT)}),
    chart("Terminals with a fault, by cell", of("scan") + " and event.kind:alert", 24, bar_stacked={
        "x": over_time(), "split": top("Cell", CELL, 10, "y"), "y": distinct("Terminals", SUBJECT)}),
    chart("Slowest round trips against their baselines, in ms", of("scan") + " and netverdict.values.rtt_ms:*", 24, bar={
        "x": top("Terminal", SUBJECT, 20, "rtt"), "rtt": highest("Round trip", "netverdict.values.rtt_ms"),
        "usual": highest("Baseline", "netverdict.values.usual_rtt_ms")}),
    table("Hosts to rescan", of("scan") + " and netverdict.rescan:*", sort="time",
          cell=top("Cell", CELL, 20, "time"), subject=top("Terminal", SUBJECT, 100, "time"),
          outcome=latest("Cause", OUTCOME), rescan=latest("When", "netverdict.rescan"),
          time=last_time("Last failed"), advice=WORDS["advice"]),
    verdicts(of("scan")),
)

NAT = dashboard(
    "nat", "NAT devices", "Which networks hide other hosts behind a NAT device?",
    {"Host": SUBJECT, "Network": NETWORK},
    chart("NAT devices by network", of("nat", "nat"), 24, bar_horizontal={
        "x": top("Network", NETWORK, 20, "y"), "y": distinct("Devices", SUBJECT)}),
    chart("NAT devices found over time", of("nat", "nat"), 24, bar_stacked={
        "x": over_time(), "split": top("Network", NETWORK, 10, "y"), "y": distinct("Devices", SUBJECT)}),
    table("Devices", of("nat", "nat"), sort="probability",
          network=top("Network", NETWORK, 20, "probability"), subject=top("Host", SUBJECT, 100, "probability"),
          probability=highest("Probability", "netverdict.values.probability"), scans=count("Scans"),
          time=last_time("Last seen")),
    verdicts(of("nat")),
)

ALL_TRAFFIC = "netverdict.series:ddos"
DDOS = dashboard(
    "ddos", "Floods", "Who is being flooded, how far above the usual, and is it over?",
    {"Host or network": SUBJECT},
    chart("Traffic a second against its baseline; bars mark attacks", "netverdict.series:(ddos or ddos_flood)",
          data_view=SERIES, colour="#BD271E",
          bar={"x": over_time(), "y": only("netverdict.series:ddos_flood", highest("Attack", "netverdict.values.rate"))},
          line={"x": over_time(), "split": top("Host", SUBJECT, 5, "rate"),
                "rate": only(ALL_TRAFFIC, highest("Traffic", "netverdict.values.rate")),
                "baseline": only(ALL_TRAFFIC, highest("Baseline", "netverdict.values.baseline"))}),
    table("Attacks", of("ddos", "attack", "ended"), hide=["incident"], sort="time",
          incident=top("Incident", "netverdict.incident", 100, "time"), subject=top("Subject", SUBJECT, 1, "time"),
          outcome=latest("Stands at", OUTCOME), time=last_time("Since"),
          rate=highest("Rate when raised", "netverdict.values.rate"),
          peak=highest("Peak, once ended", "netverdict.values.peak_rate"), message=WORDS["message"]),
    verdicts(of("ddos")),
)

STATES = ("good", "probed", "attacked", "compromised")
SITUATION = dashboard(
    "situation", "Host situation", "How far have attacks come, and what is likely next?",
    {"Host": SUBJECT},
    subjects("Hosts probed", of("situation", "probed")),
    subjects("Hosts attacked", of("situation", "attacked")),
    subjects("Escalation expected", of("situation", "escalation_expected")),
    subjects("Hosts compromised", of("situation", "compromised")),
    chart("The network's situation and its forecast", f"netverdict.series:situation and {SUBJECT}:network", 24, SERIES,
          line={"x": over_time(), "value": highest("Situation", "netverdict.values.value"),
                "next": highest("Forecast for 1 minute later", "netverdict.values.forecast"),
                "later": highest("Forecast for 3 minutes later", "netverdict.values.forecast_3")}),
    chart("The worst hosts' situation and forecast", f"netverdict.series:situation and not {SUBJECT}:network", 24, SERIES,
          line={"x": over_time(), "split": top("Host", SUBJECT, 5, "value"),
                "value": highest("Situation", "netverdict.values.value"),
                "next": highest("Forecast for 1 minute later", "netverdict.values.forecast")}),
    table("Host states", of("situation", *STATES), sort="severity",
          subject=top("Host", SUBJECT, 200, "severity"), severity=highest("Worst severity", "event.severity"),
          outcome=latest("Last state reported", OUTCOME), time=last_time("Since"), **WORDS),
    verdicts(of("situation")),
)

FAULTS = of("spot", "access", "core", "server", "undetermined")
SPOT = dashboard(
    "spot", "Problem spots", "Is a slow connection's fault in the access link, the core or the server?",
    {"Client": SUBJECT, "Server": SERVER, "Spot": OUTCOME},
    chart("Spots by client", FAULTS, 24, bar_horizontal_stacked={
        "x": top("Client", SUBJECT, 15, "y"), "split": top("Spot", OUTCOME, 4, "y"), "y": count("Verdicts")}),
    chart("Spots by server", FAULTS, 24, bar_horizontal_stacked={
        "x": top("Server", SERVER, 15, "y"), "split": top("Spot", OUTCOME, 4, "y"), "y": count("Verdicts")}),
    outcomes_over_time("Spots over time", FAULTS, 48),
    table("Paths", of("spot"), sort="time",
          client=top("Client", SUBJECT, 100, "time"), server=top("Server", SERVER, 20, "time"),
          outcome=latest("Last spot", OUTCOME), time=last_time("Since"), **WORDS),
    verdicts(of("spot")),
)

ACTS = of("traffic") + " and event.kind:alert"
TRAFFIC = dashboard(
    "traffic", "Traffic", "Which hosts scan, guess passwords, spam, beacon, upload or call listed addresses?",
    {"Host": SUBJECT, "Behaviour": OUTCOME},
    outcomes_over_time("Behaviour over time", ACTS, 24),
    chart("Behaviour by host", ACTS, 24, bar_horizontal_stacked={
        "x": top("Host", SUBJECT, 15, "y"), "split": top("Behaviour", OUTCOME, 8, "y"), "y": count("Verdicts")}),
    table("Hosts, worst first", ACTS, sort="severity",
          subject=top("Host", SUBJECT, 100, "severity"), outcome=top("Behaviour", OUTCOME, 8, "severity"),
          severity=highest("Worst severity", "event.severity"), time=last_time("Last"), **WORDS),
    verdicts(of("traffic")),
)

if __name__ == "__main__":
    views = [data_view(VERDICTS, "netverdict verdicts"), data_view(SERIES, "netverdict chart points"),
             data_view(INCIDENTS, "netverdict incidents")]
    for saved in [*views, OVERVIEW, SCAN, NAT, DDOS, SITUATION, SPOT, TRAFFIC]:
        print(json.dumps(saved))
