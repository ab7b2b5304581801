package org.netverdict.app.analyze;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.netverdict.app.Terminal;
import org.netverdict.connectors.json.JsonLines;
import org.netverdict.connectors.json.VerdictDocument;
import org.netverdict.core.UserError;
import org.netverdict.core.Verdict;
import org.netverdict.core.output.Output;

/** Writes verdicts as JSON lines, to a file or standard output. */
final class LinesOutput implements Output {
  private final String target;
  private final JsonLines lines;
  private @Nullable IOException failure;

  LinesOutput(String target, Terminal terminal) {
    this.target = target.equals("-") ? "to standard output" : target;
    try {
      lines =
          new JsonLines(
              target.equals("-") ? terminal.bytes() : Files.newOutputStream(Path.of(target)));
    } catch (IOException e) {
      throw UserError.cannot("write " + this.target, e);
    }
  }

  @Override
  public void check() {}

  /** A failure is final, since another try would repeat the lines that did get through. */
  @Override
  public List<Refusal> deliver(List<Verdict> verdicts) throws IOException {
    if (failure != null) {
      throw failure;
    }
    try {
      for (Verdict verdict : verdicts) {
        lines.write(VerdictDocument.of(verdict));
      }
      lines.flush();
    } catch (IOException e) {
      failure = new IOException("cannot write " + target + ": " + UserError.reason(e), e);
      throw failure;
    }
    return List.of();
  }

  @Override
  public void close() throws IOException {
    if (failure == null) {
      lines.close();
    }
  }
}
