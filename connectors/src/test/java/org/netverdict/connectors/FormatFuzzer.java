package org.netverdict.connectors;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.netverdict.core.Address;
import org.netverdict.core.UserError;
import org.netverdict.core.format.Chunk;
import org.netverdict.core.format.Format;
import org.netverdict.core.format.Formats;
import org.netverdict.core.format.ReadOptions;
import org.netverdict.core.format.Source;
import org.netverdict.core.state.State;

/**
 * Drives one format with arbitrary bytes, as a file and as live input. Anything but events,
 * rejections and {@link UserError} is a fault. lab/fuzz.sh runs it under Jazzer.
 */
public final class FormatFuzzer {
  private static Format target;

  private FormatFuzzer() {}

  /** Writes the samples into a folder for each format, and prints the name of every format. */
  public static void main(String[] arguments) throws IOException {
    for (Format format : Formats.all()) {
      Path folder = Files.createDirectories(Path.of(arguments[0], format.name()));
      for (Map.Entry<String, byte[]> sample : Samples.all().entrySet()) {
        if (sample.getKey().startsWith(format.name() + "-")) {
          Files.write(folder.resolve(sample.getKey()), sample.getValue());
        }
      }
      System.out.println(format.name());
    }
  }

  public static void fuzzerInitialize(String[] arguments) {
    target = Formats.named(arguments[0]);
  }

  public static void fuzzerTestOneInput(byte[] content) {
    exercise(target, content);
  }

  static void exercise(Format format, byte[] content) {
    assertThat(format.recognise(content, ReadOptions.NONE)).isBetween(0, 100);
    refusing(() -> Read.of(content, "format=" + format.name()).described());
    refusing(
        () -> {
          Read read = Read.blank(format);
          format
              .decoder(
                  new Source(
                      "in",
                      Read.MODIFIED,
                      true,
                      ReadOptions.NONE,
                      State.inMemory(),
                      read.reading()))
              .ifPresent(
                  decoder ->
                      decoder.decode(
                          ByteBuffer.wrap(content),
                          new Chunk(0, true, Address.v4(0x7f000001), Read.MODIFIED),
                          read.events()::add));
          read.described();
        });
  }

  private static void refusing(Runnable reading) {
    try {
      reading.run();
    } catch (UserError e) {
      assertThat(e.getMessage()).isNotBlank();
    }
  }
}
