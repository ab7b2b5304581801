package org.netverdict.app.situation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.netverdict.connectors.yaml.YamlReader;
import org.netverdict.core.Address;
import org.netverdict.core.Results;
import org.netverdict.core.Site;
import org.netverdict.core.Verdict;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.event.Signature;
import org.netverdict.core.pipeline.Pipeline;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.core.state.State;
import org.netverdict.ml.situation.SituationType;
import org.netverdict.rules.RuleCompiler;

/** A host's outcomes against the order in which its alerts arrive. */
class LateAlertsTest {
  private static final RuleSet RULES =
      new RuleCompiler(new YamlReader(), Site.DEFAULT).compile(null, Map.of());
  private static final Instant START = Instant.parse("2027-01-02T00:00:00Z");
  private static final Signature PROBE = signature(1, "Example port scan", "attempted-recon", 2);
  private static final Signature EXPLOIT =
      signature(2, "Example web exploit", "attempted-admin", 1);
  private static final Signature LOGIN = signature(3, "sshd: Failed password", "", 0);
  private static final Signature NOTICE =
      signature(4, "ET INFO Example notice", "misc-activity", 3);
  private static final List<Signature> SIGNS =
      List.of(
          signature(5, "ET MALWARE Possible Zorblax Checkin", "trojan-activity", 1),
          signature(6, "ET MALWARE Observed Zorblax Domain in TLS SNI", "domain-c2", 1),
          signature(7, "ET INFO Acme Remote Admin Checkin", "misc-activity", 3),
          signature(8, "ET ADWARE_PUP Acme Toolbar", "pup-activity", 2));

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6})
  void delaysOfUpToADayLoseNoOutcomeAndLeaveEachHostAsBad(int seed) {
    Random random = new Random(seed);
    List<IdsAlert> ordered = alerts(random);
    int longest = List.of(5, 3600, 86_000).get(seed % 3);
    Map<IdsAlert, Instant> arrivals = new HashMap<>();
    ordered.forEach(alert ->
        arrivals.put(
            alert, alert.time().plusSeconds(random.nextBoolean() ? random.nextInt(longest) : 0)));
    List<IdsAlert> delayed = ordered.stream().sorted(Comparator.comparing(arrivals::get)).toList();

    Set<String> wanted = outcomes(run(ordered));
    Set<String> got = outcomes(run(delayed));

    assertThat(wanted)
        .anyMatch(text -> text.contains("compromised"))
        .anyMatch(text -> text.contains("suspected"));
    assertThat(got).containsAll(wanted);
  }

  @Test
  void anExploitThatComesAfterItsCallBackGivesBothVerdictsOnce() {
    IdsAlert exploit = inbound(0, EXPLOIT, 5, 7);
    IdsAlert call = outbound(1, NOTICE, 5, 7);

    assertThat(run(List.of(call, inbound(3, NOTICE, 6, 8), exploit)))
        .extracting(Verdict::outcome, Verdict::time)
        .containsExactly(tuple("attacked", exploit.time()), tuple("compromised", call.time()));
  }

  @Test
  void aLateAlertIsFoundBehindThousandsOfOthers() {
    List<IdsAlert> alerts = new ArrayList<>(List.of(outbound(60, NOTICE, 5, 250)));
    for (int i = 0; i < 5000; i++) {
      alerts.add(inbound(100 + 10L * i, PROBE, 5, i % 200));
    }
    alerts.add(inbound(0, EXPLOIT, 5, 250));

    assertThat(run(alerts)).extracting(Verdict::outcome).containsOnlyOnce("compromised");
  }

  @Test
  void aLateAlertWithdrawsNoCompromise() {
    List<Verdict> verdicts =
        run(
            List.of(
                inbound(100, EXPLOIT, 5, 7),
                outbound(200, NOTICE, 5, 7),
                inbound(300, NOTICE, 6, 8),
                outbound(0, NOTICE, 5, 7),
                inbound(400_000, PROBE, 5, 9)));

    assertThat(verdicts).extracting(Verdict::outcome).containsExactly("attacked", "compromised");
  }

  @Test
  void aStampYearsAheadDoesNotBlindItsHost() {
    Pipeline pipeline = pipeline();
    pipeline.accept(List.of(inbound(315_000_000, PROBE, 5, 9)));
    pipeline.finish();

    List<Verdict> verdicts =
        run(pipeline, List.of(inbound(0, EXPLOIT, 5, 1), inbound(700_000, EXPLOIT, 5, 2)));

    assertThat(verdicts).extracting(Verdict::outcome).containsExactly("attacked", "attacked");
  }

  private static List<IdsAlert> alerts(Random random) {
    List<IdsAlert> alerts = new ArrayList<>();
    for (int i = 0; i < 4000; i++) {
      long second = 40L * i + random.nextInt(40);
      int host = random.nextInt(5) == 0 ? 1 : 2 + random.nextInt(60);
      int peer = random.nextInt(host == 1 ? 200 : 12);
      int kind = random.nextInt(100);
      alerts.add(
          kind < 4
              ? outbound(second, SIGNS.get(kind), host, 240)
              : kind < 9
                  ? outbound(second, NOTICE, host, peer)
                  : inbound(
                      second,
                      kind < 14 ? EXPLOIT : kind < 30 ? LOGIN : kind < 60 ? PROBE : NOTICE,
                      host,
                      peer));
    }
    return alerts;
  }

  private static Set<String> outcomes(List<Verdict> verdicts) {
    return verdicts.stream()
        .map(verdict -> verdict.subject() + " " + verdict.outcome() + " " + verdict.severity())
        .collect(Collectors.toSet());
  }

  private static List<Verdict> run(List<IdsAlert> alerts) {
    return run(pipeline(), alerts);
  }

  private static List<Verdict> run(Pipeline pipeline, List<IdsAlert> alerts) {
    List<Results> results = List.of(pipeline.accept(alerts), pipeline.finish());
    assertThat(results).allSatisfy(each -> assertThat(each.faults()).isEmpty());
    return results.stream()
        .flatMap(each -> each.verdicts().stream())
        .filter(verdict -> !verdict.quiet() && verdict.analysis().equals("situation"))
        .toList();
  }

  private static Pipeline pipeline() {
    return new Pipeline(
        Site.DEFAULT, State.inMemory(), RULES, Map.of(), List.of(new SituationType()));
  }

  private static IdsAlert inbound(long second, Signature signature, int host, int peer) {
    return new IdsAlert(
        START.plusSeconds(second),
        signature,
        outside(peer),
        40_000,
        home(host),
        80,
        "tcp",
        "",
        false,
        "");
  }

  private static IdsAlert outbound(long second, Signature signature, int host, int peer) {
    return new IdsAlert(
        START.plusSeconds(second),
        signature,
        home(host),
        50_000,
        outside(peer),
        4444,
        "tcp",
        "",
        false,
        "");
  }

  private static Address home(int host) {
    return Address.parse("10.0." + host + ".5");
  }

  private static Address outside(int peer) {
    return Address.parse("203.0.113." + peer);
  }

  private static Signature signature(int sid, String name, String type, int priority) {
    return new Signature(1, sid, 1, name, type, priority);
  }
}
