package org.netverdict.app.console.drafts;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.netverdict.app.api.ApiJson;
import org.netverdict.core.UserError;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** The console's files in the state folder. Each is written whole or not at all. */
final class StoredJson {
  private static final int FORMAT = 1;

  private StoredJson() {}

  static void write(Path file, Object value) {
    writeBytes(file, ApiJson.MAPPER.writeValueAsBytes(Map.of("format", FORMAT, "value", value)));
  }

  static void writeBytes(Path file, byte[] content) {
    Path part = file.resolveSibling(file.getFileName() + ".part");
    try {
      Files.createDirectories(file.getParent());
      Files.write(
          part,
          content,
          StandardOpenOption.CREATE,
          StandardOpenOption.TRUNCATE_EXISTING,
          StandardOpenOption.SYNC);
      Files.move(part, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw UserError.cannot("write " + file, e);
    }
  }

  static <T> T read(Path file, Class<T> type) {
    try {
      JsonNode stored = ApiJson.MAPPER.readTree(file);
      if (stored.path("format").asInt(0) != FORMAT) {
        throw new UserError(file + " is of another release");
      }
      return ApiJson.MAPPER.treeToValue(stored.path("value"), type);
    } catch (JacksonException e) {
      throw new UserError("cannot read " + file + "; restore or delete it", e);
    }
  }

  /** Returns the JSON files of a folder, which need not exist yet, by name. */
  static List<Path> list(Path folder) {
    try (Stream<Path> files = Files.list(Files.createDirectories(folder))) {
      return files.filter(file -> file.toString().endsWith(".json")).sorted().toList();
    } catch (IOException e) {
      throw UserError.cannot("read " + folder, e);
    }
  }
}
