package org.netverdict.core.playbook;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.netverdict.core.Address;
import org.netverdict.core.Asset;
import org.netverdict.core.Network;
import org.netverdict.core.Severity;
import org.netverdict.core.Site;
import org.netverdict.core.Subject;
import org.netverdict.core.Verdict;
import org.netverdict.core.incident.Action;
import org.netverdict.core.incident.CaseStory;
import org.netverdict.core.incident.Change;
import org.netverdict.core.incident.Incident;
import org.netverdict.core.state.MemoryStorage;
import org.netverdict.core.state.State;
import org.netverdict.core.workflow.WorkflowState;

class ResponsesTest {
  private static final Instant START = Instant.parse("2027-01-02T10:00:00Z");
  private static final Site SITE =
      new Site(
          List.of(Network.parse("10.0.0.0/8")),
          Map.of(),
          Map.of(
              Address.parse("10.0.0.53"),
              new Asset(
                  Network.parse("10.0.0.53"),
                  "",
                  Set.of(),
                  Severity.LOW,
                  Asset.Role.RESOLVER,
                  "",
                  List.of())));
  private static final ResponsePolicy POLICY =
      new ResponsePolicy(
          null,
          List.of(Network.parse("203.0.113.0/24")),
          3,
          4,
          Duration.ofDays(30),
          Duration.ofMinutes(10),
          Duration.ofDays(90));

  private final WorkflowState state =
      new WorkflowState(SITE, POLICY, _ -> Optional.empty(), new MemoryStorage(), State.inMemory());
  private List<PlaybookStep> steps = List.of(step(Action.Kind.BLOCK, "attackers", true, false));
  private Instant now = START;

  @ParameterizedTest
  @CsvSource({
    "10.1.2.3, home address",
    "203.0.113.5, protected",
    "8.8.8.8, public resolver",
    "10.0.0.53, a resolver",
    "127.0.0.1, loopback",
    "::ffff:10.1.2.3, home address",
    "255.255.255.255, reserved",
    "fe80::1, link-local"
  })
  void whatMustNotBeBlockedIsRefusedWithItsReason(String attacker, String reason) {
    attack("a", Severity.HIGH, attacker);

    assertThat(statuses()).containsExactly(Action.Status.REFUSED);
    assertThat(actions().getFirst().reason()).contains(reason);
  }

  @ParameterizedTest
  @CsvSource({
    "syn, REFUSED",
    "udp, REFUSED",
    "reflection, REFUSED",
    "icmp, REFUSED",
    "connection, ACTIVE"
  })
  void onlyAFloodOfRealConnectionsHasSourcesToBlock(String kind, Action.Status status) {
    give(
        verdict(
            "f",
            "ddos",
            "attack",
            "10.0.0.5",
            Severity.HIGH,
            false,
            Map.of("flood", "Flood", "kind", kind),
            "198.51.100.7"));

    assertThat(statuses()).containsExactly(status);
  }

  @Test
  void aPeerThatWasOnlyAskedForANameIsSpared() {
    give(
        verdict(
            "a",
            "situation",
            "compromised",
            "10.0.0.5",
            Severity.HIGH,
            false,
            Map.of("alerts", List.of(Map.of("peer", "198.51.100.53", "port", 53))),
            "198.51.100.53"));

    assertThat(statuses()).containsExactly(Action.Status.REFUSED);
  }

  @Test
  void aBlockIsLiftedWhenItsTargetTurnsOutToBeANatDevice() {
    attack("a", Severity.HIGH, "198.51.100.7");
    state
        .incidents()
        .add(verdict("n", "nat", "nat", "198.51.100.7", Severity.MEDIUM, false, Map.of()), now);
    state.responses().reviewAll(now);

    assertThat(statuses()).containsExactly(Action.Status.UNDONE);
  }

