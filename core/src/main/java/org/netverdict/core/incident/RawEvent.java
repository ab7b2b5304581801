package org.netverdict.core.incident;

import java.time.Instant;
import java.util.Map;

/**
 * One of the records behind an incident.
 *
 * @param sensor the name of the input that gave it
 * @param place its file and line, or its index and document id; empty if it has neither
 * @param fields as {@code parse} prints them, under dotted ECS names
 */
public record RawEvent(
    Instant time, String kind, String sensor, String place, Map<String, Object> fields) {}
