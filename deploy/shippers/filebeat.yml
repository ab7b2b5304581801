# Ships a sensor's log through Kafka. In netverdict.yaml:
#   inputs: {ids: {kafka: "kafka.example.org:9092", topic: ids-alerts}}
# Filebeat has one output. If yours is Elasticsearch, leave it, and let netverdict poll the index:
#   inputs: {ids: {elasticsearch: "https://es.example.org:9200", index: "logs-snort*", api_key: "${ES_API_KEY}"}}
filebeat.inputs:
  - type: filestream
    id: snort
    # With several threads, Snort 3 writes 0_alert_fast.txt, 1_alert_fast.txt and so on.
    paths: ["/var/log/snort/*alert_fast.txt*"]
    prospector.scanner:
      exclude_files: ['\.gz$']
      # A new file is not read until it is this long. The default, 1,024, holds several alerts back.
      # Changing it on an input that has run makes Filebeat send its files again.
      fingerprint.length: 64
      check_interval: 1s

output.kafka:
  hosts: ["kafka.example.org:9092"]
  topic: ids-alerts
  required_acks: -1
