package org.netverdict.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.netverdict.connectors.state.StateFolder;
import org.netverdict.connectors.yaml.YamlReader;
import org.netverdict.core.Address;
import org.netverdict.core.Results;
import org.netverdict.core.Site;
import org.netverdict.core.Verdict;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.event.Signature;
import org.netverdict.core.event.Tick;
import org.netverdict.core.format.Source;
import org.netverdict.core.pipeline.Pipeline;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.core.state.State;
import org.netverdict.rules.RuleCompiler;

/**
 * Delayed and shuffled inputs give every subject, outcome and severity of the ordered run, on one
 * machine and in a cluster. A verdict on partial knowledge is never withdrawn, so there may be
 * more.
 */
class ArrivalOrderTest {
  private static final Path SAMPLES = Path.of(System.getProperty("project.root"), "sample-events");
  private static final long START = 1_780_000_000L;
  private static final String SITE_RULES =
      """
      rule "Burst"
      when
          $alerts : AlertGroup(destinationPort == 22, countLastMinute >= 6)
      then
          verdicts.raise("burst", $alerts).severity($alerts.countLastMinute() >= 10 ? HIGH : MEDIUM);
      end

      rule "Shell after an exploit"
      when
          $exploit : SignatureGroup(sid == 1000010)
          $shell : SignatureGroup(sid == 1000011, destination == $exploit.destination, lastSeen > $exploit.firstSeen,
                                  secondsBetween($exploit.lastSeen, lastSeen) <= 600)
      then
          verdicts.raise("exploit_worked", $shell).severity(CRITICAL);
      end

      rule "Login without a knock"
      when
          $login : SignatureGroup(sid == 1000098)
          not SignatureGroup(sid == 1000097, destination == $login.destination, countLastFiveMinutes > 0)
      then
          verdicts.raise("unannounced_login", $login);
      end

      rule "Alerts from a host under attack"
      when
          $source : SourceGroup(countLastMinute >= 3)
          HostProfile(address == $source.source, outcome("situation") in ("attacked", "compromised"))
      then
          verdicts.raise("attacked_host_acts", $source).severity(HIGH);
      end

      rule "Canary is silent"
      when
          $canary : SilentSignature(sid == 1000099, silentSeconds >= 600)
      then
          verdicts.raise("canary_silent", $canary);
      end
      """;

  private static RuleSet rules;

  @TempDir Path folder;

