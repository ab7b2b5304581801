package org.netverdict.app.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.reflect.RecordComponent;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.netverdict.core.UserError;
import org.netverdict.core.Words;
import org.netverdict.routes.web.WebRequest;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.node.ObjectNode;

/**
 * One call of the API. The router and the OpenAPI description are both made from these.
 *
 * @param path under {@code /api}, with a parameter's name in braces
 * @param role the least that may call it
 * @param input a record of the path's parameters and those of the query or, with a body, its
 *     fields; all but the {@link Optional} ones are needed
 */
public record Operation<I extends Record, O>(
    String method,
    String path,
    UserRole role,
    String summary,
    Class<I> input,
    Class<O> output,
    BiFunction<User, I, O> handler) {

  /** The input or output of a call that has none. */
  public record Nothing() {}

  /** Makes a call that only reads, and that every role may make. */
  public static <I extends Record, O> Operation<I, O> get(
      String path,
      String summary,
      Class<I> input,
      Class<O> output,
      BiFunction<User, I, O> handler) {
    return new Operation<>("GET", path, UserRole.VIEWER, summary, input, output, handler);
  }

  /** Makes a call that answers with an empty object. The route is as in "PUT /draft/file". */
  public static <I extends Record> Operation<I, Nothing> command(
      String route, UserRole role, String summary, Class<I> input, BiConsumer<User, I> action) {
    return of(
        route,
        role,
        summary,
        input,
        Nothing.class,
        (user, given) -> {
          action.accept(user, given);
          return new Nothing();
        });
  }

  /** Makes any call. The route is as in "POST /draft/review". */
  public static <I extends Record, O> Operation<I, O> of(
      String route,
      UserRole role,
      String summary,
      Class<I> input,
      Class<O> output,
      BiFunction<User, I, O> handler) {
    String[] parts = route.split(" ", 2);
    return new Operation<>(parts[0], parts[1], role, summary, input, output, handler);
  }

  boolean hasBody() {
    return method.equals("POST") || method.equals("PUT");
  }

  /** Returns the values of the path's parameters, if this is its path. */
  Optional<Map<String, String>> match(String requested) {
    String[] own = ("/api" + path).split("/", -1);
    String[] given = requested.split("/", -1);
    if (own.length != given.length) {
      return Optional.empty();
    }
    Map<String, String> values = new HashMap<>();
    for (int i = 0; i < own.length; i++) {
      if (own[i].startsWith("{") && !given[i].isEmpty()) {
        values.put(own[i].substring(1, own[i].length() - 1), decoded(given[i].replace("+", "%2B")));
      } else if (!own[i].equals(given[i])) {
        return Optional.empty();
      }
    }
    return Optional.of(values);
  }

  O call(User user, WebRequest request, byte[] body) {
    ObjectNode fields = hasBody() ? object(body) : ApiJson.MAPPER.createObjectNode();
    for (String pair : request.query().split("&", -1)) {
      String[] parts = pair.split("=", 2);
      if (parts.length == 2 && !parts[1].isEmpty()) {
        fields.put(decoded(parts[0]), decoded(parts[1]));
      }
    }
    match(request.path()).orElseThrow().forEach(fields::put);
    return handler.apply(user, read(fields));
  }

  private I read(ObjectNode fields) {
    List<RecordComponent> components = List.of(input.getRecordComponents());
    for (RecordComponent component : components) {
      JsonNode value = fields.path(component.getName());
      if (component.getType() != Optional.class && (value.isMissingNode() || value.isNull())) {
        throw new UserError(Words.quoted(component.getName()) + " is needed");
      }
      if (holdsNull(value)) {
        throw new UserError(Words.quoted(component.getName()) + " holds a null");
      }
    }
    try {
      return ApiJson.MAPPER.treeToValue(fields, input);
    } catch (UnrecognizedPropertyException e) {
      List<String> known = components.stream().map(RecordComponent::getName).toList();
      throw new UserError(
          "unknown field "
              + Words.quoted(e.getPropertyName())
              + Words.suggestion(e.getPropertyName(), known),
          e);
    } catch (JacksonException e) {
      String field =
          e.getPath().isEmpty() ? "" : String.valueOf(e.getPath().getFirst().getPropertyName());
      throw new UserError(
          Words.quoted(field)
              + " cannot be "
              + Words.quoted(fields.path(field).asString(fields.path(field).toString()))
              + "; /api/openapi.json gives its type",
          e);
    }
  }

  private static boolean holdsNull(JsonNode value) {
    return value.valueStream().anyMatch(item -> item.isNull() || holdsNull(item));
  }

  private static ObjectNode object(byte[] body) {
    try {
      if (body.length == 0) {
        return ApiJson.MAPPER.createObjectNode();
      }
      if (ApiJson.MAPPER.readTree(body) instanceof ObjectNode object) {
        return object;
      }
    } catch (JacksonException e) {
      // Its message quotes the body, which may hold a token.
      throw new UserError("the body is not valid JSON");
    }
    throw new UserError("the body must be a JSON object");
  }

  private static String decoded(String text) {
    try {
      return URLDecoder.decode(text, UTF_8);
    } catch (IllegalArgumentException e) {
      throw new UserError("the address has a % that starts no escape", e);
    }
  }
}
