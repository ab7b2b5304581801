package org.netverdict.core.pipeline;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.netverdict.core.Fingerprint;
import org.netverdict.core.Site;
import org.netverdict.core.Subject;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.facts.Finding;
import org.netverdict.core.rule.Decision;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/**
 * Remembers what was announced for each analysis's subjects, so that an incident is a short series,
 * in whatever order its events arrive.
 */
final class Incidents {
  private static final int CAPACITY = 1_000_000;
  private static final Announcements NONE = new Announcements();

  record Key(String analysis, Subject subject, String key) {}

  private final Store<Key, Announcements> store;

  Incidents(Site site, State state) {
    store =
        state.store(
            new StoreSpec<>("incidents", 2, Key.class, Announcements.class),
            CAPACITY,
            (key, announced) -> announced.isOpen() && site.isHome(key.subject()));
  }

  /** Returns the incident of each judgement that is news. Those of one subject come in order. */
  Map<Decision, String> admit(List<Decision> judgements, Step step) {
    Map<Decision, String> news = new HashMap<>();
    Map<Key, List<Decision>> revisions = new LinkedHashMap<>();
    for (Decision decision : judgements) {
      Finding finding = (Finding) decision.fact();
      if (finding.cadence() == Finding.Cadence.EACH) {
        if (!finding.wasGiven(decision.outcome(), decision.level())) {
          news.put(decision, newIncident(decision));
        }
        continue;
      }
      Key key = keyOf(decision);
      if ((finding.revisesLater() && step.isPast(finding.time())) || revisions.containsKey(key)) {
        revisions.computeIfAbsent(key, _ -> new ArrayList<>()).add(decision);
      } else if (!of(key).isRepeat(decision)) {
        String incident = edit(key).admit(decision);
        if (incident != null) {
          news.put(decision, incident);
        }
      }
    }
    revisions.forEach((key, decisions) -> edit(key).revise(decisions, news::put));
    return news;
  }

  /** Ends an incident whose end an exception hid, so that the next one is announced. */
  void endUnannounced(Decision decision) {
    if (store.get(keyOf(decision)) != null) {
      edit(keyOf(decision)).close(decision);
    }
  }

  /** Returns the subject's open incident in the rule's own analysis, else a new one. */
  String incidentFor(Decision decision) {
    String open = of(keyOf(decision)).openAt(decision.fact().time().getEpochSecond());
    return open != null ? open : newIncident(decision);
  }

  static String newIncident(Decision decision) {
    Fact fact = decision.fact();
    return Fingerprint.of(
        decision.rule().pack(), decision.rule().name(), fact.subject(), fact.key(), fact.time());
  }

  private Announcements of(Key key) {
    return Objects.requireNonNullElse(store.get(key), NONE);
  }

  private Announcements edit(Key key) {
    return store.edit(key, _ -> new Announcements());
  }

  private static Key keyOf(Decision decision) {
    return new Key(decision.rule().pack(), decision.fact().subject(), decision.fact().key());
  }
}
