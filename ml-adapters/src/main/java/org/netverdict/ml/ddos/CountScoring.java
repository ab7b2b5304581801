package org.netverdict.ml.ddos;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Site;
import org.netverdict.core.Subject;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.event.CountSample;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/** Takes the rows of count tables to the model, and learns those that are no attack. */
final class CountScoring {
  /** The rows that wait for the next step, and when rows have come without a long break. */
  static final class WaitingRows {
    ArrayList<CountSample> rows = new ArrayList<>();
    final Coverage coverage = new Coverage();
  }

  private static final int MOST_PROFILES = 1_200_000;
  private static final int MOST_WAITING = 20_000;
  private static final int BREAK_SECONDS = 3600;

  /** A host that was missing from this many intervals of a table had no traffic in them. */
  private static final int SILENT_INTERVALS = 3;

  private static final int CHARTED_HOSTS = 5;

  private final FloodScorer scorer;
  private final Attacks attacks;

  private final FloodCharts charts;
  private final WaitingRows waiting;
  private final Store<Subject, TrafficProfile> profiles;
  private boolean deferred;

  CountScoring(Site site, State state, FloodScorer scorer, Attacks attacks, FloodCharts charts) {
    this.scorer = scorer;
    this.attacks = attacks;

    this.charts = charts;
    waiting = state.single("rows", 2, WaitingRows.class, WaitingRows::new);
    profiles =
        state.store(
            new StoreSpec<>("count-profiles", 2, Subject.class, TrafficProfile.class),
            MOST_PROFILES,
            (subject, profile) -> profile.hasHistory() && site.isHome(subject));
  }

  void add(CountSample row) {
    waiting.rows.add(row);
  }

  boolean isBacklogged() {
    return deferred || isFull();
  }

  boolean isFull() {
    return waiting.rows.size() >= MOST_WAITING;
  }

  /** Takes each host as far as its next question. A host that already has one waits a round. */
  void ask(FloodThresholds thresholds, Step step, List<Question> questions) {
    deferred = false;
    if (waiting.rows.isEmpty()) {
      return;
    }
    List<CountSample> rows = waiting.rows;
    waiting.rows = new ArrayList<>();
    List<CountFeatures> chartable = new ArrayList<>();
    Set<Subject> asked = new HashSet<>();
    questions.forEach(question -> asked.add(question.fact().subject()));
    for (CountSample row : rows) {
      int before = questions.size();
      if (asked.contains(row.host()) || asksAboutLull(row, thresholds, step, questions)) {
        asked.add(row.host());
        waiting.rows.add(row);
        continue;
      }
      CountFeatures judged = judge(row, thresholds, step, questions);
      if (questions.size() > before) {
        asked.add(row.host());
      }
      if (Math.floorMod(row.time().getEpochSecond(), 60) < CountColumn.seconds(row)
          && judged.total.rate(row) >= judged.floor(judged.total) * thresholds.ongoingShare) {
        chartable.add(judged);
      }
    }
    deferred = !waiting.rows.isEmpty();
    chartable.sort(Comparator.comparingDouble(judged -> -judged.total.rate(judged.row)));
    chartable.stream().limit(CHARTED_HOSTS).forEach(judged -> chart(judged, step));
  }

  /** A late row may show that an attack had ended, which no passing of time has. */
  private boolean asksAboutLull(
      CountSample row, FloodThresholds thresholds, Step step, List<Question> questions) {
    long second = row.time().getEpochSecond();
    Question lull =
        second < step.second()
            ? attacks.lullBefore(
                Attacks.Party.victim(row.host()), second, row.time(), thresholds, step)
            : null;
    return lull != null && questions.add(lull);
  }

