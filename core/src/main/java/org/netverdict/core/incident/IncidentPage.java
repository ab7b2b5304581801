package org.netverdict.core.incident;

import java.util.List;

/**
 * Part of a list of incidents.
 *
 * @param total how many match, on all pages
 */
public record IncidentPage(List<Incident> incidents, int total) {}
