package org.netverdict.ml.ddos;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.netverdict.core.Site;
import org.netverdict.core.Subject;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.event.CountSample;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/** Takes the rows of count tables to the model, and learns those that are no attack. */
final class CountJudge {
  /** The rows that wait for the next step, and since when rows have come without a long break. */
  static final class Waiting {
    ArrayList<CountSample> rows = new ArrayList<>();
    long since;
    long last;
  }

  private static final int MOST_PROFILES = 1_200_000;
  private static final int MOST_WAITING = 20_000;
  private static final int BREAK_SECONDS = 3600;

  /** A host that was missing from this many intervals of a table had no traffic in them. */
  private static final int SILENT_INTERVALS = 3;

  private static final int CHARTED_HOSTS = 5;

  private final Scorer scorer;
  private final Attacks attacks;
  private final Docket docket;
  private final Charts charts;
  private final Waiting waiting;
  private final Store<Subject, Profile> profiles;
  private boolean deferred;

  CountJudge(Site site, State state, Scorer scorer, Attacks attacks, Docket docket, Charts charts) {
    this.scorer = scorer;
    this.attacks = attacks;
    this.docket = docket;
    this.charts = charts;
    waiting = state.single("rows", 1, Waiting.class, Waiting::new);
    profiles =
        state.store(
            new StoreSpec<>("count-profiles", 1, Subject.class, Profile.class),
            MOST_PROFILES,
            (subject, profile) -> profile.hasHistory() && site.isHome(subject));
  }

  void add(CountSample row) {
    long second = row.time().getEpochSecond();
    if (Math.abs(second - waiting.last) > Math.max(BREAK_SECONDS, 2 * Column.seconds(row))) {
      waiting.since = second;
    }
    waiting.last = second;
    waiting.rows.add(row);
  }

  boolean isBacklogged() {
    return deferred || isFull();
  }

  boolean isFull() {
    return waiting.rows.size() >= MOST_WAITING;
  }

  void judge(Limits limits, Step step) {
    deferred = false;
    if (waiting.rows.isEmpty()) {
      return;
    }
    List<CountSample> rows = waiting.rows;
    waiting.rows = new ArrayList<>();
    List<CountFeatures> chartable = new ArrayList<>();
    for (CountSample row : rows) {
      if (docket.awaits(row.host())) {
        waiting.rows.add(row);
        continue;
      }
      CountFeatures judged = judge(row, limits, step);
      if (Math.floorMod(row.time().getEpochSecond(), 60) < Column.seconds(row)
          && judged.total.rate(row) >= judged.floor(judged.total) * limits.ongoingShare) {
        chartable.add(judged);
      }
    }
    deferred = !waiting.rows.isEmpty();
    chartable.sort(Comparator.comparingDouble(judged -> -judged.total.rate(judged.row)));
    chartable.stream().limit(CHARTED_HOSTS).forEach(judged -> chart(judged, step));
  }

  private CountFeatures judge(CountSample row, Limits limits, Step step) {
    long start = row.time().getEpochSecond();
    double seconds = Column.seconds(row);
    Profile profile = profiles.edit(row.host(), unused -> new Profile());
    CountFeatures features =
        new CountFeatures(
            row, profile, start - waiting.since >= SILENT_INTERVALS * seconds, limits);
    long index = Math.round(start / seconds);
    profile.recent.put(index, features.total.rate(row), 0);
    if (start > profile.learntUntil + seconds) {
      profile.raisedSeconds = 0;
    }
    profile.learntUntil = start + (long) Math.ceil(seconds);
    Column strongest = null;
    Scorer.Score best = null;
    boolean underAttack = attacks.open(row.host()) != null;
    for (Column column : Column.ALL) {
      if (features.isScored(column)
          && limits.couldMatter(
              column.rate(row), features.expected(column), features.floor(column), underAttack)) {
        Scorer.Score score = scorer.counts(features, column, profile.recent.upTo(index));
        if (best == null
            || (score.probability() > best.probability()
                && best.probability() < limits.of(row.host(), "ddos.probability"))) {
          best = score;
          strongest = column;
        }
      }
    }
    if (strongest == null || best == null) {
      profile.raisedSeconds = 0;
      features.learn(limits);
      return features;
    }
    profile.raisedSeconds += (long) Math.ceil(seconds);
    Surge surge = surge(features, strongest, best, profile.recent.upTo(index));
    if (!attacks.wasOver(row.host(), surge.start(), surge.end())) {
      docket.ask(surge, limits, step, attack -> answered(features, attack, limits));
    }
    return features;
  }

  private void answered(CountFeatures features, boolean attack, Limits limits) {
    CountSample row = features.row;
    Attack open = attacks.open(row.host());
    if (!attack) {
      features.learn(limits);
    } else if (open != null
        && open.end - open.start >= limits.of(row.host(), "ddos.lasting_rise_s")) {
      // Counts cannot tell a flood of many hours from a working day or a new service.
      for (Column column : Column.ALL) {
        if (column.isIn(row)) {
          features
              .baseline(column)
              .expectDaily(new Baseline.LastingRise(open.start, open.end, column.rate(row)));
        }
      }
    }
  }

  private static Surge surge(
      CountFeatures features, Column column, Scorer.Score score, double[] recent) {
    CountSample row = features.row;
    double seconds = Column.seconds(row);
    double rate = column.rate(row);
    long start = row.time().getEpochSecond();
    return new Surge(
        row.host(),
        row.time(),
        features.kind(column),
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
        start,
        start + (long) Math.ceil(seconds),
        (long) (1.5 * seconds),
        Arrays.stream(recent).boxed().toList(),
        seconds,
        null);
  }

  private void chart(CountFeatures judged, Step step) {
    CountSample row = judged.row;
    charts.add(
        Charts.point(
            Charts.ALL_TRAFFIC,
            row.host(),
            row.time().getEpochSecond(),
            judged.total.rate(row),
            judged.expected(judged.total)),
        step);
  }
}
