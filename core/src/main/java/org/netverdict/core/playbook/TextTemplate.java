package org.netverdict.core.playbook;

import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.netverdict.core.Words;

/**
 * Text with names in double braces. It is filled in one pass, so a value is never read as a name.
 */
public final class TextTemplate {
  /**
   * The names in a playbook's message. Each piece of evidence is also there, as {@code
   * evidence.NAME}.
   */
  public static final Set<String> STEP_NAMES =
      Set.of(
          "title",
          "message",
          "advice",
          "severity",
          "subject",
          "analysis",
          "outcome",
          "rule",
          "time",
          "attackers",
          "incident",
          "case",
          "case_incidents",
          "case_subjects",
          "playbook");

  /** The names in a responder's request. */
  public static final Set<String> REQUEST_NAMES =
      Stream.concat(
              STEP_NAMES.stream(),
              Stream.of(
                  "text", "action", "step", "status", "target", "effect", "until", "reference"))
          .collect(Collectors.toUnmodifiableSet());

  private static final Pattern NAME = Pattern.compile("\\{\\{\\s*([\\w.-]+)\\s*}}");
  private static final int LONGEST = 20_000;

  private TextTemplate() {}

  /** Returns the template, or throws {@link IllegalArgumentException} if a name is unknown. */
  public static String check(String template, Set<String> names) {
    if (template.length() > LONGEST) {
      throw new IllegalArgumentException(
          "a template may have " + Words.count(LONGEST, "character"));
    }
    NAME.matcher(template)
        .results()
        .map(found -> found.group(1))
        .forEach(name -> {
          if (!names.contains(name) && !name.startsWith("evidence.")) {
            throw new IllegalArgumentException(
                "unknown name "
                    + Words.quoted(name)
                    + " in the template"
                    + Words.suggestion(name, names));
          }
        });
    return template;
  }

  /** Fills a template in. A name with no value gives empty text. */
  public static String fill(
      String template, Map<String, String> values, UnaryOperator<String> escape) {
    return NAME.matcher(template)
        .replaceAll(found ->
            Matcher.quoteReplacement(escape.apply(values.getOrDefault(found.group(1), ""))));
  }
}
