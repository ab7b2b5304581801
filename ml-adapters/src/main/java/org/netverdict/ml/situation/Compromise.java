package org.netverdict.ml.situation;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.facts.HostSituation;

/** What is known of the malware on one host, and how much of it has been announced. */
final class Compromise {
  private static final int MOST_FAMILIES = 16;
  private static final long DAY = 24 * AlertInterpreter.HOUR;

  List<String> families = List.of();
  RecentAddresses controllers = new RecentAddresses();

  /** The family that rules are yet to be told of, and the alert that brought the news. */
  String newFamily = "";

  HostSituation.@Nullable Cause news;
  int newControllers;
  int reports;
  long reportedAt = HostState.NEVER;

  /** The second of the latest alert that stood for a compromise. */
  long seenAt = HostState.NEVER;

  Compromise copy() {
    Compromise copy = new Compromise();
    copy.families = families;
    copy.controllers = controllers.copy();
    copy.newFamily = newFamily;
    copy.news = news;
    copy.newControllers = newControllers;
    copy.reports = reports;
    copy.reportedAt = reportedAt;
    copy.seenAt = seenAt;
    return copy;
  }

  /** Notes a family, and tells whether it is new on this host. The oldest makes room. */
  boolean addFamily(String family) {
    if (family.isEmpty() || families.contains(family)) {
      return false;
    }
    String key = MalwareNames.key(family);
    if (families.stream().anyMatch(known -> MalwareNames.key(known).equals(key))) {
      return false;
    }
    families =
        Stream.concat(families.stream().skip(families.size() / MOST_FAMILIES), Stream.of(family))
            .toList();
    newFamily = family;
    return true;
  }

  int reportsAt(long second) {
    return second - reportedAt < DAY ? reports : 0;
  }

  void reported(long second) {
    reports = reportsAt(second) + 1;
    reportedAt = second;
    newControllers = 0;
  }
}
