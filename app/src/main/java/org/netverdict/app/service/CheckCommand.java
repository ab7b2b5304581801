package org.netverdict.app.service;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.netverdict.app.Exit;
import org.netverdict.app.Terminal;
import org.netverdict.app.config.Configuration;
import org.netverdict.app.config.SiteFlags;
import org.netverdict.cluster.ClusterSettings;
import org.netverdict.cluster.Member;
import org.netverdict.core.Fingerprint;
import org.netverdict.core.Severity;
import org.netverdict.core.Subject;
import org.netverdict.core.UserError;
import org.netverdict.core.Verdict;
import org.netverdict.core.Words;
import org.netverdict.core.config.Problems;
import org.netverdict.core.output.Output;
import org.netverdict.core.pipeline.Pipeline;
import org.netverdict.core.playbook.Responder;
import org.netverdict.core.state.State;
import org.netverdict.routes.delivery.OutputSettings;
import org.netverdict.routes.workflow.ResponderSettings;
import org.netverdict.rules.RuleFiles;
import org.netverdict.rules.cases.CaseRunner;
import org.netverdict.rules.lang.Rule;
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
      description =
          "Also try each output and responder, and a cluster's brokers. Nothing is sent without"
              + " --send-test.")
  boolean connect;

  @Option(
      names = "--send-test",
      paramLabel = "OUTPUT",
      arity = "0..*",
      description =
          "Send a test verdict to these outputs. Default: each webhook and e-mail output.")
  @Nullable List<String> tested;

  CheckCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    ServiceSettings settings = ServiceSettings.read(site);
    Configuration configuration = settings.configuration();
    Problems others = new Problems();
    collect(others, configuration::requireValid);
    collect(others, () -> checkRulesAndModels(configuration, settings.outputs()));
    others.throwIfAny();
    terminal
        .out()
        .printf(
            "%s is valid, with %s and %s; so are the rules and models.%n",
            ServiceSettings.file(site),
            Words.count(settings.inputs().size(), "input"),
            Words.count(settings.outputs().size(), "output"));
    boolean failed = false;
    List<OutputSettings> toTest = toTest(settings.outputs());
    for (OutputSettings output : connect ? settings.outputs() : toTest) {
      failed |= !works(output, toTest.contains(output));
    }
    for (ResponderSettings responder :
        connect ? settings.responders() : List.<ResponderSettings>of()) {
      failed |= !works(responder);
    }
    if (connect && settings.cluster().isPresent()) {
      failed |= !works(settings.cluster().get().settings());
    }
    return failed ? Exit.FAILED : Exit.DONE;
  }

  private boolean works(ResponderSettings settings) {
    try (Responder responder = settings.responder()) {
      terminal.out().println("Responder " + settings.name() + ": " + responder.check() + ".");
      return true;
    } catch (IOException | UserError e) {
      terminal.error(settings + ": " + e.getMessage());
      return false;
    }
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

  private void checkRulesAndModels(Configuration configuration, List<OutputSettings> outputs) {
    Path folder = site.rulesFolder(configuration);
    boolean present = folder != null && Files.exists(folder);
    if (folder != null && !present) {
      terminal.error("the rules folder " + folder + " is missing; only the shipped rules apply");
    }
    RuleFiles own = present ? RuleFiles.read(requireNonNull(folder)) : RuleFiles.NONE;
    Map<String, Path> models = site.models(configuration);
    CaseRunner cases = new CaseRunner(site.compiler(configuration), own, site.overrides(), models);
    cases.check(own);
    outputs.forEach(output -> noteUnknownOutcomes(output, cases.rules().book().rules()));
    // Starting an analysis checks its model.
    new Pipeline(configuration.site(), State.inMemory(), cases.rules(), models).settle();
  }

  /** This is no mistake, since a rule may work an outcome's name out, or be added later. */
  private void noteUnknownOutcomes(OutputSettings output, List<Rule> rules) {
    Set<String> known =
        rules.stream().flatMap(rule -> rule.outcomes().stream()).collect(Collectors.toSet());
    for (String outcome : new TreeSet<>(output.filter().outcomes())) {
      if (!known.contains(outcome)
          && rules.stream().noneMatch(rule -> rule.text().contains('"' + outcome + '"'))) {
        terminal.error(
            output
                + ": no rule names the outcome "
                + Words.quoted(outcome)
                + Words.nearest(outcome, known)
                    .map(near -> "; did you mean \"" + near + "\"?")
                    .orElse(""));
      }
    }
  }

  private static void collect(Problems problems, Runnable check) {
    try {
      check.run();
    } catch (UserError e) {
      problems.add("", String.valueOf(e.getMessage()));
    }
  }

  private List<OutputSettings> toTest(List<OutputSettings> outputs) {
    List<String> chosen = tested;
    if (chosen == null) {
      return List.of();
    }
    List<String> names = outputs.stream().map(OutputSettings::name).toList();
    for (String name : chosen) {
      if (!names.contains(name)) {
        throw new UserError(
            "there is no output " + Words.quoted(name) + Words.suggestion(name, names));
      }
    }
    List<OutputSettings> found =
        outputs.stream()
            .filter(output -> chosen.isEmpty() ? output.notifies() : chosen.contains(output.name()))
            .toList();
    if (found.isEmpty()) {
      throw new UserError("no output is a webhook or e-mail; name one after --send-test");
    }
    return found;
  }

  private boolean works(OutputSettings settings, boolean sending) {
    String name = settings.name();
    try (Output output = settings.output()) {
      if (sending) {
        List<Output.Refusal> refusals = output.deliver(List.of(testVerdict()));
        if (!refusals.isEmpty() || !output.warning().isEmpty()) {
          throw new IOException(
              refusals.isEmpty() ? output.warning() : refusals.getFirst().reason());
        }
        terminal.out().println("Output " + name + ": a test verdict was sent.");
      } else {
        output.check();
        String offer =
            settings.notifies() ? " To send a message, add --send-test " + name + "." : "";
        terminal.out().println("Output " + name + ": " + output.checked() + "." + offer);
      }
      return true;
    } catch (IOException | UserError e) {
      terminal.error("output " + name + ": " + e.getMessage());
      return false;
    }
  }

  private static Verdict testVerdict() {
    Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    String id = Fingerprint.of("test", now);
    return new Verdict(
        id,
        now,
        id,
        "health",
        "test",
        Subject.of("netverdict"),
        Severity.LOW,
        false,
        true,
        false,
        "This is a test from \"netverdict check\". Nothing has happened.",
        "",
        "Test of an output",
        "",
        null,
        List.of(),
        "",
        Map.of());
  }
}
