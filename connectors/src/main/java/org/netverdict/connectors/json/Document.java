package org.netverdict.connectors.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.event.Event;

/** A nested JSON object, filled in through dotted names. */
public final class Document implements Event.Fields {
  static final JsonFactory JSON =
      new JsonFactoryBuilder()
          .rootValueSeparator("")
          .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
          .build();

  // Field names are constants in the code, so this stays small.
  private static final Map<String, String[]> PATHS = new ConcurrentHashMap<>();

  private final Map<String, Object> fields = new LinkedHashMap<>();

  /** Returns one record of an event, as {@code parse} prints it. */
  public static Document of(Event event, int record) {
    Document document = new Document();
    document.put("@timestamp", event.time());
    document.put("netverdict.event", event.kind());
    event.describe(record, document);
    return document;
  }

  @Override
  public void put(String name, @Nullable Object value) {
    if (value == null
        || "".equals(value)
        || (value instanceof Double number && !Double.isFinite(number))) {
      return;
    }
    String[] path = PATHS.computeIfAbsent(name, dotted -> dotted.split("\\.", -1));
    Document parent = this;
    for (int i = 0; i < path.length - 1; i++) {
      parent = (Document) parent.fields.computeIfAbsent(path[i], unused -> new Document());
    }
    parent.fields.put(path[path.length - 1], value);
  }

  /** Returns the object on one line, in UTF-8, with no line end. */
  public byte[] toBytes() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(1024);
    try (JsonGenerator json = JSON.createGenerator(bytes)) {
      write(this, json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  static void write(Object value, JsonGenerator json) throws IOException {
    if (value instanceof Document document) {
      write(document.fields, json);
    } else if (value instanceof Map<?, ?> map) {
      json.writeStartObject();
      for (Map.Entry<?, ?> field : map.entrySet()) {
        json.writeFieldName(field.getKey().toString());
        write(field.getValue(), json);
      }
      json.writeEndObject();
    } else if (value instanceof Collection<?> items) {
      json.writeStartArray();
      for (Object item : items) {
        write(item, json);
      }
      json.writeEndArray();
    } else if (value instanceof Double number
        && number.doubleValue() != (double) number.longValue()) {
      json.writeNumber(number);
    } else if (value instanceof Number number) {
      json.writeNumber(number.longValue());
    } else if (value instanceof Boolean flag) {
      json.writeBoolean(flag);
    } else {
      json.writeString(value.toString());
    }
  }
}
