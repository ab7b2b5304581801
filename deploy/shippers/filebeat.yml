# Ships a sensor's log through Kafka. In netverdict.yaml:
#   inputs: {ids: {kafka: "kafka.example.org:9092", topic: ids-alerts}}
# Filebeat has one output. If yours is Elasticsearch, leave it, and let netverdict poll the index:
#   inputs: {ids: {elasticsearch: "https://es.example.org:9200", index: "logs-snort*", api_key: "${ES_API_KEY}"}}
filebeat.inputs:
  - type: filestream
    id: snort
    paths: [/var/log/snort/alert_fast.txt*]

output.kafka:
  hosts: ["kafka.example.org:9092"]
  topic: ids-alerts
  required_acks: -1
