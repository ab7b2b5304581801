package org.netverdict.core.pipeline;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Severity;
import org.netverdict.core.event.PortRange;
import org.netverdict.core.facts.HostProfile;
import org.netverdict.core.state.Migration;

/** The migrations of the stores that hold this module's types. */
public final class CoreMigrations implements Migration.Provider {
  private record ProfileV1(
      List<PortRange> ports,
      List<Integer> openedPorts,
      @Nullable Instant scannedAt,
      Map<String, HostProfile.Result> results,
      Set<String> sinceScan,
      Set<String> betweenScans) {
    /** Version 1 did not note when the outcomes round a scan held, so they are set close to it. */
    ProfileHistory upgraded() {
      ProfileHistory history = new ProfileHistory();
      if (scannedAt != null) {
        Instant before = scannedAt.minusSeconds(1);
        ProfileHistory.Scan last = new ProfileHistory.Scan(scannedAt, ports, openedPorts);
        history.scans =
            betweenScans.isEmpty()
                ? List.of(last)
                : List.of(new ProfileHistory.Scan(before, ports, List.of()), last);
        betweenScans.forEach(outcome -> history.insert(spell(outcome, before)));
        for (String outcome : sinceScan) {
          history.insert(spell(outcome, scannedAt));
        }
      }
      results.forEach((analysis, result) -> {
        // The standing outcome has to come after those whose times were made up.
        history.spells.removeIf(spell ->
            spell.analysis.equals(analysis)
                && spell.outcome.equals(result.outcome())
                && !spell.since.isBefore(result.since()));
        Instant since =
            history.spells.stream()
                    .anyMatch(spell ->
                        spell.analysis.equals(analysis) && spell.since.isAfter(result.since()))
                ? requireNonNull(scannedAt)
                : result.since();
        history.insert(ProfileHistory.Spell.of(analysis, result.outcome(), since, result.time()));
      });
      return history;
    }

    private static ProfileHistory.Spell spell(String words, Instant time) {
      int blank = words.indexOf(' ');
      return ProfileHistory.Spell.of(
          words.substring(0, blank), words.substring(blank + 1), time, time);
    }
  }

  private record AnnouncedV1(String incident, String outcome, Severity severity) {
    Announcements upgraded() {
      Announcements announced = new Announcements();
      announced.entries.add(
          new Announcements.Entry(0, incident, outcome, severity, incident.isEmpty()));
      return announced;
    }
  }

  private record RunV1(
      String incident, Severity severity, String fact, long lastMatch, boolean lapsed) {
    MatchRun upgraded() {
      MatchRun run = new MatchRun();
      run.incident = incident;
      run.fact = fact;
      run.firstMatch = lastMatch;
      run.lastMatch = lastMatch;
      run.lapsed = lapsed;
      run.announce(severity, 0);
      return run;
    }
  }

  private record RunsV1(Map<String, RunV1> byRule) {
    Repeats.Runs upgraded() {
      Repeats.Runs runs = new Repeats.Runs();
      byRule.forEach((rule, run) -> runs.byRule.put(rule, List.of(run.upgraded())));
      return runs;
    }
  }

  @Override
  public List<Migration> migrations() {
    List<Migration> all = new ArrayList<>();
    // The scopes of the events' pipeline, of the service's own, and of a collector's.
    for (String scope : List.of("", "service/", "cluster/edge/")) {
      all.add(
          new Migration(
              scope + "hosts", 1, store -> store.rewrite(ProfileV1.class, ProfileV1::upgraded)));
      all.add(
          new Migration(
              scope + "incidents",
              1,
              store -> store.rewrite(AnnouncedV1.class, AnnouncedV1::upgraded)));
      all.add(
          new Migration(
              scope + "repeats", 1, store -> store.rewrite(RunsV1.class, RunsV1::upgraded)));
    }
    Stream.of(
            "*outbox/items",
            "*Group/windows",
            "groups/heard",
            "groups/signatures",
            "groups/recent",
            "*health/troubles")
        .forEach(store -> all.add(Migration.unchanged(store, 1)));
    return all;
  }
}
