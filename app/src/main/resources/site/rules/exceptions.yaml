# Verdicts that you do not want, each with a reason. "until" is compared with event time. For example:
#
# - {analysis: ddos, subject: 10.0.0.9, until: 2030-03-01, reason: nightly backup}
