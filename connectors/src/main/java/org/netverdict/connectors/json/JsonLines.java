package org.netverdict.connectors.json;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;

/** Writes one document a line. Closing it closes the stream. */
public final class JsonLines implements Closeable {
  private final JsonGenerator json;

  public JsonLines(OutputStream out) throws IOException {
    json = Document.JSON.createGenerator(out);
  }

  public void write(Document document) throws IOException {
    Document.write(document, json);
    json.writeRaw('\n');
  }

  public void flush() throws IOException {
    json.flush();
  }

  @Override
  public void close() throws IOException {
    json.close();
  }
}
