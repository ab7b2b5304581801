package org.netverdict.app.api;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.netverdict.core.incident.Action;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Describes operations in OpenAPI 3.1, from their records. */
final class OpenApi {
  private static final String FRAME =
      """
      {"openapi": "3.1.0",
       "info": {"title": "netverdict", "version": "1",
                "description": "Times are ISO 8601. A field with no value is left out."},
       "servers": [{"url": "/api"}],
       "security": [{"token": []}],
       "paths": {},
       "components": {
         "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
         "responses": {"Refusal": {
           "description": "400 bad input; 401 no login; 403 not in this role; 404; 409 does not fit the present state; 413 too large; 429 too many failed logins; 503 busy",
           "content": {"application/json": {"schema": {"type": "object", "properties": {"error": {"type": "string"}}}}}}},
         "schemas": {"Incident": {"type": "object", "properties": {
           "id": {"type": "string"}, "case": {"type": "string"}, "subject": {"type": "string"},
           "analysis": {"type": "string"}, "outcome": {"type": "string"},
           "severity": {"enum": [21, 47, 73, 99]}, "level": {"enum": ["low", "medium", "high", "critical"]},
           "status": {"enum": ["open", "acknowledged", "closed"]},
           "resolution": {"enum": ["ended", "resolved", "false-positive"]},
           "assignee": {"type": "string"}, "rule": {"type": "string"}, "message": {"type": "string"},
           "opened": {"type": "string", "format": "date-time"}, "updated": {"type": "string", "format": "date-time"},
           "attackers": {"type": "array", "items": {"type": "string"}},
           "signatures": {"type": "array", "items": {"type": "string"}},
           "verdict_count": {"type": "integer"}}}}}}
      """;

  private final ObjectNode root = (ObjectNode) ApiJson.MAPPER.readTree(FRAME);
  private final ObjectNode schemas = root.withObject("/components/schemas");

  private OpenApi() {}

  static ObjectNode of(List<Operation<?, ?>> operations) {
    OpenApi description = new OpenApi();
    operations.forEach(description::add);
    return description.root;
  }

  private void add(Operation<?, ?> operation) {
    ObjectNode node =
        root.withObjectProperty("paths")
            .withObjectProperty(operation.path())
            .putObject(operation.method().toLowerCase(Locale.ROOT))
            .put("summary", operation.summary())
            .put("description", "Needs the role " + operation.role() + " or a higher one.");
    ArrayNode parameters = node.putArray("parameters");
    ObjectNode body = node.objectNode().put("type", "object");
    for (RecordComponent field : operation.input().getRecordComponents()) {
      boolean inPath = operation.path().contains("{" + field.getName() + "}");
      boolean needed = field.getType() != Optional.class;
      if (inPath || !operation.hasBody()) {
        parameters
            .addObject()
            .put("name", field.getName())
            .put("in", inPath ? "path" : "query")
            .put("required", needed)
            .set("schema", schema(field.getGenericType()));
      } else {
        body.withObjectProperty("properties").set(field.getName(), schema(field.getGenericType()));
        if (needed) {
          body.withArrayProperty("required").add(field.getName());
        }
      }
    }
    if (body.has("properties")) {
      node.putObject("requestBody")
          .putObject("content")
          .putObject("application/json")
          .set("schema", body);
    }
    ObjectNode responses = node.putObject("responses");
    responses
        .putObject("200")
        .put("description", "Done")
        .putObject("content")
        .putObject("application/json")
        .set("schema", schema(operation.output()));
    responses.putObject("default").put("$ref", "#/components/responses/Refusal");
  }

  private ObjectNode schema(Type type) {
    ObjectNode schema = root.objectNode();
    if (type instanceof ParameterizedType generic) {
      Class<?> raw = (Class<?>) generic.getRawType();
      ObjectNode item = schema(List.of(generic.getActualTypeArguments()).getLast());
      return raw == Optional.class
          ? item
          : Map.class.isAssignableFrom(raw)
              ? schema.put("type", "object").set("additionalProperties", item)
              : schema.put("type", "array").set("items", item);
    }
    if (!(type instanceof Class<?> plain) || plain == Object.class) {
      return schema;
    }
    if (plain.isEnum()) {
      ArrayNode values = schema.put("type", "string").putArray("enum");
      Stream.of(plain.getEnumConstants()).forEach(value -> values.add(value.toString()));
      return schema;
    }
    if (plain == String.class || ApiJson.TEXTS.contains(plain)) {
      return schema.put("type", "string");
    }
    return switch (plain.getSimpleName().toLowerCase(Locale.ROOT)) {
      case "int", "integer", "long" -> schema.put("type", "integer");
      case "double" -> schema.put("type", "number");
      case "boolean" -> schema.put("type", "boolean");
      case "instant" -> schema.put("type", "string").put("format", "date-time");
      default ->
          plain.isRecord()
              ? schema.put("$ref", "#/components/schemas/" + named(plain))
              : schema.put("type", "object");
    };
  }

  private String named(Class<?> record) {
    String name = record.getSimpleName();
    if (!schemas.has(name)) {
      ObjectNode properties = schemas.putObject(name).put("type", "object").putObject("properties");
      for (RecordComponent field : record.getRecordComponents()) {
        properties.set(field.getName(), schema(field.getGenericType()));
      }
      if (record == Action.class) {
        properties.set("incident", schema(String.class));
      }
    }
    return name;
  }
}
