package org.netverdict.ml.ddos;

import java.util.ArrayList;
import java.util.Collections;

/**
 * The spans of time in which an input has reported without a long break. It keeps several, so that
 * late or wrongly stamped records do not disturb the present one.
 */
final class Coverage {
  static final class Span {
    long since;
    long last;
  }

  private static final int MOST_SPANS = 8;

  /** The one most recently used comes first. */
  private final ArrayList<Span> spans = new ArrayList<>();

  /** Notes a report, and returns its span. */
  Span add(long second, long longestBreak) {
    Span span = null;
    for (int i = 0; i < spans.size() && span == null; i++) {
      Span known = spans.get(i);
      if (second >= known.since - longestBreak && second <= known.last + longestBreak) {
        span = known;
        Collections.swap(spans, 0, i);
      }
    }
    if (span == null) {
      span = new Span();
      span.since = second;
      span.last = second;
      spans.addFirst(span);
      spans.subList(Math.min(MOST_SPANS, spans.size()), spans.size()).clear();
    }
    span.since = Math.min(span.since, second);
    span.last = Math.max(span.last, second);
    return span;
  }
}
