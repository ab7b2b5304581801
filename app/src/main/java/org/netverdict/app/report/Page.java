package org.netverdict.app.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import org.netverdict.app.web.WebFiles;
import org.netverdict.connectors.json.Document;
import org.netverdict.core.UserError;

/**
 * Writes one HTML file. Data goes only into an inert script element, and the content security
 * policy lets nothing run but the page's own script and nothing be fetched.
 */
final class Page {
  private Page() {}

  /** Writes a module's page with its data, or throws {@link UserError}. */
  static void write(Path file, String module, Document data) {
    // Inside a script element this would start a comment. The libraries have it only in strings.
    String script = WebFiles.script(module).replace("<!--", "\\x3c!--");
    String style = WebFiles.style();
    // In JSON the sign occurs only inside strings, where this escape means the same.
    String json = new String(data.toBytes(), UTF_8).replace("<", "\\u003c");
    String page =
        """
        <!DOCTYPE html>
        <html lang="en">
        <head>
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src '%s'; style-src '%s'; img-src data:; base-uri 'none'; form-action 'none'">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <link rel="icon" href="data:,">
        <title>netverdict</title>
        <style>%s</style>
        <script type="application/json" id="data">%s</script>
        </head>
        <body>
        <noscript>This page needs JavaScript. It fetches nothing.</noscript>
        <script>%s</script>
        """
            .formatted(hash(script), hash(style), style, json, script);
    try {
      Files.writeString(file, page);
    } catch (IOException e) {
      throw UserError.cannot("write " + file, e);
    }
  }

  private static String hash(String text) {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
      return "sha256-" + Base64.getEncoder().encodeToString(digest);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
