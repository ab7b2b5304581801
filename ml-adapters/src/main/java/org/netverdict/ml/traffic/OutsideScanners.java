package org.netverdict.ml.traffic;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.netverdict.core.Address;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.facts.BackgroundScans;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.facts.FanOut;

/** Counts the outside addresses that probe home hosts in a day, so that rules can sum them up. */
final class OutsideScanners {
  private static final long DAY_SECONDS = 86_400;
  private static final int NAMED = 5;

  private record Scanner(Address address, int targets) {}

  private long day;
  private int count;
  private final Map<Integer, Integer> byPort = new TreeMap<>();
  private final List<Scanner> busiest = new ArrayList<>();

  /** Returns how many scanners came before this one that day. */
  int before(Caller caller, Step step) {
    return caller.scanDay == Math.floorDiv(step.second(), DAY_SECONDS)
        ? caller.scannersBefore
        : count;
  }

  /** Counts the source of a finding that the rules take for a scan. */
  void add(Caller caller, FanOut fanOut, Step step) {
    day = Math.floorDiv(step.second(), DAY_SECONDS);
    if (caller.scanDay != day) {
      caller.scanDay = day;
      caller.scannersBefore = count++;
      if (fanOut.port() >= 0) {
        byPort.merge(fanOut.port(), 1, Integer::sum);
      }
    }
    busiest.add(new Scanner(fanOut.source(), fanOut.failedTargets()));
    busiest.sort(
        Comparator.comparingInt(Scanner::targets).reversed().thenComparing(Scanner::address));
    Set<Address> named = new HashSet<>();
    busiest.removeIf(scanner -> !named.add(scanner.address()) || named.size() > NAMED);
  }

  long nextDue() {
    return count == 0 ? Long.MAX_VALUE : (day + 1) * DAY_SECONDS;
  }

  void closeDay(Step step, Consumer<Fact> findings) {
    if (Math.floorDiv(step.second(), DAY_SECONDS) != day) {
      close(step, findings);
    }
  }

  void close(Step step, Consumer<Fact> findings) {
    if (count > 0) {
      findings.accept(
          new BackgroundScans(
              step.time(),
              LocalDate.ofEpochDay(day).toString(),
              count,
              byPort.entrySet().stream()
                  .sorted(Map.Entry.<Integer, Integer>comparingByValue().reversed())
                  .limit(NAMED)
                  .map(Map.Entry::getKey)
                  .toList(),
              busiest.stream().map(Scanner::address).toList()));
      count = 0;
      byPort.clear();
      busiest.clear();
    }
  }
}
