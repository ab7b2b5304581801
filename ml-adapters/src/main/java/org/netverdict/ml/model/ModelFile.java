package org.netverdict.ml.model;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.json.JsonMapper;
import weka.core.Instances;

/** A model on disk: a zip of its card and parts. The same model always gives the same bytes. */
public final class ModelFile {
  /** Writes the same value as the same text, for cards, parameters and evaluations. */
  public static final ObjectMapper JSON =
      JsonMapper.builderWithJackson2Defaults()
          .enable(SerializationFeature.INDENT_OUTPUT)
          .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
          .build();

  private static final int FORMAT = 1;
  private static final String CARD = "card.json";
  private static final int MAX_MEGABYTES = 128;
  private static final int MAX_BYTES = MAX_MEGABYTES << 20;

  private record Stored(int format, ModelCard card) {}

  private ModelFile() {}

  public static void write(Model model, Path file) {
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      put(zip, CARD, json(new Stored(FORMAT, model.card())));
      for (Map.Entry<String, byte[]> part : model.parts().entrySet()) {
        put(zip, part.getKey(), part.getValue());
      }
    } catch (IOException e) {
      throw new ModelException(
          file + ": cannot write the model; check that the folder exists and is writable", e);
    }
  }

  /** The model of an analysis: the given file or, without one, the model in the build. */
  public static Model load(String analysis, @Nullable Path file) {
    Model model =
        file == null
            ? shipped(analysis)
                .orElseThrow(() -> new ModelException("this build has no " + analysis + " model"))
            : read(file, analysis);
    if (!model.card().analysis().equals(analysis)) {
      throw new ModelException(
          "%s is a %s model, not a %s model; make one with \"model train %s\""
              .formatted(file, model.card().analysis(), analysis, analysis));
    }
    return model;
  }

  /** As {@link #load(String, Path)}, also refusing a model made for other features or classes. */
  public static Model load(String analysis, @Nullable Path file, Schema expected) {
    Model model = load(analysis, file);
    String source = file == null ? "the shipped " + analysis + " model" : file.toString();
    requireSame(source, analysis, "feature", model.card().schema().features(), expected.features());
    requireSame(source, analysis, "class", model.card().schema().classes(), expected.classes());
    return model;
  }

  /** The model in the build, which is the resource {@code models/ANALYSIS.model}. */
  public static Optional<Model> shipped(String analysis) {
    try (InputStream in = ModelFile.class.getResourceAsStream("/models/" + analysis + ".model")) {
      return in == null ? Optional.empty() : Optional.of(unzip(in));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Reads a file from {@code model train}, or a classifier saved by Weka itself.
   *
   * @param analysis what a classifier from Weka, which has no card, is taken to be for
   */
  public static Model read(Path file, String analysis) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = readAtMost(in, MAX_BYTES);
      boolean serialised = bytes.length > 1 && bytes[0] == (byte) 0xAC && bytes[1] == (byte) 0xED;
      return serialised ? fromWeka(bytes, analysis) : unzip(new ByteArrayInputStream(bytes));
    } catch (NoSuchFileException e) {
      throw new ModelException(file + ": no such model file", e);
    } catch (ModelException e) {
      throw new ModelException(file + ": " + e.getMessage(), e);
    } catch (IOException | JacksonException | IllegalArgumentException e) {
      throw new ModelException(file + ": not a readable model; make one with \"model train\"", e);
    }
  }

  static byte[] json(Object value) {
    return JSON.writeValueAsBytes(value);
  }

  private static Model unzip(InputStream in) throws IOException {
    SortedMap<String, byte[]> parts = new TreeMap<>();
    ZipInputStream zip = new ZipInputStream(in);
    int room = MAX_BYTES;
    for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
      byte[] part = readAtMost(zip, room);
      room -= part.length;
      parts.put(entry.getName(), part);
    }
    byte[] card = parts.remove(CARD);
    if (card == null) {
      throw new IOException("no " + CARD);
    }
    JsonNode stored = JSON.readTree(card);
    if (stored.path("format").asInt(0) != FORMAT) {
      throw new ModelException(
          "model format %d, but this version reads format %d; train it again"
              .formatted(stored.path("format").asInt(0), FORMAT));
    }
    Model model =
        new Model(
            JSON.readerFor(Stored.class)
                .with(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
                .<Stored>readValue(stored)
                .card(),
            parts);
    if (!Model.version(parts).equals(model.card().version())) {
      throw new ModelException("the content does not match the card's version; train it again");
    }
    return model;
  }

  private static Model fromWeka(byte[] bytes, String analysis) {
    ClassifierCodec.Decoded decoded = ClassifierCodec.decode(bytes);
    Instances header = decoded.header();
    if (header == null || header.classIndex() != header.numAttributes() - 1) {
      throw new ModelException(
          "the classifier must be saved with its training header and the class last, as Weka's"
              + " Explorer and its -d option do");
    }
    SortedMap<String, byte[]> parts =
        new TreeMap<>(Map.of(Model.MAIN + Model.CLASSIFIER_SUFFIX, bytes));
    String algorithm = decoded.classifier().getClass().getName();
    return new Model(
        new ModelCard(
            analysis,
            algorithm,
            header.relationName(),
            "trained in Weka",
            false,
            Schema.of(header),
            0,
            Map.of(),
            Model.version(parts)),
        parts);
  }

  private static void requireSame(
      String source, String analysis, String kind, List<String> actual, List<String> expected) {
    for (int i = 0; i < Math.max(actual.size(), expected.size()); i++) {
      String has = i < actual.size() ? '"' + actual.get(i) + '"' : "nothing";
      String needs = i < expected.size() ? '"' + expected.get(i) + '"' : "nothing";
      if (!has.equals(needs)) {
        throw new ModelException(
            "%s has %s as %s %d where the %s analysis has %s; train on what \"model export %s\" writes"
                .formatted(source, has, kind, i + 1, analysis, needs, analysis));
      }
    }
  }

  private static byte[] readAtMost(InputStream in, int limit) throws IOException {
    byte[] bytes = in.readNBytes(limit + 1);
    if (bytes.length > limit) {
      throw new ModelException("a model may hold at most " + MAX_MEGABYTES + " MB");
    }
    return bytes;
  }

  private static void put(ZipOutputStream zip, String name, byte[] bytes) throws IOException {
    ZipEntry entry = new ZipEntry(name);
    entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
    zip.putNextEntry(entry);
    zip.write(bytes);
  }
}
