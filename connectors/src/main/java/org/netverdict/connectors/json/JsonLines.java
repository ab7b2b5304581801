package org.netverdict.connectors.json;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.exc.JacksonIOException;

/** Writes one document a line. Closing it closes the stream. */
public final class JsonLines implements Closeable {
  private final JsonGenerator json;

  public JsonLines(OutputStream out) {
    json = Document.JSON.createGenerator(ObjectWriteContext.empty(), out);
  }

  public void write(Document document) throws IOException {
    checked(() -> {
      Document.write(document, json);
      json.writeRaw('\n');
    });
  }

  public void flush() throws IOException {
    checked(json::flush);
  }

  @Override
  public void close() throws IOException {
    checked(json::close);
  }

  /** Callers retry or report a full disk, so they must be made to expect it. */
  private static void checked(Runnable writing) throws IOException {
    try {
      writing.run();
    } catch (JacksonIOException e) {
      throw e.getCause();
    }
  }
}
