package org.netverdict.training.situation;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Verdict;
import org.netverdict.core.event.ClassTypes;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.ml.model.ModelException;
import org.netverdict.ml.situation.Interpretation;
import org.netverdict.ml.situation.SituationModel;
import org.netverdict.ml.situation.Stage;
import org.netverdict.training.model.Table;

/** Sets the hosts that the analysis flags beside those of simpler methods, and beside the truth. */
final class InfectedHosts {
  /** The weight from which one sign alone makes a host suspected under the shipped thresholds. */
  private static final double SIGN_WEIGHT = 0.48;

  private static final Set<String> MALWARE_CLASSES =
      Set.of("trojan-activity", "command-and-control", "domain-c2", "malware-cnc");

  /** The ways of picking hosts. */
  enum Method {
    FLAGGED("compromised or suspected"),
    COMPROMISED("compromised"),
    FLAGGED_WITHOUT_HMM("the same rules without the HMM: compromised or suspected"),
    COMPROMISED_WITHOUT_HMM("the same rules without the HMM: compromised"),
    PRIORITY("any priority 1"),
    CLASS("any trojan or C2 class");

    final String title;

    Method(String title) {
      this.title = title;
    }
  }

  /** The hosts that each method picks in one file. */
  static final class Picks {
    private final Map<Method, Set<Address>> byMethod = new EnumMap<>(Method.class);

    /** Without the HMM, each observation is taken at its word. */
    void add(Address host, IdsAlert alert, Interpretation meaning) {
      boolean breach = meaning.symbol().ceiling == Stage.COMPROMISED;
      pick(Method.COMPROMISED_WITHOUT_HMM, host, breach);
      pick(
          Method.FLAGGED_WITHOUT_HMM,
          host,
          breach || (!meaning.sign().isEmpty() && meaning.weight() >= SIGN_WEIGHT));
      pick(Method.PRIORITY, host, alert.signature().priority() == 1);
      pick(
          Method.CLASS,
          host,
          MALWARE_CLASSES.contains(ClassTypes.shortName(alert.signature().classification())));
    }

    void add(Verdict verdict) {
      Address host = verdict.subject().address();
      if (host != null && verdict.analysis().equals(SituationModel.ANALYSIS)) {
        boolean compromised = verdict.outcome().equals("compromised");
        pick(Method.COMPROMISED, host, compromised);
        pick(Method.FLAGGED, host, compromised || verdict.outcome().equals("suspected"));
      }
    }

    private void pick(Method method, Address host, boolean picked) {
      if (picked) {
        byMethod.computeIfAbsent(method, _ -> new HashSet<>()).add(host);
      }
    }
  }

  /** The infected hosts of each file, by its name. */
  private final Map<String, Set<Address>> truth = new HashMap<>();

  private final List<Scenario> scenarios = new ArrayList<>();

  /** Reads a tab-separated index with the columns file and infected, if one is named. */
  InfectedHosts(@Nullable String index) {
    if (index == null) {
      return;
    }
    try {
      List<List<String>> rows =
          Files.readAllLines(Path.of(index)).stream()
              .map(line -> List.of(line.split("\t", -1)))
              .toList();
      int file = rows.isEmpty() ? -1 : rows.getFirst().indexOf("file");
      int infected = rows.isEmpty() ? -1 : rows.getFirst().indexOf("infected");
      if (file < 0 || infected < 0) {
        throw new ModelException(index + " needs the tab-separated columns file and infected");
      }
      for (List<String> row : rows.subList(1, rows.size())) {
        if (row.size() > Math.max(file, infected)) {
          truth.put(row.get(file), addresses(row.get(infected)));
        }
      }
    } catch (IOException | IllegalArgumentException e) {
      throw new ModelException("--option infected=" + index + ": " + e.getMessage(), e);
    }
  }

  private static Set<Address> addresses(String cell) {
    return Stream.of(cell.split("[ ,]+", -1))
        .filter(text -> !text.isEmpty() && !text.equals("-"))
        .map(Address::parse)
        .collect(Collectors.toSet());
  }

  void add(Scenario scenario) {
    scenarios.add(scenario);
  }

  Table table() {
    Table table =
        Table.of(
            "Hosts called infected",
            "method",
            "hosts",
            "of them infected",
            "others",
            "infected missed");
    boolean known = scenarios.stream().allMatch(scenario -> truth.containsKey(scenario.name()));
    for (Method method : Method.values()) {
      long picked = 0;
      long right = 0;
      long infected = 0;
      for (Scenario scenario : scenarios) {
        Set<Address> hosts = scenario.picks.byMethod.getOrDefault(method, Set.of());
        Set<Address> wanted = truth.getOrDefault(scenario.name(), Set.of());
        picked += hosts.size();
        right += hosts.stream().filter(wanted::contains).count();
        infected += wanted.size();
      }
      table.add(
          method.title,
          picked,
          known ? right : "-",
          known ? picked - right : "-",
          known ? infected - right : "-");
    }
    return table;
  }
}