  @BeforeAll
  static void compile(@TempDir Path own) throws IOException {
    Files.writeString(own.resolve("site.drl"), SITE_RULES);
    rules = new RuleCompiler(new YamlReader(), Site.DEFAULT).compile(own, Map.of());
  }

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("seeds", 12));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void generatedAlertsOnOneMachine(int seed) {
    List<List<Event>> sensors = generated(new Random(seed));
    List<Verdict> ordered = alone(inOrder(sensors));

    assertThat(ordered)
        .extracting(Verdict::outcome)
        .contains("burst", "exploit_worked", "unannounced_login", "compromised");
    assertAgrees(alone(delayed(sensors, new Random(seed))), ordered);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void theSampleIncidentOnOneMachine(int seed) throws IOException {
    List<List<Event>> sensors = samples();

    assertAgrees(alone(delayed(sensors, new Random(seed))), alone(inOrder(sensors)));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void generatedAlertsInACluster(int seed) throws IOException {
    List<List<Event>> sensors = generated(new Random(seed));

    assertAgrees(inCluster(delayed(sensors, new Random(seed))), alone(inOrder(sensors)));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void theSampleIncidentInACluster(int seed) throws IOException {
    List<List<Event>> sensors = samples();

    assertAgrees(inCluster(delayed(sensors, new Random(seed))), alone(inOrder(sensors)));
  }

  @Test
  void aBacklogFromBeforeTheHorizonIsJudgedAndReported() throws IOException {
    List<Event> events = inOrder(samples());
    List<Event> afterTheFuture = new ArrayList<>(events);
    afterTheFuture.addFirst(new Tick(events.getLast().time().plus(Duration.ofDays(3))));
    List<Verdict> verdicts = alone(afterTheFuture);

    assertThat(verdicts).extracting(Verdict::outcome).contains("too_late");
    assertAgrees(
        verdicts.stream().filter(verdict -> !verdict.analysis().equals("health")).toList(),
        alone(events));
  }

  private static void assertAgrees(List<Verdict> found, List<Verdict> ordered) {
    Map<String, Long> expected = counts(ordered);
    Map<String, Long> actual = counts(found);
    List<String> faults = new ArrayList<>();
    expected.forEach((verdict, count) -> {
      if (actual.getOrDefault(verdict, 0L) < count) {
        faults.add("lost: " + verdict);
      }
    });
    for (Verdict verdict : found) {
      // A scan may come before its baseline, and a host's later stage before its earlier.
      boolean premature =
          verdict.analysis().equals("scan")
              || (verdict.analysis().equals("situation")
                  && !verdict.outcome().equals("compromised"));
      if (!premature
          && actual.getOrDefault(name(verdict), 0L) > expected.getOrDefault(name(verdict), 0L)) {
        faults.add("added: " + name(verdict) + " at " + verdict.time());
      }
    }
    assertThat(faults).isEmpty();
    assertThat(found).extracting(Verdict::id).doesNotHaveDuplicates();
  }

  /** Endings are left out: they wait for time that a late input may not have reached. */
  private static Map<String, Long> counts(List<Verdict> verdicts) {
    return verdicts.stream()
        .filter(verdict -> !verdict.closing())
        .collect(
            Collectors.groupingBy(ArrivalOrderTest::name, TreeMap::new, Collectors.counting()));
  }

  private static String name(Verdict verdict) {
    return verdict.outcome() + " " + verdict.subject() + " " + verdict.severity();
  }

  /** Three sensors see twelve hosts for two hours. A knock and its login pass the same sensor. */
  private static List<List<Event>> generated(Random random) {
    List<List<Event>> sensors =
        List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (int number = 1; number <= 12; number++) {
      String host = "10.0." + number + ".5";
      String peer = "198.51.100." + number;
      long start = START + random.nextInt(7200);
      Consumer<Event> any = event -> sensors.get(random.nextInt(3)).add(event);
      if (number % 2 == 0) {
        any.accept(
            alert(
                start - 90,
                1000020,
                "ET SCAN Port scan",
                "Detection of a Network Scan",
                peer,
                host,
                23));
        any.accept(
            alert(
                start,
                1000010,
                "WEB-ATTACKS shell command attempt",
                "Web Application Attack",
                peer,
                host,
                80));
        any.accept(
            alert(
                start + 1 + random.nextInt(number % 4 == 0 ? 500 : 3000),
                1000011,
                "Shell prompt seen",
                "Misc activity",
                peer,
                host,
                80));
        for (int call = 0; call < random.nextInt(1, 6); call++) {
          any.accept(
              alert(
                  start + 60 + 7 * call,
                  1000012,
                  "ET INFO unusual request",
                  "Misc activity",
                  host,
                  peer,
                  4444));
        }
      }
      for (int login = 0; login < 3 + number; login++) {
        any.accept(
            alert(
                start + 200 + 3 * login,
                1000030,
                "SSH login seen",
                "Misc activity",
                "203.0.113.7",
                host,
                22));
      }
      if (number % 3 != 0) {
        sensors
            .get(3)
            .add(alert(start + 400, 1000097, "Knock", "Misc activity", "203.0.113.8", host, 7000));
      }
      sensors
          .get(3)
          .add(alert(start + 430, 1000098, "Login", "Misc activity", "203.0.113.8", host, 2222));
    }
    for (long second = START - 600; second < START + 12_000; second += 120) {
      if (second < START + 3000 || second > START + 4200) {
        sensors
            .get(3)
            .add(alert(second, 1000099, "Canary", "Misc activity", "203.0.113.9", "10.0.99.9", 9));
      }
    }
    sensors.forEach(sensor -> sensor.sort(Comparator.comparing(Event::time)));
    return sensors;
  }

  private static Event alert(
      long second, int sid, String name, String kind, String from, String to, int port) {
    return new IdsAlert(
        Instant.ofEpochSecond(second),
        new Signature(1, sid, 1, name, kind, 1),
        Address.parse(from),
        40_000,
        Address.parse(to),
        port,
        "tcp",
        "",
        false,
        "");
  }

  private static List<List<Event>> samples() throws IOException {
    List<List<Event>> sensors = new ArrayList<>();
    try (Stream<Path> files = Files.list(SAMPLES)) {
      for (Path file : files.filter(one -> !one.toString().endsWith(".md")).sorted().toList()) {
        sensors.add(InProcessCluster.read(file));
      }
    }
    return sensors;
  }

  private static List<Event> inOrder(List<List<Event>> sensors) {
    return sensors.stream()
        .flatMap(List::stream)
        .sorted(Comparator.comparing(Event::time))
        .toList();
  }

  /**
   * Holds each sensor back by a time of its own, from nothing to twenty hours. The first three also
   * shuffle their alerts within some minutes. Time moves on meanwhile, as in a service.
   */
  private static List<Event> delayed(List<List<Event>> sensors, Random random) {
    record Arrival(long second, Event event) {}
    List<Arrival> arrivals = new ArrayList<>();
    for (int i = 0; i < sensors.size(); i++) {
      int delay = new int[] {0, 3, 90, 3600, 72_000}[random.nextInt(5)];
      int jitter = i < 3 && random.nextBoolean() ? 300 : 1;
      for (Event event : sensors.get(i)) {
        long held = delay + (event instanceof IdsAlert ? random.nextInt(jitter) : 0);
        arrivals.add(new Arrival(event.time().getEpochSecond() + held, event));
      }
    }
    List<Event> ordered = inOrder(sensors);
    for (Instant time = ordered.getFirst().time();
        time.isBefore(ordered.getLast().time());
        time = time.plusSeconds(30)) {
      arrivals.add(new Arrival(time.getEpochSecond(), new Tick(time)));
    }
    arrivals.sort(Comparator.comparingLong(Arrival::second));
    return arrivals.stream().map(Arrival::event).toList();
  }

  private static List<Verdict> alone(List<Event> events) {
    Pipeline pipeline = new Pipeline(Site.DEFAULT, State.inMemory(), rules, Map.of());
    Results results = pipeline.accept(events);
    results.add(pipeline.accept(List.of(lastTick(events))));
    results.add(pipeline.settle());
    assertThat(results.faults()).isEmpty();
    return results.verdicts().stream().filter(verdict -> !verdict.quiet()).toList();
  }

  private List<Verdict> inCluster(List<Event> events) throws IOException {
    try (StateFolder storage = StateFolder.open(folder)) {
      InProcessCluster cluster = new InProcessCluster(Site.DEFAULT, rules, 3, storage);
      InProcessCluster.Source source = cluster.new Source("only");
      int batch = events.size() / 10 + 1;
      for (int from = 0; from < events.size(); from += batch) {
        source.ship(events.subList(from, Math.min(events.size(), from + batch)));
        cluster.workUnevenly();
      }
      source.ship(List.of(lastTick(events)));
      cluster.workUntil(() -> cluster.hasReached(lastTick(events).time()));
      assertThat(cluster.member.takeFaults()).isEmpty();
      return cluster.verdicts.stream().filter(verdict -> !verdict.quiet()).toList();
    }
  }

  private static Tick lastTick(List<Event> events) {
    return new Tick(
        events.stream()
            .map(Event::time)
            .max(Comparator.naturalOrder())
            .orElseThrow()
            .plusSeconds(300));
  }
}
