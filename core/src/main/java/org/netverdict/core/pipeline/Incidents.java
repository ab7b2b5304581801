package org.netverdict.core.pipeline;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Fingerprint;
import org.netverdict.core.Severity;
import org.netverdict.core.Site;
import org.netverdict.core.Subject;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.facts.Finding;
import org.netverdict.core.rule.Decision;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/**
 * Remembers what was announced for each analysis's subjects, so that an incident is a short series.
 */
final class Incidents {
  private static final int CAPACITY = 1_000_000;

  record Key(String analysis, Subject subject, String key) {}

  /** The last verdict's outcome and severity. The incident is empty once it has ended. */
  record Announced(String incident, String outcome, Severity severity) {}

  private static final Announced NOTHING = new Announced("", "", Severity.LOW);

  private final Store<Key, Announced> store;

  Incidents(Site site, State state) {
    store =
        state.store(
            new StoreSpec<>("incidents", 1, Key.class, Announced.class),
            CAPACITY,
            (key, last) -> !last.incident().isEmpty() && site.isHome(key.subject()));
  }

  /**
   * Returns the incident under which an analysis's outcome is to be announced, or null if it is no
   * news.
   */
  @Nullable String admit(Decision decision) {
    if (((Finding) decision.fact()).cadence() == Finding.Cadence.EACH) {
      return newIncident(decision);
    }
    Key key = keyOf(decision);
    Announced last = Objects.requireNonNullElse(store.get(key), NOTHING);
    boolean repeated =
        !decision.isAgain()
            && last.outcome().equals(decision.outcome())
            && decision.level().compareTo(last.severity()) <= 0;
    boolean endsNothing = decision.isClosing() && !decision.isQuiet() && last.incident().isEmpty();
    if (repeated || endsNothing) {
      return null;
    }
    String incident = last.incident().isEmpty() ? newIncident(decision) : last.incident();
    store.put(
        key,
        new Announced(decision.isClosing() ? "" : incident, decision.outcome(), decision.level()));
    return incident;
  }

  /** Forgets an incident whose end an exception hid, so that the next one is announced. */
  void endUnannounced(Decision decision) {
    store.remove(keyOf(decision));
  }

  /** Returns the subject's open incident in the rule's own analysis, else a new one. */
  String incidentFor(Decision decision) {
    Announced last = store.get(keyOf(decision));
    return last == null || last.incident().isEmpty() ? newIncident(decision) : last.incident();
  }

  private static Key keyOf(Decision decision) {
    return new Key(decision.rule().pack(), decision.fact().subject(), decision.fact().key());
  }

  private static String newIncident(Decision decision) {
    Fact fact = decision.fact();
    return Fingerprint.of(
        decision.rule().pack(), decision.rule().name(), fact.subject(), fact.key(), fact.time());
  }
}
