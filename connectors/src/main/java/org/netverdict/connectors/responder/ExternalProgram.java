package org.netverdict.connectors.responder;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.netverdict.core.Words;
import org.netverdict.core.output.Deadline;

/** Runs an installed program, with no shell and a limit on its time and output. */
record ExternalProgram(List<String> command, String remedy) {
  private static final Duration LONGEST = Duration.ofSeconds(20);
  private static final int MOST_BYTES = 64 << 20;

  /** Returns what it printed, or throws the first line of that if it failed. */
  String run(String input, List<String> arguments) throws IOException {
    Process process;
    try {
      process =
          new ProcessBuilder(Stream.concat(command.stream(), arguments.stream()).toList())
              .redirectErrorStream(true)
              .start();
    } catch (IOException e) {
      throw new IOException("cannot start " + Words.quoted(command.getFirst()) + "; " + remedy, e);
    }
    try {
      return Deadline.within(LONGEST, () -> talk(process, input));
    } catch (InterruptedIOException e) {
      throw new IOException(command.getFirst() + ": " + e.getMessage(), e);
    } finally {
      process.destroyForcibly();
    }
  }

  private String talk(Process process, String input) throws IOException, InterruptedException {
    try (OutputStream in = process.getOutputStream()) {
      in.write(input.getBytes(UTF_8));
    } catch (IOException _) {
      // It has ended without reading, and its output says why.
    }
    byte[] output = process.getInputStream().readNBytes(MOST_BYTES);
    if (output.length == MOST_BYTES) {
      throw new IOException(command.getFirst() + " gave more than 64 MB");
    }
    String text = new String(output, UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(
          command.getFirst()
              + " failed: "
              + Words.printable(text.strip().lines().findFirst().orElse("it gave no reason")));
    }
    return text;
  }
}
