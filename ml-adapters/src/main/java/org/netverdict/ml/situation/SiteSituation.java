package org.netverdict.ml.situation;

import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.netverdict.core.SeriesPoint;
import org.netverdict.core.Site;
import org.netverdict.core.Subject;
import org.netverdict.core.analysis.Analysis;
import org.netverdict.core.analysis.Note;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.event.Event;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.state.State;

/**
 * The situation analysis across all cells: sweeps, outbreaks and, in a cluster, the network's
 * value.
 */
final class SiteSituation implements Analysis {
  /**
   * One partition's part of the network's point for a minute.
   *
   * @param resting its part in later minutes for which it sends none
   */
  record Part(Instant time, int partition, SeriesPoint point, Map<String, Double> resting)
      implements Note {
    @Override
    public Subject subject() {
      return point.subject();
    }
  }

  /** The last part from each partition. */
  static final class Parts {
    TreeMap<Integer, Part> latest = new TreeMap<>();
    long due = Long.MAX_VALUE;
  }

  private final Sweeps sweeps;
  private final Outbreaks outbreaks;
  private final Parts parts;

  SiteSituation(Site site, State state) {
    sweeps = new Sweeps(site, state);
    outbreaks = new Outbreaks(state);
    parts = state.single("parts", 1, Parts.class, Parts::new);
  }

  @Override
  public void observe(Event event, Step step) {
    if (event instanceof HostileContact reach) {
      sweeps.add(reach, step.rules().thresholds().of(Sweeps.FEWEST_HOSTS));
    } else if (event instanceof Outbreaks.Infection infection) {
      outbreaks.add(infection);
    } else if (event instanceof Part part) {
      parts.latest.put(part.partition(), part);
      parts.due = step.second() + 1;
    }
  }

  @Override
  public void measure(Step step, Consumer<Fact> facts) {
    sweeps.measure(facts);
    outbreaks.measure(facts);
    if (parts.due <= step.second()) {
      parts.due = Long.MAX_VALUE;
      step.chart(sum());
    }
  }

  @Override
  public long nextDue() {
    return parts.due;
  }

  private SeriesPoint sum() {
    SeriesPoint newest =
        parts.latest.values().stream()
            .map(Part::point)
            .max(Comparator.comparing(SeriesPoint::time))
            .orElseThrow();
    Map<String, Double> sums = new LinkedHashMap<>();
    for (Part part : parts.latest.values()) {
      boolean current = part.point().time().equals(newest.time());
      (current ? part.point().values() : part.resting())
          .forEach((name, value) ->
              sums.merge(name, value, (sum, more) -> SituationChart.rounded(sum + more)));
    }
    return new SeriesPoint(newest.series(), newest.subject(), newest.time(), sums);
  }
}