  private CountFeatures judge(
      CountSample row, FloodThresholds thresholds, Step step, List<Question> questions) {
    long start = row.time().getEpochSecond();
    double seconds = CountColumn.seconds(row);
    long since = waiting.coverage.add(start, (long) Math.max(BREAK_SECONDS, 2 * seconds)).since;
    TrafficProfile profile = profiles.edit(row.host(), _ -> new TrafficProfile());
    CountFeatures features =
        new CountFeatures(row, profile, start - since >= SILENT_INTERVALS * seconds, thresholds);
    long index = Math.round(start / seconds);
    profile.recent.put(index, features.total.rate(row), 0);
    if (Math.abs((double) start - profile.learntUntil) > seconds
        && start != profile.learntUntil - (long) Math.ceil(seconds)) {
      profile.raisedSeconds = 0;
    }
    profile.learntUntil = start + (long) Math.ceil(seconds);
    CountColumn strongest = null;
    FloodScorer.Score best = null;
    boolean underAttack =
        attacks.open(Attacks.Party.victim(row.host()), start, thresholds, step, row.time()) != null;
    for (CountColumn column : CountColumn.ALL) {
      if (features.isScored(column)
          && thresholds.couldMatter(
              column.rate(row), features.expected(column), features.floor(column), underAttack)) {
        FloodScorer.Score score = scorer.counts(features, column, profile.recent.upTo(index));
        if (best == null
            || (score.probability() > best.probability()
                && best.probability() < thresholds.of(row.host(), "ddos.probability"))) {
          best = score;
          strongest = column;
        }
      }
    }
    if (strongest == null || best == null) {
      profile.raisedSeconds = 0;
      features.learn(thresholds);
      return features;
    }
    profile.raisedSeconds += (long) Math.ceil(seconds);
    Surge surge = surge(features, strongest, best, profile.recent.upTo(index));
    if (!attacks.wasOver(row.host(), start, surge.course().end())) {
      questions.add(new Question.OfRow(attacks.finding(surge, thresholds, step), surge, features));
    }
    return features;
  }

  /** Acts on the rules' answer: the attack that the row is part of, or none. */
  void learn(CountFeatures features, @Nullable Attack open, FloodThresholds thresholds) {
    CountSample row = features.row;
    if (open == null) {
      features.learn(thresholds);
    } else if (open.end - open.start >= thresholds.of(row.host(), "ddos.lasting_rise_s")) {
      // Counts cannot tell a flood of many hours from a working day or a new service.
      for (CountColumn column : CountColumn.ALL) {
        if (column.isIn(row)) {
          features
              .baseline(column)
              .expectDaily(new Baseline.LastingRise(open.start, open.end, column.rate(row)));
        }
      }
    }
  }

  private static Surge surge(
      CountFeatures features, CountColumn column, FloodScorer.Score score, double[] recent) {
    CountSample row = features.row;
    double seconds = CountColumn.seconds(row);
    double rate = column.rate(row);
    long start = row.time().getEpochSecond();
    FloodKind kind = features.kind(column);
    return new Surge(
        row.host(),
        kind,
        column.unit(row).name().toLowerCase(Locale.ROOT),
        score,
        new Surge.Size(
            rate,
            features.expected(column),
            features.floor(column),
            rate * seconds,
            rate * seconds,
            row.sources(),
            row.bytes() / row.packets()),
        new Surge.Course(
            row.time(),
            start,
            start + (long) Math.ceil(seconds),
            (long) (1.5 * seconds),
            Arrays.stream(recent).boxed().toList(),
            seconds),
        new Surge.Origin(false, 0, List.of(), Map.of("filter", filter(row.host(), kind))));
  }

  private static String filter(Subject host, @Nullable FloodKind kind) {
    List<String> terms = new ArrayList<>();
    Address location = host.location();
    if (location != null) {
      terms.add(FloodFilter.destination(host));
    }
    if (kind != null) {
      terms.add(kind.protocolFilter(location == null || location.isV4()));
    }
    return terms.isEmpty() ? "ip or ip6" : String.join(" and ", terms);
  }

  private void chart(CountFeatures judged, Step step) {
    CountSample row = judged.row;
    charts.add(
        FloodCharts.point(
            FloodCharts.ALL_TRAFFIC,
            row.host(),
            row.time().getEpochSecond(),
            judged.total.rate(row),
            judged.expected(judged.total)),
        step);
  }
}
