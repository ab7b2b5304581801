package org.netverdict.app.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.netverdict.connectors.json.Document;

/**
 * Writes the HTML. Data goes only into inert script elements, and the page's content security
 * policy lets nothing run but its own script and nothing be fetched.
 */
final class Page {
  static final int BLOCK_SIZE = 500;

  private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/dist/";

  private final OutputStream out;
  private final String script;

  Page(OutputStream out) throws IOException {
    this.out = out;
    script =
        resources(
            UPLOT + "uPlot.iife.min.js",
            "data.js",
            "charts.js",
            "pictures.js",
            "detail.js",
            "list.js");
    write(
        resources("page.html")
            .replace("SCRIPT_HASH", sha256(script))
            .replace("/* STYLE */", resources(UPLOT + "uPlot.min.css", "page.css")));
  }

  void data(String id, Document document) throws IOException {
    write("<script type=\"application/json\" id=\"" + id + "\">");
    // In JSON the sign occurs only inside strings, where this escape means the same.
    write(new String(document.toBytes(), UTF_8).replace("<", "\\u003c"));
    write("</script>\n");
  }

  /** Writes JSON values as compressed blocks of lines, with the ids NAME-0, NAME-1 and so on. */
  void blocks(String name, List<byte[]> values) throws IOException {
    for (int from = 0; from < values.size(); from += BLOCK_SIZE) {
      ByteArrayOutputStream packed = new ByteArrayOutputStream();
      try (OutputStream lines = new GZIPOutputStream(packed)) {
        for (byte[] value : values.subList(from, Math.min(from + BLOCK_SIZE, values.size()))) {
          lines.write(value);
          lines.write('\n');
        }
      }
      write("<script type=\"application/gzip\" id=\"" + name + "-" + from / BLOCK_SIZE + "\">");
      out.write(Base64.getEncoder().encode(packed.toByteArray()));
      write("</script>\n");
    }
  }

  void finish() throws IOException {
    write("<script>" + script + "</script>\n");
  }

  private void write(String text) throws IOException {
    out.write(text.getBytes(UTF_8));
  }

  private static String resources(String... names) throws IOException {
    StringBuilder text = new StringBuilder();
    for (String name : names) {
      try (InputStream in = Page.class.getResourceAsStream(name)) {
        // A browser turns CRLF into LF before it checks the script's hash.
        text.append(new String(in.readAllBytes(), UTF_8).replace("\r", "")).append('\n');
      }
    }
    return text.toString();
  }

  private static String sha256(String text) {
    try {
      return Base64.getEncoder()
          .encodeToString(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
