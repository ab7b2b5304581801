package org.netverdict.core.pipeline;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Severity;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.rule.Decision;

/** What was announced of one subject in one analysis, over the last day. */
final class Announcements {
  private static final int MOST = 64;

  /** Late events that move a change by no more than this have not made another. */
  private static final long SAME_CHANGE_SECONDS = 300;

  /** One verdict, at the second from which its outcome held. */
  record Entry(long second, String incident, String outcome, Severity severity, boolean closing) {
    static Entry of(Decision decision, String incident) {
      return new Entry(
          secondOf(decision), incident, decision.outcome(), decision.level(), decision.isClosing());
    }

    boolean covers(Decision decision) {
      return outcome.equals(decision.outcome()) && decision.level().compareTo(severity) <= 0;
    }

    boolean says(Decision decision) {
      return outcome.equals(decision.outcome()) && decision.level() == severity;
    }
  }

  private static final Entry NOTHING = new Entry(0, "", "", Severity.LOW, true);

  /** In the order of time. */
  List<Entry> entries = new ArrayList<>(1);

  /** Verdicts that late events have since overtaken. None is withdrawn, so none is repeated. */
  private List<Entry> overtaken = List.of();

  boolean isOpen() {
    return !entries.isEmpty() && !entries.getLast().closing();
  }

  /** Returns the incident that was open in a second, or null. */
  @Nullable String openAt(long second) {
    Entry standing = before(place(second));
    return standing.closing() ? null : standing.incident();
  }

  /** Tells cheaply that the decision only confirms the outcome standing at its time. */
  boolean isRepeat(Decision decision) {
    return !isChange(decision, before(place(secondOf(decision))));
  }

  /** Takes a decision that is no repeat, and returns its incident, or null if it is no news. */
  @Nullable String admit(Decision decision) {
    long second = secondOf(decision);
    int at = place(second);
    Entry next =
        at < entries.size() && entries.get(at).second() - second <= SAME_CHANGE_SECONDS
            ? entries.get(at)
            : NOTHING;
    if (next.says(decision)) {
      entries.set(at, Entry.of(decision, next.incident()));
      return null;
    }
    Entry episode = before(at).closing() ? next : before(at);
    String incident = episode.closing() ? Incidents.newIncident(decision) : episode.incident();
    entries.add(at, Entry.of(decision, incident));
    forgetOld(second);
    return incident;
  }

  /** Ends the incident with no verdict. */
  void close(Decision decision) {
    long second = secondOf(decision);
    if (openAt(second) != null) {
      entries.add(place(second), new Entry(second, "", "", Severity.LOW, true));
    }
  }

  /**
   * Replaces all from the first decision's time on, and reports the changes that no verdict has
   * told yet, each with its incident.
   */
  void revise(List<Decision> decisions, BiConsumer<Decision, String> news) {
    long from = secondOf(decisions.getFirst());
    List<Entry> replaced =
        entries.subList(
            place(from - 1), place(secondOf(decisions.getLast()) + Step.HORIZON_SECONDS));
    List<Entry> told = new ArrayList<>(replaced);
    told.addAll(overtaken);
    replaced.clear();
    int at = place(from - 1);
    List<Decision> changes = changes(decisions, before(at));
    Map<Decision, Entry> matches = match(changes, told);
    for (int i = 0; i < changes.size(); i++) {
      Decision change = changes.get(i);
      Entry match = matches.get(change);
      String incident =
          match != null
              ? match.incident()
              : before(at).closing()
                  ? incidentAhead(changes.subList(i, changes.size()), matches)
                  : before(at).incident();
      entries.add(at++, Entry.of(change, incident));
      if (match == null) {
        news.accept(change, incident);
      }
    }
    told.removeIf(entry -> entry.second() < from - Step.HORIZON_SECONDS);
    overtaken = List.copyOf(told.subList(0, Math.min(told.size(), MOST)));
    forgetOld(from);
  }

  private static List<Decision> changes(List<Decision> decisions, Entry first) {
    List<Decision> changes = new ArrayList<>();
    Entry standing = first;
    for (Decision decision : decisions) {
      if (isChange(decision, standing)) {
        changes.add(decision);
        standing = Entry.of(decision, "");
      }
    }
    return changes;
  }

  /** Pairs changes with the verdicts that told them, nearest first, and takes those away. */
  private static Map<Decision, Entry> match(List<Decision> changes, List<Entry> told) {
    Map<Decision, Entry> matches = new HashMap<>();
    for (long reach : new long[] {0, SAME_CHANGE_SECONDS, Step.HORIZON_SECONDS}) {
      for (Decision change : changes) {
        for (int i = 0; i < told.size() && !matches.containsKey(change); i++) {
          if (told.get(i).says(change)
              && Math.abs(told.get(i).second() - secondOf(change)) <= reach) {
            matches.put(change, told.remove(i));
          }
        }
      }
    }
    return matches;
  }

  /** A change that opens an incident joins the one under which what follows it was announced. */
  private static String incidentAhead(List<Decision> changes, Map<Decision, Entry> matches) {
    for (Decision change : changes) {
      if (change.isClosing()) {
        break;
      }
      Entry match = matches.get(change);
      if (match != null) {
        return match.incident();
      }
    }
    return Incidents.newIncident(changes.getFirst());
  }

  private static boolean isChange(Decision decision, Entry standing) {
    boolean endsNothing = decision.isClosing() && !decision.isQuiet() && standing.closing();
    return !endsNothing && (decision.isAgain() || !standing.covers(decision));
  }

  /** Returns how many entries are not after the second. */
  private int place(long second) {
    int at = entries.size();
    while (at > 0 && entries.get(at - 1).second() > second) {
      at--;
    }
    return at;
  }

  private Entry before(int place) {
    return place == 0 ? NOTHING : entries.get(place - 1);
  }

  private void forgetOld(long now) {
    int old = Math.max(place(now - Step.HORIZON_SECONDS) - 1, entries.size() - MOST);
    entries.subList(0, Math.max(0, old)).clear();
  }

  private static long secondOf(Decision decision) {
    return decision.fact().time().getEpochSecond();
  }
}
