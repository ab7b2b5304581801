package org.netverdict.core;

import java.util.Set;

/** What a site says about one of its hosts. */
public record Asset(
    Address address, String name, Set<Integer> missionPorts, Severity criticality) {}
