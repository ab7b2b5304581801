# A trial stack with no logins, published on loopback only:
#   docker compose -f deploy/docker/compose.yaml up --build
# It reads every file in $SENSOR_FOLDER (default: the samples). Kibana is at http://127.0.0.1:5601.
name: netverdict
services:
  elasticsearch:
    image: elasticsearch:8.19.4
    environment:
      discovery.type: single-node
      xpack.security.enabled: "false"
      ES_JAVA_OPTS: -Xms1g -Xmx1g
    ports: ["127.0.0.1:9200:9200"]
    volumes: ["elasticsearch:/usr/share/elasticsearch/data"]
    healthcheck:
      test: [CMD, curl, -fs, "http://127.0.0.1:9200/_cluster/health?wait_for_status=yellow"]
      interval: 10s
      retries: 30

  kibana:
    image: kibana:8.19.4
    environment:
      ELASTICSEARCH_HOSTS: http://elasticsearch:9200
    ports: ["127.0.0.1:5601:5601"]
    depends_on:
      elasticsearch: {condition: service_healthy}
    healthcheck:
      test: [CMD, curl, -fs, "http://127.0.0.1:5601/api/status"]
      interval: 10s
      retries: 30

  netverdict:
    build: &build {context: ../.., dockerfile: deploy/docker/Dockerfile}
    read_only: true
    tmpfs: ["/tmp:exec"]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ports: ["127.0.0.1:2055:2055/udp"]
    volumes:
      - ./netverdict.yaml:/etc/netverdict/netverdict.yaml:ro
      - ${SENSOR_FOLDER:-../../sample-events}:/sensors:ro
      - state:/var/lib/netverdict
    restart: unless-stopped

  dashboards:
    build: *build
    command: [setup, kibana, --kibana, "http://kibana:5601"]
    depends_on:
      kibana: {condition: service_healthy}

volumes:
  elasticsearch:
  state:
