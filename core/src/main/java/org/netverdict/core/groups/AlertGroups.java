package org.netverdict.core.groups;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Site;
import org.netverdict.core.analysis.Analysis;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.facts.SilentSignature;
import org.netverdict.core.rule.Phase;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.core.state.State;

/** Counts alerts by port, signature and source, for any rule to use. It has no pack of its own. */
final class AlertGroups implements Analysis {
  private static final long KEPT_SECONDS = Step.HORIZON_SECONDS + SpanCounts.HOUR_SECONDS;

  /** The version of the rules for which silences were last watched. */
  static final class Chosen {
    String rules = "";
  }

  private final Site site;
  private final Groups[] groups;
  private final Silences silences;
  private final RecentAlerts recent;
  private final Chosen chosen;
  private final LongConsumer leaving = this::leaving;
  private @Nullable RuleSet rules;
  private boolean anyUsed;
  private long now;

  AlertGroups(Site site, State state) {
    this.site = site;
    recent = new RecentAlerts(state);
    groups =
        Stream.of(Grouping.values())
            .map(grouping ->
                new Groups(grouping, recent, site, state.scope(grouping.type.getSimpleName())))
            .toArray(Groups[]::new);
    silences = new Silences(site, state);
    chosen = state.single("chosen", 1, Chosen.class, Chosen::new);
  }

  @Override
  public void observe(Event event, Step step) {
    if (event instanceof IdsAlert alert) {
      follow(step.rules());
      now = step.second();
      long second = alert.time().getEpochSecond();
      boolean stale = second <= now - SpanCounts.HOUR_SECONDS;
      long number =
          recent.add(alert, stale, anyUsed ? now - KEPT_SECONDS : Long.MAX_VALUE, leaving);
      long from = silences.observe(alert, now);
      for (Groups each : groups) {
        from = each.observe(alert, number, now) ? Math.min(from, second) : from;
      }
      if (from <= second && second < now) {
        List<Address> hosts =
            Stream.of(alert.source(), alert.destination()).filter(Objects::nonNull).toList();
        step.judgeAgain(second, hosts);
        if (from < second) {
          step.judgeAgain(from, hosts);
        }
      }
    }
  }

  @Override
  public Optional<Rewound> rewind(long second, Step step) {
    follow(step.rules());
    return anyUsed
        ? Optional.of(
            new Rewound(
                new AlertGroups(site, State.inMemory()),
                recent.since(second - SpanCounts.HOUR_SECONDS)))
        : Optional.empty();
  }

  @Override
  public void measure(Step step, Consumer<Fact> facts) {
    follow(step.rules());
    for (Groups each : groups) {
      each.measure(step, facts);
    }
    silences.measure(step, facts);
  }

  @Override
  public List<Fact> recall(Address host, Class<?> factType, Step step) {
    for (Groups each : groups) {
      if (each.grouping.type == factType) {
        return each.recall(host, step);
      }
    }
    return List.of();
  }

  @Override
  public long nextDue() {
    long due = silences.nextDue();
    for (Groups each : groups) {
      due = Math.min(due, each.nextDue());
    }
    return due;
  }

  private void leaving(long first) {
    for (Groups each : groups) {
      each.windows.leaving(first, now);
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private void follow(RuleSet current) {
    if (current == rules) {
      return;
    }
    rules = current;
    anyUsed = current.uses(Phase.CORRELATE, SilentSignature.class);
    for (Groups each : groups) {
      each.windows.follow(current);
      anyUsed |= current.uses(Phase.CORRELATE, each.grouping.type);
    }
    silences.select(current);
    if (!chosen.rules.equals(current.version())
        && current.uses(Phase.CORRELATE, SilentSignature.class)) {
      LongStream.range(recent.first(), recent.end())
          .mapToObj(recent::get)
          .filter(Objects::nonNull)
          .forEach(alert -> silences.observe(alert, alert.time().getEpochSecond()));
    }
    chosen.rules = current.version();
  }
}
