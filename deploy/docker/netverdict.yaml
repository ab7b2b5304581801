# The configuration of compose.yaml. Listeners bind to the container's own interfaces.
state: /var/lib/netverdict/state
inputs:
  sensors: {directory: /sensors}
  flows: {udp: 0.0.0.0:2055}
outputs:
  elastic: {elasticsearch: "http://elasticsearch:9200"}
