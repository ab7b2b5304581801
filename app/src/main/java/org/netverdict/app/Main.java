package org.netverdict.app;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.netverdict.app.analyze.AnalyzeCommand;
import org.netverdict.app.analyze.DemoCommand;
import org.netverdict.app.analyze.ParseCommand;
import org.netverdict.app.console.ConsoleCommand;
import org.netverdict.app.incident.ActionsCommand;
import org.netverdict.app.incident.IncidentsCommand;
import org.netverdict.app.model.ModelCommand;
import org.netverdict.app.rules.ExplainCommand;
import org.netverdict.app.rules.RulesCommand;
import org.netverdict.app.scan.ScanCommand;
import org.netverdict.app.service.CheckCommand;
import org.netverdict.app.service.DeadLettersCommand;
import org.netverdict.app.service.InitCommand;
import org.netverdict.app.service.RunCommand;
import org.netverdict.app.service.StatusCommand;
import org.netverdict.app.setup.SetupCommand;
import org.netverdict.app.situation.SituationCommand;
import org.netverdict.core.UserError;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The command line. */
@Command(
    name = "netverdict",
    description =
        "Judges Snort alerts, Nmap scans and NetFlow with models and rules that you can edit.",
    synopsisSubcommandLabel = "COMMAND",
    footerHeading = "%nExamples:%n",
    footer = {
      "  netverdict demo",
      "  netverdict analyze alert_fast.txt scans/ flows.pcap --out verdicts.ndjson",
      "  netverdict analyze --help",
      "",
      "Exit status: 0 done; 1 done, but input was rejected or a test failed;",
      "2 nothing could be done."
    })
public final class Main {
  private static final List<Class<?>> COMMANDS =
      List.of(
          DemoCommand.class,
          AnalyzeCommand.class,
          RulesCommand.class,
          ExplainCommand.class,
          ParseCommand.class,
          ModelCommand.class,
          ScanCommand.class,
          InitCommand.class,
          SetupCommand.class,
          CheckCommand.class,
          RunCommand.class,
          ConsoleCommand.class,
          StatusCommand.class,
          DeadLettersCommand.class,
          IncidentsCommand.class,
          ActionsCommand.class,
          SituationCommand.class,
          CompletionCommand.class);

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  @Option(
      names = "--debug",
      scope = ScopeType.INHERIT,
      description = "Show stack traces and the libraries' logs.")
  boolean debug;

  private Main() {}

  public static void main(String[] arguments) {
    System.exit(run(Terminal.system(), arguments));
  }

  /**
   * Runs one command and returns its exit status. A command's constructor may take the terminal.
   */
  public static int run(Terminal terminal, String... arguments) {
    boolean debug = Arrays.asList(arguments).contains("--debug");
    if (debug) {
      System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "info");
    }
    // No option takes one of these types, and looking them up would slow every start.
    System.setProperty("picocli.converters.excludes", "java\\.sql\\..*");
    CommandLine commands = new CommandLine(new Main(), new CommandFactory(terminal));
    addCommands(commands, arguments);
    commands
        .getCommandSpec()
        .version(
            "netverdict "
                + Objects.requireNonNullElse(
                    Main.class.getPackage().getImplementationVersion(), "(not packaged)"));
    commands
        .setOut(terminal.out())
        .setErr(terminal.err())
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true);
    commands.setParameterExceptionHandler((mistake, _) -> usageError(mistake));
    commands.setExecutionExceptionHandler(
        (failure, command, parsed) -> failed(failure, debug, terminal));
    try {
      return commands.execute(arguments);
    } catch (OutOfMemoryError e) {
      return failed(
          new UserError("out of memory; give Java more, as in JAVA_OPTS=-Xmx4g", e),
          debug,
          terminal);
    } finally {
      terminal.out().flush();
    }
  }

  /**
   * Describing a command takes time, so all but the one that is named get only their line of help.
   */
  private static void addCommands(CommandLine root, String[] arguments) {
    String named =
        Stream.of(arguments).filter(word -> !word.startsWith("-")).findFirst().orElse("");
    for (Class<?> type : COMMANDS) {
      Command about = type.getAnnotation(Command.class);
      if (about.name().equals(named) || named.equals("completion")) {
        root.addSubcommand(type);
      } else {
        CommandSpec line = CommandSpec.create();
        line.usageMessage().description(about.description());
        root.addSubcommand(about.name(), line);
      }
    }
  }

  private static int usageError(ParameterException mistake) {
    CommandLine command = mistake.getCommandLine();
    PrintWriter err = command.getErr();
    if (command.getParseResult() != null && command.getParseResult().originalArgs().isEmpty()) {
      command.usage(err);
    } else {
      err.println("netverdict: " + mistake.getMessage());
      UnmatchedArgumentException.printSuggestions(mistake, err);
      err.println("See \"" + command.getCommandSpec().qualifiedName() + " --help\".");
    }
    return Exit.FAILED;
  }

  private static int failed(Exception failure, boolean debug, Terminal terminal) {
    Throwable cause = failure instanceof UncheckedIOException ? failure.getCause() : failure;
    String message;
    if (cause instanceof UserError) {
      message = String.valueOf(cause.getMessage());
    } else if (cause instanceof IOException io) {
      message =
          (io instanceof FileSystemException system ? system.getFile() + ": " : "")
              + UserError.reason(io);
    } else {
      message = "internal error: " + cause + (debug ? "" : " (--debug shows where)");
    }
    terminal.error(message);
    if (debug) {
      failure.printStackTrace(terminal.err());
    }
    return Exit.FAILED;
  }
}
