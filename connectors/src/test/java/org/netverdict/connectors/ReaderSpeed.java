package org.netverdict.connectors;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.netverdict.core.event.Event;
import org.netverdict.core.format.EventReader;
import org.netverdict.core.format.Format;
import org.netverdict.core.format.Formats;
import org.netverdict.core.format.ReadOptions;
import org.netverdict.core.format.Source;
import org.netverdict.core.state.State;

/** Prints how fast each named file is read from memory: the best of several warm passes. */
public final class ReaderSpeed {
  private static final int PASSES = 15;

  private ReaderSpeed() {}

  public static void main(String[] files) throws IOException {
    for (String file : files) {
      byte[] content = Files.readAllBytes(Path.of(file));
      byte[] head = Arrays.copyOf(content, Math.min(content.length, Format.HEAD_BYTES));
      Format format = Formats.choose(head, ReadOptions.NONE).orElseThrow();
      double seconds = Double.MAX_VALUE;
      long records = 0;
      for (int pass = 0; pass < PASSES; pass++) {
        long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        records = read(format, content);
        seconds =
            Math.min(
                seconds,
                (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start) / 1e9);
      }
      System.out.printf(
          "%s: %,.0f records and %.0f MB per CPU-second%n",
          file, records / seconds, content.length / seconds / 1e6);
    }
  }

  private static long read(Format format, byte[] content) throws IOException {
    Source source =
        new Source(
            "in",
            Read.MODIFIED,
            false,
            ReadOptions.NONE,
            State.inMemory(),
            Read.blank(format).reading());
    EventReader reader = format.reader(new ByteArrayInputStream(content), source);
    List<Event> events = new ArrayList<>();
    long records = 0;
    for (boolean more = true; more; events.clear()) {
      more = reader.read(events);
      records += events.stream().mapToLong(Event::size).sum();
    }
    return records;
  }
}
