package org.netverdict.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.netverdict.connectors.json.VerdictDocument;
import org.netverdict.connectors.state.StateFolder;
import org.netverdict.connectors.yaml.YamlReader;
import org.netverdict.core.Fault;
import org.netverdict.core.Network;
import org.netverdict.core.Results;
import org.netverdict.core.SeriesPoint;
import org.netverdict.core.Site;
import org.netverdict.core.Subject;
import org.netverdict.core.Verdict;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.FlowBatch;
import org.netverdict.core.event.Tick;
import org.netverdict.core.format.Source;
import org.netverdict.core.pipeline.Pipeline;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.core.state.State;
import org.netverdict.rules.RuleCompiler;

/** A cluster gives the verdicts of one machine, however its stages lag and move. */
class SameVerdictsTest {
  private static final Path SAMPLES = Path.of(System.getProperty("project.root"), "sample-events");

  @TempDir Path folder;
  private StateFolder storage;

  @BeforeEach
  void open() {
    storage = StateFolder.open(folder.resolve("state"));
  }

  @AfterEach
  void close() {
    storage.close();
  }

  @Test
  void theSampleIncidentWithItsCharts() throws IOException {
    List<Event> events = read(SAMPLES);
    Results one = alone(Site.DEFAULT, rules(Site.DEFAULT), events);
    InProcessCluster cluster = judged(Site.DEFAULT, rules(Site.DEFAULT), events, 12);

    assertThat(one.verdicts())
        .extracting(Verdict::analysis)
        .contains("scan", "nat", "ddos", "situation", "spot", "correlation");
    assertSame(cluster, one);
    assertThat(networkValues(cluster.points))
        .isNotEmpty()
        .usingRecursiveComparison()
        .withEqualsForType((a, b) -> Math.abs(a - b) < 0.07, Double.class)
        .isEqualTo(networkValues(one.points()));
  }

  @Test
  void cellsThatSpanAndDivideNetworksWithASitesRuleOnGroups() throws IOException {
    Site site =
        new Site(
            Site.DEFAULT.homeNetworks(),
            Map.of(
                "east", List.of(Network.parse("10.20.0.8/30"), Network.parse("10.40.0.0/16")),
                "west", List.of(Network.parse("10.20.0.12/30"), Network.parse("10.30.0.0/24"))),
            Map.of());
    Path own = Files.createDirectory(folder.resolve("rules"));
    Files.writeString(
        own.resolve("site.drl"),
        """
        rule "Many peers"
        when
            $source : SourceGroup(peersLastFiveMinutes >= 4)
        then
            verdicts.raise("spread", $source).message("{subject} has many peers.");
        end
        """);
    RuleSet rules = new RuleCompiler(new YamlReader(), site).compile(own, Map.of());
    List<Event> events = read(SAMPLES);

    Results one = alone(site, rules, events);
    assertThat(one.verdicts()).extracting(Verdict::outcome).contains("spread");
    assertSame(judged(site, rules, events, 5), one);
  }

