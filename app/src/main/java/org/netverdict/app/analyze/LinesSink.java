package org.netverdict.app.analyze;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.netverdict.app.Terminal;
import org.netverdict.connectors.json.JsonLines;
import org.netverdict.connectors.json.VerdictDocument;
import org.netverdict.core.Results;
import org.netverdict.core.UserError;
import org.netverdict.core.Verdict;

/** Writes verdicts as JSON lines, to a file or standard output. */
final class LinesSink implements Sink {
  private final String target;
  private final JsonLines lines;

  LinesSink(String target, Terminal terminal) {
    this.target = target;
    try {
      lines =
          new JsonLines(
              target.equals("-") ? terminal.bytes() : Files.newOutputStream(Path.of(target)));
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public void accept(Results results) {
    try {
      for (Verdict verdict : results.verdicts()) {
        lines.write(VerdictDocument.of(verdict));
      }
      lines.flush();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public void close() {
    try {
      lines.close();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private UserError failure(IOException cause) {
    return UserError.cannot("write " + (target.equals("-") ? "to standard output" : target), cause);
  }
}
