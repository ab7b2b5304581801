package org.netverdict.core;

/** Names the model behind a finding. The version is a hash of its content. */
public record ModelId(String name, String version) {}
