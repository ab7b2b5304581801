package org.netverdict.core.playbook;

import static java.util.Objects.requireNonNull;

import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.netverdict.core.Verdict;
import org.netverdict.core.Words;
import org.netverdict.core.incident.Action;
import org.netverdict.core.incident.Incident;
import org.netverdict.core.incident.IncidentView;

/** The values for a template's names. */
public final class TemplateValues {
  private static final int LONGEST_TITLE = 200;
  private static final int LONGEST_TEXT = 20_000;
  private static final int MOST_LISTED = 10;

  private TemplateValues() {}

  /** Returns those of an action, from the incidents as they are committed. */
  public static Map<String, String> of(PlannedAction planned, IncidentView incidents) {
    Action action = planned.action();
    Verdict verdict = planned.verdict();
    Map<String, String> values = new LinkedHashMap<>();
    values.put("action", action.id());
    values.put("playbook", action.playbook());
    values.put("step", action.kind().toString());
    values.put("status", action.status().toString());
    values.put("target", action.target());
    values.put("effect", action.effect());
    values.put("until", action.until().truncatedTo(ChronoUnit.SECONDS).toString());
    values.put("reference", action.reference());
    values.put("incident", verdict == null ? action.incident() : verdict.incident());
    incidents
        .get(requireNonNull(values.get("incident")))
        .ifPresent(incident -> describe(incident, incidents, values));
    if (verdict != null) {
      describe(verdict, values);
    }
    String title =
        Words.printable(
            TextTemplate.fill(
                "[{{severity}}] {{analysis}} {{outcome}}: {{subject}}", values, text -> text));
    values.put("title", cut(title, LONGEST_TITLE));
    values.put(
        "text",
        action.kind().isMessage()
            ? cut(TextTemplate.fill(planned.step().argument(), values, text -> text), LONGEST_TEXT)
            : action.effect());
    return values;
  }

  private static void describe(
      Incident incident, IncidentView incidents, Map<String, String> values) {
    List<Incident> members =
        incidents
            .all()
            .filter(other -> other.caseId().equals(incident.caseId()))
            .sorted(Comparator.comparing(Incident::opened).thenComparing(Incident::id))
            .toList();
    values.put("case", incident.caseId());
    values.put("case_incidents", Integer.toString(members.size()));
    values.put(
        "case_subjects", listed(members.stream().map(Incident::subject).distinct().toList()));
    values.put("attackers", listed(incident.attackers()));
    values.put("subject", incident.subject().toString());
    values.put("analysis", incident.analysis());
    values.put("outcome", incident.outcome());
    values.put("severity", incident.severity().toString());
    values.put("rule", incident.rule());
    values.put("message", incident.message());
    values.put("time", incident.updated().toString());
  }

  private static void describe(Verdict verdict, Map<String, String> values) {
    values.put("subject", verdict.subject().toString());
    values.put("analysis", verdict.analysis());
    values.put("outcome", verdict.outcome());
    values.put("severity", verdict.severity().toString());
    values.put("rule", verdict.rule());
    values.put("message", verdict.message());
    values.put("advice", verdict.advice());
    values.put("time", verdict.time().toString());
    verdict
        .evidence()
        .forEach((name, value) ->
            values.put(
                "evidence." + name,
                value instanceof List<?> items ? listed(items) : value.toString()));
  }

  private static String listed(List<?> items) {
    return items.stream().limit(MOST_LISTED).map(String::valueOf).collect(Collectors.joining(", "))
        + (items.size() > MOST_LISTED ? " and " + (items.size() - MOST_LISTED) + " more" : "");
  }

  private static String cut(String text, int most) {
    return text.length() <= most
        ? text
        : text.substring(0, Character.isHighSurrogate(text.charAt(most - 1)) ? most - 1 : most);
  }
}
