package org.netverdict.app.service;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.netverdict.app.Exit;
import org.netverdict.app.Terminal;
import org.netverdict.core.UserError;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Writes a site's first files. */
@Command(
    name = "init",
    description =
        "Write a commented netverdict.yaml, and a rules folder with an example and its test.",
    footerHeading = "%nExample:%n",
    footer = "  netverdict init site && cd site && netverdict check && netverdict run")
public final class InitCommand implements Callable<Integer> {
  private static final List<String> FILES =
      List.of(
          "netverdict.yaml",
          "rules/example.drl",
          "rules/thresholds.yaml",
          "rules/exceptions.yaml",
          "rules/tests/example.yaml");

  private final Terminal terminal;

  @Parameters(
      paramLabel = "DIR",
      arity = "0..1",
      description = "The folder to write to. Default: the working folder.")
  Path folder = Path.of(".");

  InitCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    for (String name : FILES) {
      if (Files.exists(folder.resolve(name))) {
        throw new UserError(
            folder.resolve(name) + " exists already, so nothing was written; name another folder");
      }
    }
    for (String name : FILES) {
      Path file = folder.resolve(name);
      try (InputStream template = InitCommand.class.getResourceAsStream("/site/" + name)) {
        Files.createDirectories(file.getParent());
        Files.copy(requireNonNull(template), file);
      } catch (IOException e) {
        throw UserError.cannot("write " + file, e);
      }
      terminal.out().println("Wrote " + file.normalize());
    }
    terminal
        .out()
        .println("Next: set the inputs and outputs, then run \"netverdict check\" in that folder.");
    return Exit.DONE;
  }
}
