package org.netverdict.ml.health;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.netverdict.core.Subject;
import org.netverdict.core.analysis.Analysis;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.InputReport;
import org.netverdict.core.event.TroubleReport;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.facts.ServiceTrouble;
import org.netverdict.core.state.Agenda;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/** Measures silence, clocks, losses and the service's own failures, from its reports. */
final class HealthAnalysis implements Analysis {
  private static final int CAPACITY = 10_000;

  record Culprit(TroubleReport.Kind kind, String name) {}

  static final class Trouble {
    RecentCount count = new RecentCount();
    long since;
    String reason = "";
  }

  private final Store<String, InputHistory> inputs;
  private final Store<Culprit, Trouble> troubles;
  private final Agenda<String> reported;

  HealthAnalysis(State state) {
    inputs =
        state.store(
            new StoreSpec<>("inputs", 1, String.class, InputHistory.class),
            CAPACITY,
            (name, history) -> true);
    troubles =
        state.store(
            new StoreSpec<>("troubles", 2, Culprit.class, Trouble.class),
            CAPACITY,
            (culprit, trouble) -> false);
    reported = new Agenda<>(state, "reported", String.class, CAPACITY);
  }

  @Override
  public void observe(Event event, Step step) {
    if (event instanceof InputReport report) {
      inputs.edit(report.input(), name -> new InputHistory()).add(report);
      reported.schedule(report.input(), step.second());
    } else if (event instanceof TroubleReport report) {
      Trouble trouble =
          troubles.edit(new Culprit(report.trouble(), report.culprit()), key -> new Trouble());
      long second = report.time().getEpochSecond();
      if (report.count() == 0) {
        trouble.count = new RecentCount();
      } else {
        trouble.since = trouble.since == 0 ? second : trouble.since;
        trouble.count.add(second, report.count());
        trouble.reason = report.reason();
      }
    }
  }

  @Override
  public void measure(Step step, Consumer<Fact> facts) {
    for (String name : reported.takeDue(step.second())) {
      inputs.edit(name, _ -> new InputHistory()).measure(named(name), step.time(), facts);
    }
    if (troubles.size() == 0) {
      return;
    }
    List<Culprit> culprits = new ArrayList<>();
    troubles.forEach((culprit, trouble) -> culprits.add(culprit));
    culprits.sort(Comparator.comparing(Culprit::kind).thenComparing(Culprit::name));
    for (Culprit culprit : culprits) {
      Trouble trouble = troubles.edit(culprit, _ -> new Trouble());
      long count = trouble.count.add(step.second(), 0);
      facts.accept(
          new ServiceTrouble(
              named(culprit.name()),
              step.time(),
              culprit.kind().name().toLowerCase(Locale.ROOT),
              count,
              trouble.since == 0 ? 0 : step.second() - trouble.since,
              trouble.reason));
      if (count == 0) {
        troubles.remove(culprit);
      }
    }
  }

  private static Subject named(String name) {
    return new Subject(null, null, name);
  }
}
