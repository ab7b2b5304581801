package org.netverdict.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.netverdict.connectors.yaml.YamlReader;
import org.netverdict.core.Address;
import org.netverdict.core.Results;
import org.netverdict.core.Site;
import org.netverdict.core.UserError;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.event.Signature;
import org.netverdict.core.groups.AlertGroupsType;
import org.netverdict.core.pipeline.Pipeline;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.core.state.State;

/** A site folder and a pipeline with only the alert groups, for tests to write rules against. */
final class RuleFixture {
  static final Instant START = Instant.parse("2027-01-02T10:00:00Z");
  static final RuleCompiler COMPILER = new RuleCompiler(new YamlReader(), Site.DEFAULT);

  final Path folder;
  final List<Event> events = new ArrayList<>();

  RuleFixture(Path folder) {
    this.folder = folder;
  }

  RuleFixture file(String name, String text) {
    try {
      Files.createDirectories(folder.resolve(name).getParent());
      Files.writeString(folder.resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return this;
  }

  static String rule(String name, String when) {
    return rule(name, when, "verdicts.raise(\"" + name + "\", $a);");
  }

  static String rule(String name, String when, String then) {
    return "rule \"" + name + "\"\nwhen\n  " + when + "\nthen\n  " + then + "\nend\n";
  }

  RuleFixture alert(int second, long sid, String source, String destination, int port) {
    Signature signature = new Signature(1, sid, 1, "ET TEST \"number\" " + sid, "Misc activity", 2);
    events.add(
        new IdsAlert(
            START.plusSeconds(second),
            signature,
            Address.parse(source),
            40000,
            Address.parse(destination),
            port,
            "tcp",
            "",
            false,
            ""));
    return this;
  }

  RuleFixture burst(int from, int count, String destination, int port) {
    IntStream.range(0, count)
        .forEach(n -> alert(from + n, 100, "203.0.113." + (1 + n % 200), destination, port));
    return this;
  }

  CompiledRules compile() {
    return COMPILER.compile(folder, Map.of());
  }

  /** Returns the mistakes, with the folder's name left out. */
  String problems() {
    try {
      compile();
      return "";
    } catch (UserError e) {
      return e.getMessage().replace(folder + "/", "");
    }
  }

  static Pipeline pipeline(RuleSet rules) {
    return new Pipeline(
        Site.DEFAULT, State.inMemory(), rules, Map.of(), List.of(new AlertGroupsType()));
  }

  Results run() {
    return run(compile());
  }

  Results run(RuleSet rules) {
    Pipeline pipeline = pipeline(rules);
    events.sort(Comparator.comparing(Event::time));
    Results results = pipeline.accept(events);
    Results last = pipeline.finish();
    results.verdicts().addAll(last.verdicts());
    results.faults().addAll(last.faults());
    return results;
  }

  /** Returns each verdict as "second outcome subject", and insists that no rule failed. */
  List<String> verdicts() {
    Results results = run();
    assertThat(results.faults()).isEmpty();
    return brief(results);
  }

  static List<String> brief(Results results) {
    return results.verdicts().stream()
        .map(verdict ->
            Duration.between(START, verdict.time()).toSeconds()
                + " "
                + verdict.outcome()
                + " "
                + verdict.subject())
        .toList();
  }
}
