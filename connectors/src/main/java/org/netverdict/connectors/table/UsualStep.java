package org.netverdict.connectors.table;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.netverdict.connectors.text.Remembered;
import org.netverdict.core.Words;
import org.netverdict.core.format.Source;

/** Works out a count table's interval: the commonest time between two rows of one host. */
final class UsualStep {
  private static final int ENOUGH_STEPS = 5000;
  private static final int MOST_HOSTS = 100_000;
  private static final Duration WITH_NO_STEP = Duration.ofSeconds(10);

  static final class Learnt {
    long millis;
    int count;
  }

  private final Source source;
  private final Learnt learnt;
  private final Map<String, Instant> latest = new HashMap<>();
  private final Map<Long, Integer> steps = new HashMap<>();
  private @Nullable Duration length;
  private int seen;

  UsualStep(Source source) {
    this.source = source;
    this.learnt = Remembered.of(source, "interval", Learnt.class, Learnt::new);
    this.length = source.options().interval();
  }

  /** Takes the next row, and tells whether more would help. */
  boolean learn(String host, Instant time) {
    if (source.options().interval() != null || seen >= ENOUGH_STEPS) {
      return false;
    }
    Instant before =
        latest.size() < MOST_HOSTS ? latest.put(host, time) : latest.replace(host, time);
    long exact = before == null ? 0 : Duration.between(before, time).toMillis();
    if (exact > 0) {
      // A poller's clock wanders by a fraction of its step.
      long millis =
          exact < 2000 && Math.abs(exact - 1000) > 100 ? exact : Math.round(exact / 1000.0) * 1000;
      int count = steps.merge(millis, 1, Integer::sum);
      seen++;
      if (count > learnt.count || (count == learnt.count && millis < learnt.millis)) {
        length = millis == learnt.millis ? length : null;
        learnt.millis = millis;
        learnt.count = count;
      }
    }
    return true;
  }

  Duration length() {
    if (length == null) {
      length = learnt.count > 0 ? Duration.ofMillis(learnt.millis) : WITH_NO_STEP;
      source
          .reading()
          .assume(
              "each row covers "
                  + Words.number(length.toMillis() / 1000.0)
                  + " s, "
                  + (learnt.count > 0 ? "the table's usual step" : "as no host has two rows")
                  + " (set --interval)");
    }
    return length;
  }
}