  @Test
  void flowsReachTheTrafficPackAThreatListAndASitesJoinWithAnAlert() throws IOException {
    Path lists = Files.createDirectories(folder.resolve("rules/lists/threats"));
    Files.writeString(lists.resolve("bad.txt"), "203.0.113.66\n");
    Files.writeString(
        folder.resolve("rules/site.drl"),
        """
        rule "Logins from a host that calls its controller"
        when
            $logins : Conversation(connections >= 20, destinationPort == 22)
            Alert(sid == 1000008, source == $logins.source)
        then
            verdicts.raise("steered_logins", $logins);
        end
        """);
    RuleSet rules =
        new RuleCompiler(new YamlReader(), Site.DEFAULT).compile(folder.resolve("rules"), Map.of());
    List<Event> events = read(SAMPLES);

    Results one = alone(Site.DEFAULT, rules, events);
    assertThat(one.verdicts())
        .extracting(Verdict::outcome)
        .contains("port_scan", "sweep", "guessing", "upload", "listed", "steered_logins");
    assertSame(judged(Site.DEFAULT, rules, events, 5), one);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "lldos/snort-inside.csv",
        "cptc/team01.eve.jsonl.gz",
        "lte-scan/set1.csv",
        "lab-scans",
        "darpa98/week3.csv.gz"
      })
  void publicData(String name) throws IOException {
    String reference = System.getProperty("reference.dir", "");
    assumeFalse(reference.isEmpty() && System.getenv("CI") == null, "needs -Dreference.dir");
    List<Event> events = read(Path.of(reference, "data", name));
    RuleSet rules = rules(Site.DEFAULT);

    assertSame(judged(Site.DEFAULT, rules, events, 4), alone(Site.DEFAULT, rules, events));
  }

  @Test
  void twoCollectorsOfWhichOneIsFarAhead() throws IOException {
    List<Event> events = read(SAMPLES);
    Event end = events.get(events.size() - 1);
    RuleSet rules = rules(Site.DEFAULT);
    InProcessCluster cluster = new InProcessCluster(Site.DEFAULT, rules, 3, storage);
    InProcessCluster.Source ofFlows = cluster.new Source("flows");
    InProcessCluster.Source ofRest = cluster.new Source("rest");

    ofFlows.ship(List.of(new Tick(events.get(0).time())));
    ofRest.ship(events.stream().filter(event -> !(event instanceof FlowBatch)).toList());
    cluster.workUnevenly();
    cluster.workUnevenly();
    ofFlows.ship(
        events.stream().filter(event -> event instanceof FlowBatch || event.equals(end)).toList());
    cluster.workUntil(() -> cluster.hasReached(end.time()));

    assertSame(cluster, alone(Site.DEFAULT, rules, events));
  }

  @Test
  void aPauseHasTheOpenSecondJudgedAndAForeignMessageCostsOnlyItself() throws IOException {
    InProcessCluster cluster = new InProcessCluster(Site.DEFAULT, rules(Site.DEFAULT), 3, storage);
    InProcessCluster.Source source = cluster.new Source("only");
    List<Event> events = read(SAMPLES.resolve("office.xml"));

    cluster.inject(1, "hello".getBytes(UTF_8));
    source.ship(events.subList(0, events.size() - 1));
    source.collector.settle();
    source.ship(List.of());
    cluster.workUntil(
        () -> cluster.verdicts.stream().anyMatch(verdict -> verdict.outcome().equals("nat")));

    assertThat(cluster.member.takeFaults())
        .extracting(Fault::reason)
        .containsExactly("it is not netverdict's");
  }

  @Test
  void lateEventsAreJudgedAlthoughTheCollectorThatWasAheadHasGone() throws IOException {
    InProcessCluster cluster = new InProcessCluster(Site.DEFAULT, rules(Site.DEFAULT), 3, storage);
    List<Event> events = read(SAMPLES.resolve("office.xml"));
    Event later = events.remove(events.size() - 1);
    InProcessCluster.Source ahead = cluster.new Source("ahead");

    ahead.collector.accept(List.of(later));
    ahead.collector.settle();
    ahead.ship(List.of());
    cluster.workUntil(() -> cluster.hasReached(later.time()));
    cluster.new Source("behind").ship(events);
    cluster.workUntil(
        () -> cluster.verdicts.stream().anyMatch(verdict -> verdict.outcome().equals("nat")));

    assertThat(cluster.member.stages.values()).anyMatch(stage -> stage.late() > 0);
  }

  private static void assertSame(InProcessCluster cluster, Results one) {
    assertThat(cluster.member.takeFaults()).isEmpty();
    assertThat(cluster.member.stages.values()).allMatch(stage -> stage.late() == 0);
    Set<String> found = documents(cluster.verdicts);
    Set<String> expected = documents(one.verdicts());
    assertThat(expected).isNotEmpty();
    assertThat(
            Stream.concat(
                found.stream()
                    .filter(line -> !expected.contains(line))
                    .limit(2)
                    .map(line -> "extra " + line),
                expected.stream()
                    .filter(line -> !found.contains(line))
                    .limit(2)
                    .map(line -> "missing " + line)))
        .isEmpty();
    assertThat(cluster.verdicts).hasSize(one.verdicts().size());
  }

  private static Set<String> documents(List<Verdict> verdicts) {
    return verdicts.stream()
        .map(verdict -> new String(VerdictDocument.of(verdict).toBytes(), UTF_8))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private static Map<Instant, Map<String, Double>> networkValues(List<SeriesPoint> points) {
    return points.stream()
        .filter(point -> point.subject().equals(Subject.of("network")))
        .collect(Collectors.toMap(SeriesPoint::time, SeriesPoint::values));
  }

  private InProcessCluster judged(Site site, RuleSet rules, List<Event> events, int partitions)
      throws IOException {
    InProcessCluster cluster = new InProcessCluster(site, rules, partitions, storage);
    InProcessCluster.Source source = cluster.new Source("only");
    int batch = events.size() / 20 + 1;
    for (int from = 0; from < events.size(); from += batch) {
      source.ship(events.subList(from, Math.min(events.size(), from + batch)));
      cluster.workUnevenly();
    }
    cluster.workUntil(() -> cluster.hasReached(events.get(events.size() - 1).time()));
    return cluster;
  }

  private static Results alone(Site site, RuleSet rules, List<Event> events) {
    return new Pipeline(site, State.inMemory(), rules, Map.of()).accept(events);
  }

  private static RuleSet rules(Site site) {
    return new RuleCompiler(new YamlReader(), site).compile(null, Map.of());
  }

  /** Returns the events, and a tick two hours after the last. */
  private static List<Event> read(Path path) throws IOException {
    List<Event> events = InProcessCluster.read(path);
    events.add(new Tick(events.get(events.size() - 1).time().plusSeconds(7200)));
    return events;
  }
}
