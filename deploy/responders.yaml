# Responders to copy into netverdict.yaml. Each value in {{braces}} is escaped for its place.
responders:
  # Jira Cloud, REST API v3. The label lets netverdict find a ticket that it opened just before a kill.
  jira:
    http: "${JIRA_URL}/rest/api/3/issue"
    username: "${JIRA_EMAIL}"
    password: "${JIRA_API_TOKEN}"
    body: |
      {"fields": {"project": {"key": "SEC"}, "issuetype": {"name": "Task"},
                  "summary": "{{title}}", "labels": ["netverdict-{{action}}"],
                  "description": {"type": "doc", "version": 1, "content": [
                    {"type": "paragraph", "content": [{"type": "text", "text": "{{text}} (case {{case}})"}]}]}}}
    reference: /key
    find:
      url: "${JIRA_URL}/rest/api/3/search/jql?fields=key&jql=labels%3D%22netverdict-{{action}}%22"
      reference: /issues/0/key
    update:
      url: "${JIRA_URL}/rest/api/3/issue/{{reference}}/comment"
      body: |
        {"body": {"type": "doc", "version": 1, "content": [
          {"type": "paragraph", "content": [{"type": "text", "text": "Now {{severity}}: {{text}}"}]}]}}

  # A Teams workflow with the trigger "When a Teams webhook request is received".
  # A TextRun, unlike a TextBlock, does not read its text as Markdown.
  teams:
    http: "${TEAMS_WEBHOOK_URL}"
    body: |
      {"type": "message", "attachments": [{"contentType": "application/vnd.microsoft.card.adaptive", "content": {
        "type": "AdaptiveCard", "version": "1.2", "body": [
          {"type": "RichTextBlock", "inlines": [{"type": "TextRun", "weight": "bolder", "text": "{{title}}"}]},
          {"type": "RichTextBlock", "inlines": [{"type": "TextRun", "text": "{{text}}"}]}]}}]}

  # PagerDuty, Events API v2. The dedup_key makes repeats one alert, and resolves it when the case is over.
  pagerduty:
    http: https://events.pagerduty.com/v2/enqueue
    severities: {low: info, medium: warning, high: error}
    body: |
      {"routing_key": "${PAGERDUTY_ROUTING_KEY}", "event_action": "trigger", "dedup_key": "netverdict-{{action}}",
       "payload": {"summary": "{{title}}", "source": "{{subject}}", "severity": "{{severity}}",
                   "custom_details": {"text": "{{text}}", "case": "{{case}}"}}}
    end:
      body: |
        {"routing_key": "${PAGERDUTY_ROUTING_KEY}", "event_action": "resolve", "dedup_key": "netverdict-{{action}}"}
