nat:
  min_probability: {value: 0.5, min: 0, max: 1, about: "From this probability on, a host is called a NAT device."}
  min_partial_probability: {value: 0.8, min: 0, max: 1, about: "The same for a scan that lacks some of the 200 ports, whose models raise more false alarms."}
  min_answers: {value: 1, min: 1, max: 200, about: "A host that answers fewer probes is undetermined."}
  min_coverage: {value: 0.9, min: 0.1, max: 1, about: "The share of a model's ports that must have been scanned for it to be used."}
  min_model_f1: {value: 0.85, min: 0, max: 1, about: "A model for a partial scan whose held-out F1 is lower gives undetermined."}
