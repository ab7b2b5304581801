package org.netverdict.ml.health;

import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import org.netverdict.core.Subject;
import org.netverdict.core.event.InputReport;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.facts.InputClock;
import org.netverdict.core.facts.InputLoss;
import org.netverdict.core.facts.InputSilence;

/** What is remembered of one input, and the findings that follow from it. */
final class InputHistory {
  private static final long LONGEST_REPORT_GAP = 60;
  private static final long GAP_MEMORY = Duration.ofDays(7).toSeconds();
  private static final long LEAD_MEMORY = 300;
  private static final long STEADY_WITHIN = 5;

  private final RecentCount events = new RecentCount();
  private final RecentCount rejected = new RecentCount();
  private final RecentCount dropped = new RecentCount();
  private String eventKind = "";
  private boolean heard;
  private long lastReport;
  private long silent;
  private long limit;
  private long usualGap;
  private long usualGapAt;
  private long ahead;
  private long aheadAt;
  private long behind;
  private long steadyLead;
  private long steadySince;
  private long steady;
  private boolean clockRead;

  void add(InputReport report) {
    long second = report.time().getEpochSecond();
    long passed = second - lastReport;
    // Time in which the service was down says nothing about the sensor.
    silent += passed > 0 && passed <= LONGEST_REPORT_GAP ? passed : 0;
    // Two backlogs, one on each side of a restart, can be equally old by chance.
    steadySince = passed > STEADY_WITHIN ? 0 : steadySince;
    lastReport = second;
    limit = report.silenceLimitSeconds();
    eventKind = report.eventKind().isEmpty() ? eventKind : report.eventKind();
    events.add(second, report.events());
    rejected.add(second, report.rejected());
    dropped.add(second, report.dropped());
    if (report.events() > 0) {
      if (heard && (silent >= usualGap || second - usualGapAt > GAP_MEMORY)) {
        usualGap = silent;
        usualGapAt = second;
      }
      heard = true;
      silent = 0;
    }
    clockRead = !Double.isNaN(report.leadSeconds());
    if (clockRead) {
      readClock(second, (long) report.leadSeconds());
    }
  }

  void measure(Subject input, Instant time, Consumer<Fact> facts) {
    facts.accept(new InputSilence(input, time, eventKind, silent, usualGap, limit));
    if (clockRead) {
      facts.accept(new InputClock(input, time, ahead, behind, steady));
    }
    long second = time.getEpochSecond();
    long good = events.add(second, 0);
    facts.accept(new InputLoss(input, time, "rejected", rejected.add(second, 0), good));
    facts.accept(new InputLoss(input, time, "dropped", dropped.add(second, 0), good));
  }

  private void readClock(long second, long lead) {
    if (lead >= ahead || second - aheadAt > LEAD_MEMORY) {
      ahead = Math.max(0, lead);
      aheadAt = second;
    }
    behind = Math.max(0, -lead);
    if (steadySince == 0 || Math.abs(lead - steadyLead) > STEADY_WITHIN) {
      steadyLead = lead;
      steadySince = second;
    }
    steady = second - steadySince;
  }
}
