package org.netverdict.ml.model;

/**
 * What training data is, who made it, and whether it is simulated, as the model's card will say.
 */
public record Provenance(String data, String credit, boolean simulated) {}
