package org.netverdict.core.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.netverdict.core.Address;
import org.netverdict.core.ModelId;
import org.netverdict.core.Results;
import org.netverdict.core.Site;
import org.netverdict.core.Subject;
import org.netverdict.core.Verdict;
import org.netverdict.core.analysis.Analysis;
import org.netverdict.core.analysis.AnalysisType;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.event.Signature;
import org.netverdict.core.event.Tick;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.facts.Finding;
import org.netverdict.core.rule.Decision;
import org.netverdict.core.rule.Phase;
import org.netverdict.core.rule.RuleId;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.core.rule.Thresholds;
import org.netverdict.core.state.State;

/** Drives the pipeline with an analysis that reports each alert's label, and rules that echo it. */
class PipelineTest {
  private static final Address HOST = Address.parse("10.0.0.5");

  private record Seen(Subject subject, Instant time, String label) implements Finding {
    @Override
    public Map<String, Object> evidence() {
      return Map.of("label", label, "rate", 12_345.678);
    }

    @Override
    public String analysis() {
      return "echo";
    }

    @Override
    public ModelId model() {
      return new ModelId("none", "1");
    }

    @Override
    public Cadence cadence() {
      return Cadence.CHANGE;
    }
  }

  private final class Echo implements AnalysisType, Analysis {
    final List<Fact> pending = new ArrayList<>();
    long due = Long.MAX_VALUE;

    @Override
    public String name() {
      return "echo";
    }

    @Override
    public Analysis start(Site site, State state, Path model) {
      return this;
    }

    @Override
    public void observe(Event event, Step step) {
      String label = ((IdsAlert) event).label();
      if (label.equals("throw")) {
        throw new IllegalStateException("broken");
      }
      pending.add(new Seen(Subject.of(HOST), event.time(), label));
      due = step.second() + 60;
    }

    @Override
    public void measure(Step step, Consumer<Fact> facts) {
      if (step.second() >= due) {
        due = Long.MAX_VALUE;
        pending.add(new Seen(Subject.of(HOST), step.time(), "ended"));
      }
      pending.forEach(facts);
      pending.clear();
    }

    @Override
    public void learn(List<Decision> decisions, Step step) {
      decisions.forEach(decision -> learnt.add(decision.outcome()));
    }

    @Override
    public long nextDue() {
      return due;
    }
  }

  private final List<String> learnt = new ArrayList<>();
  private long exceptedUntil;

  private final class EchoRules implements RuleSet, Thresholds {
    @Override
    public String version() {
      return "1";
    }

    @Override
    public Thresholds thresholds() {
      return this;
    }

    @Override
    public double of(String key) {
      return 3600;
    }

    @Override
    public double of(Fact fact, String key) {
      return of(key);
    }

    @Override
    public boolean uses(Phase phase, Class<?> factType) {
      return true;
    }

    @Override
    public void prepare(List<?> items, Step step) {}

    @Override
    public List<Decision> fire(Phase phase, List<Fact> facts, Step step) {
      List<Decision> decisions = new ArrayList<>();
      for (Fact fact : facts) {
        if (phase == Phase.DECIDE && fact instanceof Seen seen) {
          Decision decision =
              new Decision(new RuleId("echo", "Echo"), seen.label(), fact, this)
                  .message("{subject} at {rate}: {label}");
          decisions.add(seen.label().equals("ended") ? decision.ends() : decision);
        }
      }
      return decisions;
    }

    @Override
    public Optional<String> exception(Decision decision) {
      return Optional.of("backup")
          .filter(reason -> decision.fact().time().getEpochSecond() < exceptedUntil);
    }
  }

  private Pipeline pipeline() {
    return new Pipeline(
        Site.DEFAULT, State.inMemory(), new EchoRules(), Map.of(), List.of(new Echo()));
  }

  private static Event at(long second, String label) {
    return new IdsAlert(
        Instant.ofEpochSecond(second),
        new Signature(1, 1, 1, "", "", 0),
        null,
        -1,
        HOST,
        -1,
        "",
        "",
        false,
        label);
  }

  private static List<String> outcomes(Results results) {
    return results.verdicts().stream()
        .map(verdict -> verdict.outcome() + "@" + verdict.time().getEpochSecond())
        .toList();
  }

  @Test
  void anIncidentIsAShortSeriesThatSharesAnIdAndEndsAtItsOwnTime() {
    Results results =
        pipeline()
            .accept(
                List.of(
                    at(10, "attack"),
                    at(11, "attack"),
                    at(500, "attack"),
                    new Tick(Instant.ofEpochSecond(501))));
    assertThat(outcomes(results)).containsExactly("attack@10", "ended@71", "attack@500");
    List<String> incidents = results.verdicts().stream().map(Verdict::incident).toList();
    assertThat(incidents.get(0)).isEqualTo(incidents.get(1)).isNotEqualTo(incidents.get(2));
  }

  @Test
  void theEndOfInputJudgesTheLastSecondAndEndsNothing() {
    Pipeline pipeline = pipeline();
    assertThat(pipeline.accept(List.of(at(10, "attack"))).verdicts()).isEmpty();
    assertThat(outcomes(pipeline.finish())).containsExactly("attack@10");
  }

  @Test
  void anExceptedOutcomeIsStillLearntAndIsAnnouncedOnceTheExceptionExpires() {
    exceptedUntil = 20;
    Pipeline pipeline = pipeline();
    assertThat(
            outcomes(
                pipeline.accept(List.of(at(10, "attack"), at(30, "attack"), at(31, "attack")))))
        .containsExactly("attack@30");
    assertThat(learnt).hasSize(2);
    assertThat(pipeline.excepted()).isEqualTo(1);
  }

  @Test
  void theEndOfAnIncidentThatWasNeverAnnouncedIsNotAnnounced() {
    exceptedUntil = 20;
    assertThat(
            pipeline()
                .accept(List.of(at(10, "attack"), new Tick(Instant.ofEpochSecond(999))))
                .verdicts())
        .isEmpty();
  }

  @Test
  void aLateEventIsJudgedAndCounted() {
    Pipeline pipeline = pipeline();
    pipeline.accept(List.of(new Tick(Instant.ofEpochSecond(100)), at(10, "attack")));
    assertThat(outcomes(pipeline.settle())).containsExactly("attack@10");
    assertThat(pipeline.late()).isEqualTo(1);
  }

  @Test
  void anAnalysisThatThrowsCostsOneEventVisibly() {
    Results results =
        pipeline().accept(List.of(at(10, "throw"), at(10, "attack"), at(11, "attack")));
    assertThat(outcomes(results)).containsExactly("attack@10");
    assertThat(results.faults()).singleElement().asString().contains("analysis echo", "broken");
  }

  @Test
  void aMessageIsFilledOnceSoThatSensorTextStaysText() {
    Results results = pipeline().accept(List.of(at(10, "{rate} $1"), at(11, "other")));
    assertThat(results.verdicts().get(0).message()).isEqualTo("10.0.0.5 at 12,346: {rate} $1");
  }
}
