package org.netverdict.app.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.netverdict.app.web.WebFiles;
import org.netverdict.routes.web.Reply;

/** The console's page, script and style. They hold no data, and so need no login. */
final class ConsoleFiles {
  private static final Pattern EDITOR_IMAGE = Pattern.compile("/console/(main-\\d+\\.(png|svg))");
  private static final String PAGE =
      """
      <!DOCTYPE html>
      <html lang="en">
      <head>
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <link rel="icon" href="data:,">
      <title>netverdict</title>
      <link rel="stylesheet" href="console/console.css">
      <script defer src="console/console.js"></script>
      </head>
      <body><noscript>The console needs JavaScript.</noscript></body>
      </html>
      """;

  private static final class Texts {
    static final Map<String, Reply> BY_PATH =
        Map.of(
            "/", new Reply(200, "text/html", PAGE),
            "/console/console.js",
                new Reply(200, "text/javascript", WebFiles.script("console/console.js")),
            "/console/console.css",
                new Reply(
                    200, "text/css", ace("css/ace.css") + WebFiles.style("console/console.css")),
            "/console/editor.js",
                new Reply(
                    200,
                    "text/javascript",
                    // Ace would otherwise add style elements, which the content security policy
                    // forbids.
                    ace("src-min-noconflict/ace.js")
                        + ";ace.config.set('useStrictCSP', true);"
                        + Stream.of(
                                "ext-language_tools", "ext-searchbox", "mode-drools", "mode-yaml")
                            .map(name -> ace("src-min-noconflict/" + name + ".js"))
                            .collect(Collectors.joining(";"))));
  }

  private ConsoleFiles() {}

  static Optional<Reply> get(String path) {
    Matcher image = EDITOR_IMAGE.matcher(path);
    if (image.matches()) {
      String type = image.group(2).equals("png") ? "image/png" : "image/svg+xml";
      return WebFiles.ace("css/" + image.group(1))
          .map(bytes -> new Reply(200, type, bytes, Map.of()));
    }
    return Optional.ofNullable(Texts.BY_PATH.get(path));
  }

  private static String ace(String name) {
    return new String(WebFiles.ace(name).orElseThrow(), UTF_8) + "\n";
  }
}
