package org.netverdict.connectors.json;

import java.io.ByteArrayOutputStream;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.event.Event;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonFactory;

/** A nested JSON object, filled in through dotted names. */
public final class Document implements Event.Fields {
  static final JsonFactory JSON =
      JsonFactory.builder()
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
      parent = (Document) parent.fields.computeIfAbsent(path[i], _ -> new Document());
    }
    parent.fields.put(path[path.length - 1], value);
  }

  /** Returns the object on one line, in UTF-8, with no line end. */
  public byte[] toBytes() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(1024);
    try (JsonGenerator json = JSON.createGenerator(ObjectWriteContext.empty(), bytes)) {
      write(this, json);
    }
    return bytes.toByteArray();
  }

  static void write(Object value, JsonGenerator json) {
    switch (value) {
      case String text -> json.writeString(text);
      case Document document -> write(document.fields, json);
      case Map<?, ?> map -> {
        json.writeStartObject();
        for (Map.Entry<?, ?> field : map.entrySet()) {
          json.writeName(field.getKey().toString());
          write(field.getValue(), json);
        }
        json.writeEndObject();
      }
      case Collection<?> items -> {
        json.writeStartArray();
        for (Object item : items) {
          write(item, json);
        }
        json.writeEndArray();
      }
      case Double number when number.doubleValue() != (double) number.longValue() ->
          json.writeNumber(number);
      case Number number -> json.writeNumber(number.longValue());
      case Boolean flag -> json.writeBoolean(flag);
      default -> json.writeString(value.toString());
    }
  }
}
