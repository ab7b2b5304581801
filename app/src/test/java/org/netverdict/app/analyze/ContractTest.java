package org.netverdict.app.analyze;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.netverdict.app.Cli;
import org.netverdict.connectors.input.FileInputs;
import org.netverdict.connectors.state.StateFolder;
import org.netverdict.connectors.yaml.YamlReader;
import org.netverdict.core.Results;
import org.netverdict.core.Site;
import org.netverdict.core.event.Event;
import org.netverdict.core.format.EventReader;
import org.netverdict.core.format.ReadOptions;
import org.netverdict.core.pipeline.Pipeline;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.core.state.State;
import org.netverdict.rules.RuleCompiler;

/** What must hold for every analysis and format together, checked on the sample incident. */
class ContractTest {
  private static final Path SAMPLES = Cli.ROOT.resolve("sample-events");

  static Stream<Path> samples() throws IOException {
    return Files.list(SAMPLES).filter(file -> !file.endsWith("README.md")).sorted();
  }

  @Test
  void theVerdictsAreTheSameOnEveryRunAndForAnyBatchSize() {
    String first = Cli.run("analyze", SAMPLES, "--all", "--out", "-").out();
    assertThat(first).isNotEmpty();
    for (int size : new int[] {1, 7, 1_000_000}) {
      assertThat(Cli.run("analyze", SAMPLES, "--all", "--out", "-", "--batch-size", size).out())
          .isEqualTo(first);
    }
  }

  @Test
  void savingAndReopeningTheStateBetweenAnyEventsChangesNoVerdict(@TempDir Path folder)
      throws IOException {
    List<Event> events = new ArrayList<>();
    EventReader reader =
        new FileInputs(
                List.of(SAMPLES.toString()), ReadOptions.NONE, State.inMemory(), rejection -> {})
            .merged(Integer.MAX_VALUE);
    assertThat(reader.read(events)).isFalse();
    RuleSet rules = new RuleCompiler(new YamlReader(), Site.DEFAULT).compile(null, Map.of());
    Results undisturbed =
        new Pipeline(Site.DEFAULT, State.inMemory(), rules, Map.of()).accept(events);

    Results pieced = Results.empty();
    Random random = new Random(5);
    for (int from = 0; from < events.size(); ) {
      int to = Math.min(events.size(), from + 1 + random.nextInt(40));
      try (StateFolder storage = StateFolder.open(folder)) {
        State state = State.on(storage);
        Results piece =
            new Pipeline(Site.DEFAULT, state, rules, Map.of()).accept(events.subList(from, to));
        pieced.verdicts().addAll(piece.verdicts());
        pieced.points().addAll(piece.points());
        pieced.faults().addAll(piece.faults());
        state.save();
        storage.commit();
      }
      from = to;
    }
    assertThat(undisturbed.faults()).isEmpty();
    assertThat(pieced.faults()).isEmpty();
    assertThat(pieced.verdicts()).isNotEmpty().containsExactlyElementsOf(undisturbed.verdicts());
    assertThat(pieced.points()).containsExactlyElementsOf(undisturbed.points());
  }

  @ParameterizedTest
  @MethodSource("samples")
  void aDamagedSampleNeverCausesAnInternalError(Path sample, @TempDir Path folder)
      throws IOException {
    Random random = new Random(11);
    for (int round = 0; round < 4; round++) {
      byte[] bytes = Files.readAllBytes(sample);
      for (int change = 0; change < 1 + bytes.length / 1500; change++) {
        bytes[random.nextInt(bytes.length)] =
            (byte) (round % 2 == 0 ? '0' + random.nextInt(10) : random.nextInt());
      }
      Cli run =
          Cli.run(
              "analyze", Files.write(folder.resolve(sample.getFileName()), bytes), "--out", "-");
      assertThat(run.err()).doesNotContain("internal error", "Exception", " failed on ");
    }
  }
}
