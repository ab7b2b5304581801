package org.netverdict.app.analyze;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.netverdict.app.Terminal;
import org.netverdict.app.config.ReadFlags;
import org.netverdict.connectors.input.FileInput;
import org.netverdict.connectors.input.FileInputs;
import org.netverdict.connectors.json.Document;
import org.netverdict.connectors.json.JsonLines;
import org.netverdict.core.event.Event;
import org.netverdict.core.state.State;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Shows what the readers make of an input. */
@Command(
    name = "parse",
    description = "Print the events as read, one JSON object a line.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  netverdict parse alert_fast.txt --year 2026 --timezone Europe/Paris",
      "  netverdict parse flows.pcap | jq .destination.ip"
    })
public final class ParseCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Parameters(
      arity = "1..*",
      paramLabel = "INPUT",
      description = "Files, folders, or - for standard input.")
  List<String> arguments = new ArrayList<>();

  @Mixin ReadFlags read = new ReadFlags();

  ParseCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    FileInputs inputs = read.inputs(arguments, State.inMemory(), terminal);
    try (JsonLines out = new JsonLines(terminal.bytes())) {
      for (FileInput file : inputs.files()) {
        print(file, out);
      }
    } catch (IOException e) {
      // The reader of a pipe, such as head, has seen enough.
      if (!"Broken pipe".equals(e.getMessage())) {
        throw e;
      }
    }
    InputSummary account = new InputSummary(inputs);
    account.printNotes(terminal.err());
    return account.exitStatus();
  }

  private static void print(FileInput file, JsonLines out) throws IOException {
    for (boolean more = true; more; ) {
      List<Event> events = new ArrayList<>();
      more = file.read(events);
      for (Event event : events) {
        for (int record = 0; record < event.size(); record++) {
          out.write(Document.of(event, record));
        }
      }
      out.flush();
    }
  }
}
