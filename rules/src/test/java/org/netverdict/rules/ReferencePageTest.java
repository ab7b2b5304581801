package org.netverdict.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.netverdict.core.facts.Fact;
import org.netverdict.rules.lang.AllowList;
import org.netverdict.rules.lang.FactTypes;
import org.netverdict.rules.lang.Members;
import org.netverdict.rules.lang.Types;

/** Writes docs/rule-reference.md from the facts' comments and the packs, and holds it to them. */
class ReferencePageTest {
  private static final Path ROOT = Path.of(System.getProperty("project.root"));
  private static final String COMMENT =
      "/\\*\\*((?:[^*]++|\\*(?!/))*+)\\*/\\s*(?:@\\w+(?:\\([^)]*\\))?\\s*)*";
  private static final Set<String> OF_EVERY_FACT =
      Set.of(
          "equals",
          "toString",
          "subject",
          "time",
          "evidence",
          "key",
          "related",
          "cell",
          "signatures",
          "analysis",
          "model",
          "cadence");

  @Test
  void thePageSaysWhatTheCodeDoes() throws IOException {
    StringBuilder page =
        new StringBuilder(
            """
            # Facts and thresholds

            What [rules](rules.md) can match, and every number that they decide by. This page is generated from the code, by `mvn test -pl rules -am -Dtest=ReferencePageTest -Dsurefire.failIfNoSpecifiedTests=false -Dupdate`.

            Every fact that a verdict can be raised on has `subject`, `time`, and `related` (the other hosts concerned).
            """);
    for (boolean judged : List.of(true, false)) {
      page.append(judged ? "\n## Facts\n" : "\n## What `prepare` rules see\n");
      FactTypes.all().stream()
          .filter(type -> Fact.class.isAssignableFrom(type) == judged)
          .forEach(type -> describe(type, page));
    }
    page.append("\n## Thresholds\n\n| Key | Default | Range | Meaning |\n|---|---|---|---|\n");
    for (Threshold each : RuleFixture.COMPILER.compile(null, Map.of()).book().thresholds()) {
      page.append(
          row("`" + each.key() + "`", Threshold.plain(each.value()), each.range(), each.about()));
    }
    Path file = ROOT.resolve("docs/rule-reference.md");
    if (System.getProperty("update") != null) {
      Files.writeString(file, page);
    }

    assertThat(file)
        .as("stale; its first lines say how to write it again")
        .hasContent(page.toString());
  }

  private static void describe(Class<?> type, StringBuilder page) {
    String comment =
        find(type, COMMENT + "public (?:final )?(?:record|class) " + type.getSimpleName());
    page.append("\n### ")
        .append(type.getSimpleName())
        .append("\n\n")
        .append(plain(comment.split("@param", -1)[0]));
    page.append("\n\n| Field | Type | Meaning |\n|---|---|---|\n");
    List<Method> components =
        type.isRecord()
            ? Stream.of(type.getRecordComponents()).map(RecordComponent::getAccessor).toList()
            : List.of();
    for (Method method :
        Stream.concat(components.stream(), AllowList.methods(type).stream()).distinct().toList()) {
      String name = Members.nameOf(method);
      Matcher parameter =
          Pattern.compile("@param " + name + "\\b(.*?)(?=@param|$)", Pattern.DOTALL)
              .matcher(comment);
      String meaning =
          parameter.find()
              ? parameter.group(1)
              : find(
                  method.getDeclaringClass(),
                  COMMENT + "(?:public|default) [^(){};=]+ " + method.getName() + "\\(");
      if (!OF_EVERY_FACT.contains(name)
          || (components.contains(method) && !Set.of("subject", "time", "model").contains(name))) {
        String arguments =
            method.getParameterCount() == 0 && method.getReturnType() != void.class
                ? ""
                : Stream.of(method.getGenericParameterTypes())
                    .map(Types::words)
                    .collect(Collectors.joining(", ", "(", ")"));
        page.append(
            row(
                "`" + name + arguments + "`",
                Types.words(method.getGenericReturnType()),
                plain(meaning).replaceFirst("^(Returns|Tells) ", "").replaceFirst("\\.$", "")));
      }
    }
  }

  private static String find(Class<?> type, String regex) {
    try {
      Path source =
          ROOT.resolve("core/src/main/java/" + type.getName().replace('.', '/') + ".java");
      Matcher match =
          Pattern.compile(regex).matcher(Files.exists(source) ? Files.readString(source) : "");
      return match.find() ? match.group(1) : "";
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String plain(String comment) {
    return comment
        .replaceAll("\\s*\n\\s*\\*?|<p>", " ")
        .replaceAll("\\{@\\w+\\s+#?([^}]*)}", "`$1`")
        .replace("&amp;", "&")
        .replaceAll(" +", " ")
        .strip();
  }

  private static String row(String... cells) {
    return Stream.of(cells)
        .map(cell -> cell.replace("|", "\\|"))
        .collect(Collectors.joining(" | ", "| ", " |\n"));
  }
}
