package org.netverdict.connectors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.BiConsumer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.netverdict.connectors.state.StateCodec;
import org.netverdict.core.UserError;
import org.netverdict.core.format.Chunk;
import org.netverdict.core.format.Decoder;
import org.netverdict.core.format.Format;
import org.netverdict.core.format.Formats;
import org.netverdict.core.format.ReadOptions;
import org.netverdict.core.format.Source;
import org.netverdict.core.state.State;
import org.netverdict.core.state.StateStorage;
import org.netverdict.core.state.StoreSpec;

/** What must hold for every format, whatever its bytes and however they arrive. */
class FormatContractTest {
  private static final Map<String, byte[]> SAMPLES = Samples.all();

  static Set<String> samples() {
    return SAMPLES.keySet();
  }

  @ParameterizedTest
  @MethodSource("samples")
  void eachSampleIsRecognisedAndGivesTheSameInPiecesOfAnySize(String name) {
    Read whole = Read.of(SAMPLES.get(name)).clean();
    assertThat(name).startsWith(whole.format() + "-");
    assertThat(whole.events()).isNotEmpty();
    for (int size : new int[] {1, 2, 3, 7, 64}) {
      assertThat(
              Read.of(SAMPLES.get(name), ReadOptions.NONE, Read.MODIFIED, size).clean().described())
          .isEqualTo(whole.described());
    }
  }

  @ParameterizedTest
  @MethodSource("samples")
  void damageIsReportedTheSameInPiecesAndNeverCrashesAnyFormat(String name) {
    Random random = new Random(name.hashCode());
    Format own = Formats.named(name.split("-", -1)[0]);
    for (int round = 0; round < 200; round++) {
      byte[] damaged = damage(SAMPLES.get(name), random);
      FormatFuzzer.exercise(own, damaged);
      FormatFuzzer.exercise(Formats.all().get(round % Formats.all().size()), damaged);
      assertThat(outcome(own, damaged, 1 + random.nextInt(40)))
          .as(new String(damaged, UTF_8))
          .isEqualTo(outcome(own, damaged, Integer.MAX_VALUE));
    }
  }

  @ParameterizedTest
  @MethodSource("samples")
  void aLiveDecoderGoesOnAfterARestartAtAnyByte(String name) {
    Format format = Formats.named(name.split("-", -1)[0]);
    byte[] content = SAMPLES.get(name);
    if (format.name().equals("nmap")) {
      assertThat(format.decoder(source(State.inMemory(), Read.blank(format)))).isEmpty();
      return;
    }
    List<String> expected = Read.of(content, "interval=60s").described();
    for (int cut = 1; cut < content.length; cut += 5) {
      Read read = Read.blank(format);
      Saved saved = new Saved();
      State before = State.on(saved);
      ByteBuffer first = ByteBuffer.wrap(content, 0, cut);
      format
          .decoder(source(before, read))
          .orElseThrow()
          .decode(first, new Chunk(0, false, null, Read.MODIFIED), read.events()::add);
      before.save();
      Decoder after = format.decoder(source(State.on(saved), read)).orElseThrow();
      after.decode(
          ByteBuffer.wrap(content).position(first.position()),
          new Chunk(first.position(), true, null, Read.MODIFIED),
          read.events()::add);
      after.finish(read.events()::add);
      assertThat(read.clean().described()).as("restart at %d", cut).isEqualTo(expected);
    }
  }

  private static Source source(State state, Read read) {
    return new Source(
        "in", Read.MODIFIED, true, Read.options("interval=60s"), state, read.reading());
  }

  private static Object outcome(Format format, byte[] content, int bytesAtATime) {
    try {
      Read read =
          Read.of(
              content,
              Read.options("format=" + format.name(), "year=2024"),
              Read.MODIFIED,
              bytesAtATime);
      return List.of(read.described(), read.rejections());
    } catch (UserError e) {
      return e.getMessage();
    }
  }

  private static byte[] damage(byte[] sample, Random random) {
    String marks = "\"\n\r,;:{}[]<>-./ 0912\\";
    byte[] content = sample.clone();
    for (int edits = random.nextInt(4); edits > 0; edits--) {
      content[random.nextInt(content.length)] =
          (byte)
              (random.nextBoolean()
                  ? marks.charAt(random.nextInt(marks.length()))
                  : random.nextInt());
    }
    ByteArrayOutputStream spliced = new ByteArrayOutputStream();
    int cut = random.nextInt(content.length);
    int resume = random.nextBoolean() ? cut : random.nextInt(content.length + 1);
    spliced.write(content, 0, cut);
    spliced.write(content, resume, content.length - resume);
    return spliced.toByteArray();
  }

  /** Keeps each store's one value in the bytes that the state folder would hold. */
  private static final class Saved implements StateStorage {
    private final Map<String, byte[]> values = new HashMap<>();

    @Override
    public <K, V> void read(StoreSpec<K, V> store, BiConsumer<K, V> entries) {
      if (values.containsKey(store.name())) {
        try {
          entries.accept(
              store.keyType().cast(""),
              StateCodec.decode(values.get(store.name()), store.valueType()));
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
    }

    @Override
    public <K, V> void write(StoreSpec<K, V> store, K key, V value) {
      values.put(store.name(), StateCodec.encode(value));
    }

    @Override
    public <K> void delete(StoreSpec<K, ?> store, K key) {
      values.remove(store.name());
    }
  }
}
