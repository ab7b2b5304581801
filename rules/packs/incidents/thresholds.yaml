# When a site's rule or a correlation rule that matches again starts a new incident.
incidents:
  lapsed_seconds:
    value: 300
    min: 0
    max: 2592000
    about: A rule that was seen to stop matching a subject starts a new incident after this long.
  silent_seconds:
    value: 3600
    min: 0
    max: 2592000
    about: A rule that has had nothing to judge about a subject starts a new incident after this long.
