package org.netverdict.app.service;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.netverdict.app.Exit;
import org.netverdict.app.Terminal;
import org.netverdict.app.config.Configuration;
import org.netverdict.app.config.SiteFlags;
import org.netverdict.cluster.ClusterSettings;
import org.netverdict.cluster.Member;
import org.netverdict.core.UserError;
import org.netverdict.core.Words;
import org.netverdict.core.config.Problems;
import org.netverdict.core.output.Output;
import org.netverdict.core.pipeline.Pipeline;
import org.netverdict.core.state.State;
import org.netverdict.routes.delivery.OutputSettings;
import org.netverdict.rules.RuleFiles;
import org.netverdict.rules.cases.CaseRunner;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Finds every mistake in a site's set-up, without touching its state. */
@Command(
    name = "check",
    description = "Validate the configuration, rules and models, and list every mistake.",
    footerHeading = "%nExamples:%n",
    footer = {"  netverdict check", "  netverdict check --config site/netverdict.yaml --connect"})
public final class CheckCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Mixin SiteFlags site = new SiteFlags();

  @Option(
      names = "--connect",
      description = "Also try each output, and a cluster's brokers. Nothing is sent.")
  boolean connect;

  CheckCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    ServiceSettings settings = ServiceSettings.read(site);
    Configuration configuration = settings.configuration();
    Problems others = new Problems();
    collect(others, configuration::requireValid);
    collect(others, () -> checkRulesAndModels(configuration));
    others.throwIfAny();
    terminal
        .out()
        .printf(
            "%s is valid, with %s and %s; so are the rules and models.%n",
            ServiceSettings.file(site),
            Words.count(settings.inputs().size(), "input"),
            Words.count(settings.outputs().size(), "output"));
    boolean failed = false;
    for (OutputSettings output : connect ? settings.outputs() : List.<OutputSettings>of()) {
      failed |= !works(output);
    }
    if (connect && settings.cluster().isPresent()) {
      failed |= !works(settings.cluster().get().settings());
    }
    return failed ? Exit.FAILED : Exit.DONE;
  }

  private boolean works(ClusterSettings cluster) {
    try {
      Member.check(cluster);
      terminal.out().println("The cluster's brokers answer.");
      return true;
    } catch (UserError e) {
      terminal.error("cluster: " + e.getMessage());
      return false;
    }
  }

  private void checkRulesAndModels(Configuration configuration) {
    Path folder = site.rulesFolder(configuration);
    boolean present = folder != null && Files.exists(folder);
    if (folder != null && !present) {
      terminal.error("the rules folder " + folder + " is missing; only the shipped rules apply");
    }
    RuleFiles own = present ? RuleFiles.read(requireNonNull(folder)) : RuleFiles.NONE;
    Map<String, Path> models = site.models(configuration);
    CaseRunner cases = new CaseRunner(site.compiler(configuration), own, site.overrides(), models);
    cases.check(own);
    // Starting an analysis checks its model.
    new Pipeline(configuration.site(), State.inMemory(), cases.rules(), models).settle();
  }

  private static void collect(Problems problems, Runnable check) {
    try {
      check.run();
    } catch (UserError e) {
      problems.add("", String.valueOf(e.getMessage()));
    }
  }

  private boolean works(OutputSettings settings) {
    try (Output output = settings.output()) {
      output.check();
      terminal.out().println("Output " + settings.name() + " works.");
      return true;
    } catch (IOException | UserError e) {
      terminal.error("output " + settings.name() + ": " + e.getMessage());
      return false;
    }
  }
}
