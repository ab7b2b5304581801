package org.netverdict.app.rules;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.netverdict.app.Exit;
import org.netverdict.app.Terminal;
import org.netverdict.app.analyze.AnalyzeCommand;
import org.netverdict.app.config.Configuration;
import org.netverdict.app.config.ReadFlags;
import org.netverdict.app.config.SiteFlags;
import org.netverdict.connectors.input.FileInputs;
import org.netverdict.core.UserError;
import org.netverdict.core.Verdict;
import org.netverdict.core.Words;
import org.netverdict.core.format.ReadOptions;
import org.netverdict.core.pipeline.Pipeline;
import org.netverdict.core.state.State;
import org.netverdict.rules.CompiledRules;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.StringNode;

/** Turns a verdict into a test case. */
@Command(
    name = "capture",
    description =
        "Write a test case that expects a verdict, with as little of the input as gives it.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExample:%n",
    footer = "  netverdict rules capture 3f9c2a7e logs/alert_fast.txt")
final class CaptureCommand implements Callable<Integer> {
  private static final long MOST_BYTES = 8 << 20;
  private static final int MOST_FILES_TRIED = 12;

  private final Terminal terminal;

  @Parameters(
      index = "0",
      paramLabel = "VERDICT_ID",
      description = "Its event.id, or the start of it.")
  String id = "";

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "INPUT",
      description = "The files that gave the verdict.")
  List<String> arguments = new ArrayList<>();

  @Mixin SiteFlags site = new SiteFlags();
  @Mixin ReadFlags read = new ReadFlags();

  CaptureCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    Configuration configuration = site.configuration();
    Path folder = site.rulesFolder(configuration);
    if (folder == null || arguments.contains("-")) {
      throw new UserError(
          "a case needs files as input, and a rule folder to go in: give --rules DIR");
    }
    CompiledRules rules = site.rules(configuration);
    Supplier<Pipeline> pipelines =
        () -> Workbench.pipeline(configuration, rules, site.models(configuration));
    List<Verdict> found = new ArrayList<>();
    new Workbench(terminal, read)
        .replay(
            arguments,
            Map.of(
                pipelines.get(),
                verdict ->
                    found.addAll(verdict.id().startsWith(id) ? List.of(verdict) : List.of())));
    if (found.size() != 1) {
      throw new UserError(
          "this input gives "
              + Words.count(found.size(), "verdict")
              + " whose id starts with "
              + Words.quoted(id)
              + "; \"netverdict analyze --out -\" shows the ids");
    }
    Verdict verdict = found.get(0);
    String name = verdict.outcome().replaceAll("\\W", "_") + "-" + verdict.id().substring(0, 8);
    Path file = folder.resolve("tests").resolve(name + ".yaml");
    if (Files.exists(file)) {
      throw new UserError(file + " exists already");
    }
    Path scratch = Files.createTempDirectory("netverdict-case-");
    try {
      List<Path> inputs = shrink(verdict, pipelines, scratch);
      write(file, name, verdict, inputs);
    } finally {
      try (Stream<Path> left = Files.list(scratch)) {
        left.forEach(copy -> copy.toFile().delete());
      }
      Files.delete(scratch);
    }
    terminal.out().println("Wrote " + file + ". It holds real input: read it before you share it.");
    return Exit.DONE;
  }

  /**
   * Leaves out each file that is not needed and, of a log, the lines that do not name the subject.
   */
  private List<Path> shrink(Verdict verdict, Supplier<Pipeline> pipelines, Path scratch)
      throws IOException {
    List<Path> kept = new ArrayList<>();
    quietly(arguments).files().forEach(input -> kept.add(Path.of(input.name())));
    for (Path input : kept.size() <= MOST_FILES_TRIED ? List.copyOf(kept) : List.<Path>of()) {
      int at = kept.indexOf(input);
      kept.remove(at);
      if (kept.isEmpty() || !gives(verdict, kept, pipelines.get())) {
        kept.add(at, extract(input, verdict, scratch.resolve(at + "-" + input.getFileName())));
        if (!gives(verdict, kept, pipelines.get())) {
          kept.set(at, input);
        }
      }
    }
    if (kept.stream().mapToLong(input -> input.toFile().length()).sum() > MOST_BYTES) {
      throw new UserError(
          "this verdict needs more than 8 MB of input; cut the input down to the time around "
              + verdict.time());
    }
    return kept;
  }

  /** Latin-1 copies any byte. The first line stays unless it is an event, as it may be a header. */
  private static Path extract(Path input, Verdict verdict, Path copy) throws IOException {
    Pattern subject =
        Pattern.compile("(?<![\\d.])" + Pattern.quote(verdict.subject().toString()) + "(?!\\d)");
    try (BufferedReader lines = Files.newBufferedReader(input, ISO_8859_1);
        Writer out = Files.newBufferedWriter(copy, ISO_8859_1)) {
      boolean first = true;
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        if (subject.matcher(line).find() || (first && !line.matches(".*\\d:\\d\\d.*"))) {
          out.write(line + "\n");
        }
        first = false;
      }
    }
    return Files.setLastModifiedTime(copy, Files.getLastModifiedTime(input));
  }

  private boolean gives(Verdict wanted, List<Path> files, Pipeline pipeline) throws IOException {
    FileInputs inputs = quietly(files.stream().map(Path::toString).toList());
    List<Verdict> verdicts = new ArrayList<>();
    inputs
        .merged(AnalyzeCommand.BATCH_SIZE)
        .forEachBatch(batch -> verdicts.addAll(pipeline.accept(batch).verdicts()));
    verdicts.addAll(pipeline.finish().verdicts());
    return inputs.rejected() == 0
        && verdicts.stream()
            .anyMatch(verdict ->
                verdict.rule().equals(wanted.rule())
                    && verdict.subject().equals(wanted.subject())
                    && verdict.outcome().equals(wanted.outcome())
                    && verdict.severity() == wanted.severity());
  }

  private FileInputs quietly(List<String> files) {
    return new FileInputs(files, read.options(), State.inMemory(), rejection -> {});
  }

  private void write(Path file, String name, Verdict verdict, List<Path> inputs)
      throws IOException {
    Path data = Files.createDirectories(file.resolveSibling(name));
    List<String> lines =
        new ArrayList<>(
            List.of("- name: " + quoted(verdict.rule() + " on " + verdict.subject()), "  input:"));
    for (Path input : inputs) {
      String copy =
          (inputs.indexOf(input) + 1)
              + "-"
              + input.getFileName().toString().replaceFirst("^\\d+-", "");
      Files.write(data.resolve(copy), Files.readAllBytes(input));
      lines.add("    - {file: " + quoted(name + "/" + copy) + ", " + options(verdict) + "}");
    }
    if (!site.overrides().isEmpty()) {
      lines.add("  set: " + map(site.overrides()));
    }
    lines.add("  expect:");
    lines.add(
        "    - "
            + map(
                Map.of(
                    "rule",
                    verdict.rule(),
                    "outcome",
                    verdict.outcome(),
                    "subject",
                    verdict.subject(),
                    "severity",
                    verdict.severity())));
    Files.write(file, lines, StandardOpenOption.CREATE_NEW);
  }

  /** The year is pinned, as a copy has another date than the file that it was guessed from. */
  private String options(Verdict verdict) {
    ReadOptions options = read.options();
    StringJoiner text = new StringJoiner(", ");
    text.add(
        "year: "
            + Objects.requireNonNullElse(
                options.year(), verdict.time().atZone(ZoneOffset.UTC).getYear()));
    Optional.ofNullable(options.format())
        .ifPresent(format -> text.add("format: " + quoted(format)));
    Optional.ofNullable(options.timezone())
        .ifPresent(zone -> text.add("timezone: " + quoted(zone)));
    Optional.ofNullable(options.interval())
        .ifPresent(interval -> text.add("interval: " + interval.toMillis() + "ms"));
    Optional.of(options.columns())
        .filter(columns -> !columns.isEmpty())
        .ifPresent(columns -> text.add("columns: " + map(columns)));
    Optional.of(options.samplingRates())
        .filter(rates -> !rates.isEmpty())
        .ifPresent(rates -> text.add("sampling: " + map(rates)));
    return text.toString();
  }

  private static String map(Map<String, ?> values) {
    return new TreeMap<>(values)
        .entrySet().stream()
            .map(entry ->
                (entry.getKey().matches("[\\w.]+") ? entry.getKey() : quoted(entry.getKey()))
                    + ": "
                    + quoted(entry.getValue()))
            .collect(Collectors.joining(", ", "{", "}"));
  }

  private static String quoted(Object value) {
    return new StringNode(value.toString()).toString();
  }
}