  @Test
  void bothCapsHold() {
    IntStream.rangeClosed(1, 4).forEach(n -> attack("a" + n, Severity.HIGH, "198.51.100." + n));
    assertThat(actions().getLast().reason()).contains("3 active blocks");
    end("a1");
    end("a2");
    attack("a5", Severity.HIGH, "198.51.100.5");
    attack("a6", Severity.HIGH, "198.51.100.6");
    assertThat(actions().getLast().reason()).contains("4 blocks an hour");
    now = now.plus(Duration.ofMinutes(61));
    state.responses().expire(now);
    attack("a7", Severity.HIGH, "198.51.100.7");

    assertThat(actions())
        .filteredOn(action -> action.status() == Action.Status.ACTIVE)
        .extracting(Action::target)
        .containsExactly("198.51.100.7");
  }

  @Test
  void anOldVerdictTriggersNothing() {
    Verdict old =
        verdict(
            "a",
            "situation",
            "attacked",
            "10.0.0.5",
            Severity.HIGH,
            false,
            Map.of(),
            "198.51.100.7");
    now = now.plus(Duration.ofMinutes(11));
    give(old);

    assertThat(actions()).isEmpty();
  }

  @Test
  void oneAttackerIsOneCaseOneBlockAndOneMessageThatRisesWithIt() {
    steps =
        List.of(
            step(Action.Kind.NOTIFY, "{{case_incidents}} incidents", false, false),
            steps.getFirst());
    give(
        verdict(
            "sweep",
            "correlation",
            "sweep",
            "198.51.100.7",
            Severity.LOW,
            false,
            Map.of("source", "198.51.100.7")));
    IntStream.range(0, 29).forEach(n -> attack("a" + n, Severity.HIGH, "198.51.100.7"));

    assertThat(actions())
        .extracting(Action::kind)
        .containsExactlyInAnyOrder(Action.Kind.NOTIFY, Action.Kind.BLOCK);
    assertThat(state.incidents().view().story("sweep").orElseThrow())
        .satisfies(story -> assertThat(story.incidents()).hasSize(30))
        .extracting(CaseStory::severity)
        .isEqualTo(Severity.HIGH);
    PlannedAction message =
        state.actions().workOf("edge").stream()
            .filter(planned -> planned.action().kind().isMessage())
            .findFirst()
            .orElseThrow();
    assertThat(message.version()).isEqualTo(2);
    assertThat(TemplateValues.of(message, state.incidents().view()))
        .containsEntry("text", "30 incidents")
        .containsEntry("severity", "high");
    IntStream.range(0, 29).forEach(n -> end("a" + n));
    assertThat(statuses()).containsOnly(Action.Status.ACTIVE);
    end("sweep");
    assertThat(statuses()).containsExactlyInAnyOrder(Action.Status.DONE, Action.Status.UNDONE);
  }

  @Test
  void anIncidentWithTwoAttackersJoinsTheirCases() {
    steps = List.of();
    attack("a", Severity.HIGH, "198.51.100.1");
    attack("b", Severity.HIGH, "198.51.100.2");
    attack("other", Severity.HIGH, "198.51.100.3");
    attack("c", Severity.HIGH, "198.51.100.1", "198.51.100.2");

    assertThat(Stream.of("a", "b", "c", "other").map(state.incidents()::caseOf))
        .containsExactly("a", "a", "a", "other");
  }

  @Test
  void whatAPersonUndidDoesNotComeBackByItself() {
    attack("a", Severity.HIGH, "198.51.100.7");
    change(Change.Kind.UNDO, actions().getFirst().id());
    attack("b", Severity.HIGH, "198.51.100.7");
    assertThat(statuses()).containsExactly(Action.Status.UNDONE);
    end("a");
    end("b");
    attack("c", Severity.HIGH, "198.51.100.7");

    assertThat(statuses()).containsExactly(Action.Status.UNDONE, Action.Status.PROPOSED);
  }

