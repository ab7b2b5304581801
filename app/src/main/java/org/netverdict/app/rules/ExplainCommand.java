package org.netverdict.app.rules;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.app.Exit;
import org.netverdict.app.Terminal;
import org.netverdict.app.config.Configuration;
import org.netverdict.app.config.ReadFlags;
import org.netverdict.app.config.ServerSettings;
import org.netverdict.app.config.SiteFlags;
import org.netverdict.connectors.json.VerdictDocument;
import org.netverdict.core.Subject;
import org.netverdict.core.UserError;
import org.netverdict.core.Verdict;
import org.netverdict.core.Words;
import org.netverdict.rules.CompiledRules;
import org.netverdict.rules.Exemption;
import org.netverdict.rules.RuleBook;
import org.netverdict.rules.explain.Inquiry;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

/** Says why a verdict was reached, or how near it came. */
@Command(
    name = "explain",
    description =
        "Show the evidence, thresholds, rule and versions behind a verdict. For a subject, also the"
            + " rules that came nearest, what failed and by how much.",
    sortOptions = false,
    customSynopsis = {
      "netverdict explain --subject ADDRESS [OPTIONS] INPUT...",
      "       netverdict explain VERDICT_ID [OPTIONS] [INPUT...]"
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  netverdict explain --subject 10.0.0.5 logs/alert_fast.txt",
      "  netverdict explain 3f9c2a7e",
      "  netverdict explain 3f9c2a7e verdicts.ndjson",
      "",
      "An id alone is sought in the configured file and Elasticsearch outputs, and in the",
      "verdict files of the working folder."
    })
public final class ExplainCommand implements Callable<Integer> {
  private static final int VERDICTS_SHOWN = 20;
  private static final int SHIPPED_MISSES_SHOWN = 4;
  private static final int MISSES_SHOWN = 10;

  private final Terminal terminal;

  @Parameters(
      arity = "1..*",
      paramLabel = "INPUT",
      description = "Sensor input to replay or, after an id, files of verdicts.")
  List<String> arguments = new ArrayList<>();

  @Option(
      names = "--subject",
      paramLabel = "ADDRESS",
      description = "An address, a network, or a name from a table.")
  @Nullable String subject;

  @Option(
      names = "--elasticsearch",
      paramLabel = "URL",
      description = "Seek the id here. " + ServerSettings.ELASTICSEARCH_HELP)
  @Nullable String url;

  @Mixin SiteFlags site = new SiteFlags();
  @Mixin ReadFlags read = new ReadFlags();

  ExplainCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    Configuration configuration = site.configuration();
    return subject != null ? explainSubject(configuration, subject) : explainId(configuration);
  }

  private int explainId(Configuration configuration) throws IOException {
    String id = arguments.get(0).toLowerCase(Locale.ROOT);
    if (!id.matches("\\p{XDigit}{6,32}")) {
      throw new UserError(
          Words.quoted(arguments.get(0))
              + " is not a verdict's event.id; to ask about a host, use --subject ADDRESS INPUT");
    }
    List<Path> written = new ArrayList<>();
    List<String> raw = new ArrayList<>();
    for (String input : arguments.subList(1, arguments.size())) {
      if (WrittenVerdicts.holdsVerdicts(Path.of(input))) {
        written.add(Path.of(input));
      } else {
        raw.add(input);
      }
    }
    CompiledRules rules = site.rules(configuration);
    List<JsonNode> found = new ArrayList<>();
    int status = Exit.DONE;
    if (!raw.isEmpty()) {
      Consumer<Verdict> seeker =
          verdict ->
              found.addAll(verdict.id().startsWith(id) ? List.of(document(verdict)) : List.of());
      status =
          new Workbench(terminal, read)
              .replay(
                  raw,
                  Map.of(
                      Workbench.pipeline(configuration, rules, site.models(configuration)),
                      seeker));
    } else if (written.isEmpty() && url == null) {
      WrittenVerdicts.around(site.configFile()).find(id).ifPresent(found::add);
    } else {
      WrittenVerdicts.in(
              written, url == null ? List.of() : List.of(ServerSettings.elasticsearch(url)))
          .find(id)
          .ifPresent(found::add);
    }
    if (found.isEmpty()) {
      throw new UserError(
          "no verdict "
              + id
              + " was found; after the id, name the file of verdicts or the input that gave it");
    }
    found.forEach(verdict -> Lines.print(terminal, new VerdictStory(rules).of(verdict)));
    return status;
  }

  private int explainSubject(Configuration configuration, String text) throws IOException {
    CompiledRules rules = site.rules(configuration);
    Subject asked = parse(text);
    Inquiry inquiry = new Inquiry(rules, asked);
    List<Verdict> verdicts = new ArrayList<>();
    Consumer<Verdict> collector =
        verdict ->
            verdicts.addAll(inquiry.concerns(verdict.subject()) ? List.of(verdict) : List.of());
    int status =
        new Workbench(terminal, read)
            .replay(
                arguments,
                Map.of(
                    Workbench.pipeline(configuration, inquiry, site.models(configuration)),
                    collector));

    List<Verdict> loud = verdicts.stream().filter(verdict -> !verdict.quiet()).toList();
    List<String> lines = new ArrayList<>();
    lines.add(
        asked
            + " has "
            + (loud.isEmpty() ? "no verdict" : Words.count(loud.size(), "verdict"))
            + (loud.size() > VERDICTS_SHOWN
                ? "; these are the last " + VERDICTS_SHOWN + "."
                : "."));
    if (inquiry.factTypes().isEmpty()) {
      boolean away = !configuration.site().isHome(asked);
      lines.add(
          "No rule was shown a fact about it: it is not in this input, or no analysis found"
              + " anything to measure."
              + (away ? " It is outside home_networks, where no host's situation is kept." : ""));
    }
    lines.add("");
    loud.stream()
        .skip(Math.max(0, loud.size() - VERDICTS_SHOWN))
        .forEach(verdict -> lines.addAll(new VerdictStory(rules).of(document(verdict))));
    Map<String, Verdict> lastQuiet = new TreeMap<>();
    verdicts.stream()
        .filter(Verdict::quiet)
        .forEach(verdict -> lastQuiet.put(verdict.analysis(), verdict));
    for (Verdict verdict : lastQuiet.values()) {
      lines.add("Last quiet outcome of " + verdict.analysis() + ":");
      lines.addAll(new VerdictStory(rules).of(document(verdict)));
    }
    lines.addAll(
        nearest(
            inquiry.nearMisses(verdicts.stream().map(Verdict::rule).collect(Collectors.toSet())),
            rules.book()));
    Lines.print(terminal, lines);
    return status;
  }

  /** What an exception hid and the site's own rules are what a user most likely asks about. */
  private static List<String> nearest(List<Inquiry.NearMiss> misses, RuleBook book) {
    Predicate<Inquiry.NearMiss> first = miss -> miss.distance() < 0 || book.isSites(miss.rule());
    List<String> lines =
        new ArrayList<>(
            misses.isEmpty() ? List.of() : List.of("Nearest rules that gave no verdict:"));
    Stream.concat(
            misses.stream().filter(first).limit(MISSES_SHOWN),
            misses.stream().filter(first.negate()).limit(SHIPPED_MISSES_SHOWN))
        .forEach(miss -> {
          lines.add("  " + miss.rule().id().name() + " (" + miss.rule().place() + ")");
          miss.reasons().forEach(reason -> lines.add("    " + reason));
        });
    return lines;
  }

  private static Subject parse(String text) {
    try {
      return Exemption.subject(text);
    } catch (IllegalArgumentException e) {
      throw new UserError("--subject: " + e.getMessage(), e);
    }
  }

  private static JsonNode document(Verdict verdict) {
    return WrittenVerdicts.JSON.readTree(VerdictDocument.of(verdict).toBytes());
  }
}
