package org.netverdict.app.analyze;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.netverdict.app.Terminal;
import org.netverdict.app.config.Configuration;
import org.netverdict.app.config.ReadFlags;
import org.netverdict.app.config.SiteFlags;
import org.netverdict.app.console.DemoConsole;
import org.netverdict.core.UserError;
import org.netverdict.core.state.State;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Judges the sample incident. */
@Command(
    name = "demo",
    description = "Judge the sample incident. Needs no server.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  netverdict demo",
      "  netverdict demo --console",
      "  netverdict demo --set scan.d_thres=0.9 --out -",
      "",
      "Unless told otherwise, it writes to the folder netverdict-demo."
    })
public final class DemoCommand implements Callable<Integer> {
  private static final Path FOLDER = Path.of("netverdict-demo");
  private static final Set<String> WITH_CONSOLE = Set.of("--console", "--set", "--debug");

  private final Terminal terminal;

  @Spec CommandSpec command = CommandSpec.create();

  @Option(
      names = "--console",
      description =
          "Serve the console on it, on this machine only, until Ctrl-C. Of the other options it"
              + " takes --set.")
  boolean console;

  @Mixin OutputFlags outputs = new OutputFlags();
  @Mixin SiteFlags site = new SiteFlags();

  DemoCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Path samples = Path.of(System.getProperty("netverdict.home", "")).resolve("sample-events");
    List<String> files;
    try (Stream<Path> listed = Files.list(samples)) {
      files =
          listed
              .filter(file -> !file.endsWith("README.md"))
              .map(DemoCommand::shortest)
              .sorted()
              .toList();
    }
    if (console) {
      if (!command.commandLine().getParseResult().matchedOptions().stream()
          .allMatch(option -> WITH_CONSOLE.contains(option.longestName()))) {
        throw new UserError("--console takes no other option but --set");
      }
      return DemoConsole.run(terminal, FOLDER.resolve("console"), files, site);
    }
    if (outputs.report == null && !outputs.takesStandardOutput()) {
      outputs.report = Files.createDirectories(FOLDER).resolve("report.html");
    }
    if (outputs.out == null) {
      outputs.out = Files.createDirectories(FOLDER).resolve("verdicts.ndjson").toString();
    }
    // The story is the same in every folder, whatever netverdict.yaml lies there.
    Configuration configuration = Configuration.forFiles(site.namedConfigFile());
    State state = State.inMemory();
    return new Analyzer(terminal, new ReadFlags().inputs(files, state, terminal), outputs)
        .run(() -> site.pipeline(configuration, state), state, AnalyzeCommand.BATCH_SIZE);
  }

  private static String shortest(Path file) {
    Path here = Path.of("").toAbsolutePath();
    return (file.startsWith(here) ? here.relativize(file) : file).toString();
  }
}