  @Test
  void aBlockThatOutlastsItsIncidentIsStillLiftedByAFalsePositive() {
    steps = List.of(step(Action.Kind.BLOCK, "attackers", true, true));
    attack("a", Severity.HIGH, "198.51.100.7");
    end("a");
    assertThat(statuses()).containsExactly(Action.Status.ACTIVE);
    change(Change.Kind.CLOSE_FALSE_POSITIVE, "a");

    assertThat(statuses()).containsExactly(Action.Status.UNDONE);
  }

  @Test
  void aWaitHoldsTheLaterSteps() {
    steps =
        List.of(
            new PlaybookStep(
                "p", 9, Action.Kind.WAIT, "approval", "", Duration.ofHours(1), false, false),
            steps.getFirst());
    attack("a", Severity.HIGH, "198.51.100.7");
    assertThat(actions()).extracting(Action::kind).containsExactly(Action.Kind.WAIT);
    change(Change.Kind.APPROVE, actions().getFirst().id());

    assertThat(statuses()).containsExactly(Action.Status.DONE, Action.Status.ACTIVE);
  }

  @ParameterizedTest
  @CsvSource({"udp, 0.0, ACTIVE", "udp, 0.4, PROPOSED", "'udp; flush ruleset', 0.0, REFUSED"})
  void aFilterIsAutomaticOnlyIfItIsSoundAndHarmless(
      String protocol, double harm, Action.Status status) {
    steps = List.of(step(Action.Kind.FILTER, "flood", true, false));
    give(
        verdict(
            "f",
            "ddos",
            "attack",
            "10.0.0.5",
            Severity.HIGH,
            false,
            Map.of(
                "match",
                List.of(Map.of("protocols", List.of(protocol), "source_ports", List.of(123))),
                "filter_normal_share",
                harm)));

    assertThat(statuses()).containsExactly(status);
  }

  @Test
  void closedIncidentsGoAfterTheirRetentionAndOpenOnesStay() {
    attack("a", Severity.HIGH, "198.51.100.1");
    attack("b", Severity.HIGH, "198.51.100.2");
    end("a");
    state.dropOld(now.plus(Duration.ofDays(91)));
    state.committed();

    assertThat(state.incidents().view().all().map(Incident::id)).containsExactly("b");
  }

  private static PlaybookStep step(
      Action.Kind kind, String argument, boolean automatic, boolean outlasts) {
    return new PlaybookStep(
        "p", kind.ordinal(), kind, argument, "edge", Duration.ofHours(1), automatic, outlasts);
  }

  private Verdict verdict(
      String incident,
      String analysis,
      String outcome,
      String subject,
      Severity severity,
      boolean closing,
      Map<String, Object> evidence,
      String... related) {
    now = now.plusSeconds(1);
    return new Verdict(
        incident + now,
        now,
        incident,
        analysis,
        outcome,
        Subject.of(subject),
        severity,
        closing,
        closing,
        closing,
        "",
        "",
        "rule",
        "",
        null,
        Stream.of(related).map(Address::parse).toList(),
        "",
        evidence);
  }

  private void attack(String incident, Severity severity, String... attackers) {
    give(
        verdict(
            incident, "situation", "attacked", "10.0.0.5", severity, false, Map.of(), attackers));
  }

  private void end(String incident) {
    give(verdict(incident, "situation", "good", "10.0.0.5", Severity.LOW, true, Map.of()));
  }

  private void give(Verdict verdict) {
    if (state.incidents().add(verdict, now)) {
      state
          .responses()
          .trigger(
              List.of(
                  new Playbook("p", Set.of(), Set.of(), Set.of(), List.of(), Severity.LOW, steps)),
              verdict,
              now);
    }
  }

  private void change(Change.Kind kind, String id) {
    now = now.plusSeconds(1);
    state.apply(new Change(kind, id, "", "analyst", now, "a reason"), true, now);
  }

  private List<Action> actions() {
    state.committed();
    return state.actions().list().reversed();
  }

  private List<Action.Status> statuses() {
    return actions().stream().map(Action::status).toList();
  }
}
