package org.netverdict.routes.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.regex.Pattern;

/** Shippers send a batch as a JSON array, where formats expect one object a line. */
final class JsonBodies {
  private static final JsonFactory JSON = new JsonFactory().setRootValueSeparator("\n");
  private static final Pattern ARRAY = Pattern.compile("\\s*\\[\\s*[{\\]]");
  private static final int TELLING_BYTES = 64;

  private JsonBodies() {}

  /** Returns the objects of an array, one a line. Any other body comes back as it is. */
  static byte[] asLines(byte[] body) {
    String start = new String(body, 0, Math.min(body.length, TELLING_BYTES), UTF_8);
    if (!ARRAY.matcher(start).lookingAt()) {
      return body;
    }
    ByteArrayOutputStream lines = new ByteArrayOutputStream(body.length);
    try (JsonParser in = JSON.createParser(body);
        JsonGenerator out = JSON.createGenerator(lines)) {
      while (in.nextToken() == JsonToken.START_ARRAY) {
        while (in.nextToken() != JsonToken.END_ARRAY) {
          out.copyCurrentStructure(in);
        }
      }
      return in.currentToken() == null ? flushed(out, lines) : body;
    } catch (IOException e) {
      return body;
    }
  }

  private static byte[] flushed(JsonGenerator out, ByteArrayOutputStream lines) throws IOException {
    out.flush();
    return lines.toByteArray();
  }
}
