package org.netverdict.core.playbook;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.netverdict.core.Verdict;
import org.netverdict.core.Words;
import org.netverdict.core.event.Flow;

/** Words what a step would do. */
final class Effects {
  private Effects() {}

  static String of(PlaybookStep step, String target, Verdict verdict, List<PacketFilter> filters) {
    String length = " for " + length(step.length());
    return switch (step.kind()) {
      case NOTIFY -> "notify of the case of " + target;
      case TICKET -> "open a ticket for the case of " + target;
      case BLOCK -> "block " + target + length;
      case ISOLATE -> "isolate " + target + length;
      case FILTER ->
          filters.isEmpty()
              ? "filter the flood on " + target
              : "drop "
                  + filters.stream().map(Effects::packets).collect(Collectors.joining("; "))
                  + length
                  + harm(verdict);
      case SCAN -> "scan " + target;
      case WAIT -> "go on with the playbook for " + target;
    };
  }

  static String length(Duration length) {
    long seconds = length.toSeconds();
    if (seconds > 86_400 && seconds % 86_400 == 0) {
      return seconds / 86_400 + "d";
    }
    return seconds % 3600 == 0
        ? seconds / 3600 + "h"
        : seconds % 60 == 0 ? seconds / 60 + "m" : seconds + "s";
  }

  private static String harm(Verdict verdict) {
    return verdict.evidence().get("normal_flows") instanceof Number flows && flows.longValue() > 0
        ? ", which hits " + Words.number(100 * Guards.harm(verdict)) + "% of the usual traffic"
        : "; what it hits of the usual traffic is not known";
  }

  private static String packets(PacketFilter filter) {
    List<String> words = new ArrayList<>();
    words.add(
        filter.protocols().isEmpty()
            ? "unusual protocols"
            : joined(filter.protocols().stream().map(Flow::transport).toList()));
    if (filter.laterFragments()) {
      words.add("fragments");
    }
    if (!filter.flags().isEmpty()) {
      words.add(
          joined(
              filter.flags().stream()
                  .map(test ->
                      test.set() == 0
                          ? "without " + String.join("+", PacketFilter.flagNames(test.clear()))
                          : String.join("+", PacketFilter.flagNames(test.set())))
                  .toList()));
    }
    if (filter.longest() > 0) {
      words.add("of " + filter.shortest() + " to " + filter.longest() + " bytes");
    }
    if (!filter.sources().isEmpty()) {
      words.add("from " + joined(filter.sources()));
    }
    if (!filter.sourcePorts().isEmpty()) {
      words.add("from port " + joined(filter.sourcePorts()));
    }
    words.add("to " + filter.destination());
    if (!filter.destinationPorts().isEmpty()) {
      words.add("port " + joined(filter.destinationPorts()));
    }
    return String.join(" ", words);
  }

  private static String joined(List<?> values) {
    return values.stream().map(String::valueOf).collect(Collectors.joining(" or "));
  }
}
