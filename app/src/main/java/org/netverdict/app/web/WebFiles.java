package org.netverdict.app.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The scripts and styles of the pages, ours and the libraries', from the class path. */
public final class WebFiles {
  private static final String OWN = "/org/netverdict/app/web/";
  private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/dist/";
  private static final String LIT = "/META-INF/resources/_static/lit-html/3.3.3/";
  private static final String ACE = "/META-INF/resources/webjars/ace-builds/1.41.0/";

  private static final Pattern IMPORT =
      Pattern.compile("(?m)(?:^|(?<=;))import ?\\{([^}]*)} ?from ?\"([^\"]+)\";");
  private static final Pattern DECLARATION =
      Pattern.compile("(?m)^export ((?:async )?(?:function|const|class) (\\w+))");
  private static final Pattern EXPORT_LIST = Pattern.compile("export\\{([^}]*)};");

  private WebFiles() {}

  /**
   * Returns a module and all that it imports as one script, which a report can carry inside it.
   * Modules have only named imports and exports, and no cycles.
   */
  public static String script(String module) {
    StringBuilder script = new StringBuilder(text(UPLOT + "uPlot.iife.min.js"));
    script.append("\n{const modules = {};\n");
    append(OWN + module, new HashSet<>(), script);
    return script.append("}\n").toString();
  }

  /** Returns the style of every page, followed by some more of our files. */
  public static String style(String... more) {
    return text(UPLOT + "uPlot.min.css")
        + text(OWN + "page.css")
        + Stream.of(more).map(name -> text(OWN + name)).collect(Collectors.joining());
  }

  /** Returns a file of the editor's, by its path in Ace's distribution. */
  public static Optional<byte[]> ace(String name) {
    return bytes(ACE + name);
  }

  private static void append(String path, Set<String> done, StringBuilder script) {
    if (!done.add(path)) {
      return;
    }
    List<String> exports = new ArrayList<>();
    String code =
        IMPORT
            .matcher(text(path))
            .replaceAll(found -> {
              String imported = resolve(path, found.group(2));
              append(imported, done, script);
              return Matcher.quoteReplacement(
                  "const {%s} = modules[\"%s\"];"
                      .formatted(found.group(1).replace(" as ", ":"), imported));
            });
    code =
        DECLARATION
            .matcher(code)
            .replaceAll(found -> {
              exports.add(found.group(2));
              return "$1";
            });
    code =
        EXPORT_LIST
            .matcher(code)
            .replaceAll(found -> {
              exports.add(found.group(1).replaceAll("([\\w$]+) as ([\\w$]+)", "$2:$1"));
              return "";
            });
    script.append(
        "modules[\"%s\"] = (() => {\"use strict\";\n%s\nreturn {%s};})();\n"
            .formatted(path, code, String.join(",", exports)));
  }

  private static String resolve(String importer, String name) {
    if (name.startsWith("lit-html")) {
      return LIT + (name.equals("lit-html") ? "lit-html.js" : name.substring("lit-html/".length()));
    }
    return URI.create(importer).resolve(name).getPath();
  }

  /** A browser turns CRLF into LF before it checks a script's hash. No source map is served. */
  private static String text(String path) {
    return new String(
            bytes(path).orElseThrow(() -> new IllegalStateException(path + " is missing")), UTF_8)
        .replace("\r", "")
        .replaceAll("(?m)^//# sourceMappingURL.*", "");
  }

  private static Optional<byte[]> bytes(String path) {
    try (InputStream in = WebFiles.class.getResourceAsStream(path)) {
      return in == null ? Optional.empty() : Optional.of(in.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
