package org.netverdict.connectors;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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
  private static final List<Format> FORMATS = Formats.all();

  private FormatFuzzer() {}

  /** Writes the seeds into the first folder: the samples and any further files named. */
  public static void main(String[] arguments) throws IOException {
    Path folder = Files.createDirectories(Path.of(arguments[0]));
    Map<String, byte[]> seeds = new TreeMap<>(Samples.all());
    for (int i = 1; i < arguments.length; i++) {
      seeds.put("file-" + i, Files.readAllBytes(Path.of(arguments[i])));
    }
    for (int index = 0; index < FORMATS.size(); index++) {
      for (Map.Entry<String, byte[]> seed : seeds.entrySet()) {
        if (FORMATS.get(index).recognise(seed.getValue(), ReadOptions.NONE) > 0) {
          byte[] input =
              ByteBuffer.allocate(1 + seed.getValue().length)
                  .put((byte) index)
                  .put(seed.getValue())
                  .array();
          Files.write(folder.resolve(FORMATS.get(index).name() + "." + seed.getKey()), input);
        }
      }
    }
  }

  /** Lets the first byte choose the format, so that one run covers all that are registered. */
  public static void fuzzerTestOneInput(byte[] input) {
    if (input.length > 0) {
      exercise(
          FORMATS.get(Byte.toUnsignedInt(input[0]) % FORMATS.size()),
          Arrays.copyOfRange(input, 1, input.length));
    }
  }

  static void exercise(Format format, byte[] content) {
    assertThat(format.recognise(content, ReadOptions.NONE)).isBetween(0, 100);
    refusing(() -> Read.of(content, "format=" + format.name()).described());
    refusing(() -> {
      Read read = Read.blank(format);
      format
          .decoder(
              new Source(
                  "in", Read.MODIFIED, true, ReadOptions.NONE, State.inMemory(), read.reading()))
          .ifPresent(decoder ->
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
