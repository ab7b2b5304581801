package org.netverdict.core;

import java.time.Instant;
import java.util.Map;

/**
 * One point of a chart, such as a host's traffic and baseline. The series is named for its
 * analysis.
 */
public record SeriesPoint(
    String series, Subject subject, Instant time, Map<String, Double> values) {}
