package org.netverdict.app.incident;

import java.io.PrintWriter;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.netverdict.app.service.Columns;
import org.netverdict.core.Address;
import org.netverdict.core.Verdict;
import org.netverdict.core.Words;
import org.netverdict.core.incident.Action;
import org.netverdict.core.incident.CaseStory;
import org.netverdict.core.incident.Change;
import org.netverdict.core.incident.Incident;
import org.netverdict.core.incident.IncidentDetail;
import org.netverdict.core.incident.IncidentPage;
import org.netverdict.core.incident.RawEvent;

/** Words incidents and actions for a terminal. */
final class IncidentText {
  private static final int ID_LENGTH = 12;

  private IncidentText() {}

  static void list(IncidentPage page, boolean closedToo, PrintWriter out) {
    if (page.total() == 0) {
      out.println(closedToo ? "No incidents." : "No open incidents. --all lists closed ones too.");
      return;
    }
    table(page.incidents(), out);
    if (page.total() > page.incidents().size()) {
      out.println(
          "... and "
              + Words.number(page.total() - page.incidents().size())
              + " more, no worse. --limit N lists more, and --json all.");
    }
  }

  static void list(List<Action> actions, PrintWriter out) {
    if (actions.isEmpty()) {
      out.println("No actions.");
      return;
    }
    Columns table = new Columns("ID", "STATUS", "INCIDENT", "WITH", "UNTIL", "WHAT");
    for (Action action : actions) {
      table.add(
          action.id(),
          action.status(),
          brief(action.incident()),
          action.responder(),
          action.status().isLive() ? time(action.until()) : "",
          what(action));
    }
    table.print(out);
  }

  static void show(IncidentDetail detail, CaseStory story, PrintWriter out) {
    Incident incident = detail.incident();
    line(out, "Incident " + incident.id() + ": " + incident.severity() + ", " + status(incident));
    line(out, incident.message());
    if (!incident.attackers().isEmpty()) {
      line(
          out,
          "Attackers: "
              + incident.attackers().stream()
                  .map(Address::toString)
                  .collect(Collectors.joining(", ")));
    }
    if (story.incidents().size() > 1) {
      line(
          out,
          "Its case has %s and is %s. --case tells the whole story."
              .formatted(Words.count(story.incidents().size(), "incident"), story.severity()));
    }
    section(out, "Verdicts", detail.verdicts().stream().map(IncidentText::verdict).toList());
    section(out, "History", detail.history().stream().map(IncidentText::change).toList());
    section(
        out,
        "Actions",
        detail.actions().stream()
            .map(action -> action.id() + "  " + action.status() + "  " + what(action))
            .toList());
    section(out, "Raw events", detail.samples().stream().map(IncidentText::event).toList());
    section(out, "The rest, in Kibana's Lucene syntax", List.of(detail.query()));
  }

  static void show(CaseStory story, PrintWriter out) {
    line(
        out,
        "Case %s: %s, %s"
            .formatted(
                story.id(), story.severity(), Words.count(story.incidents().size(), "incident")));
    out.println();
    table(story.incidents(), out);
    section(out, "Story", story.verdicts().stream().map(IncidentText::verdict).toList());
  }

  static void changed(IncidentDetail detail, PrintWriter out) {
    Incident incident = detail.incident();
    line(
        out,
        "Incident %s (%s %s) is %s."
            .formatted(
                brief(incident.id()), incident.subject(), incident.outcome(), status(incident)));
  }

  static void changed(Action action, PrintWriter out) {
    line(out, "Action %s is %s: %s".formatted(action.id(), action.status(), what(action)));
  }

  private static void table(List<Incident> incidents, PrintWriter out) {
    Columns table =
        new Columns(
            "ID",
            "SEVERITY",
            "STATUS",
            "UPDATED",
            "SUBJECT",
            "ANALYSIS",
            "OUTCOME",
            "CASE",
            "ASSIGNEE");
    for (Incident incident : incidents) {
      table.add(
          brief(incident.id()),
          incident.severity(),
          incident.status()
              + (incident.resolution() == null ? "" : " (" + incident.resolution() + ")"),
          time(incident.updated()),
          incident.subject(),
          incident.analysis(),
          incident.outcome(),
          brief(incident.caseId()),
          incident.assignee());
    }
    table.print(out);
  }

  private static String status(Incident incident) {
    return incident.status()
        + (incident.resolution() == null ? "" : " (" + incident.resolution() + ")")
        + (incident.assignee().isEmpty() ? "" : ", assigned to " + incident.assignee());
  }

  private static String what(Action action) {
    List<String> remarks = new ArrayList<>(List.of(action.reason(), action.reference()));
    if (!action.trouble().equals(action.reason())) {
      remarks.add(action.trouble());
    }
    remarks.add(action.pending() ? "not yet carried out" : "");
    remarks.removeIf(String::isEmpty);
    return action.effect() + (remarks.isEmpty() ? "" : " (" + String.join("; ", remarks) + ")");
  }

  private static String verdict(Verdict verdict) {
    return String.format(
        Locale.ROOT,
        "%s  %-8s  %s",
        time(verdict.time()),
        verdict.closing() ? "ended" : verdict.severity(),
        verdict.message());
  }

  private static String change(Change change) {
    return time(change.when())
        + "  "
        + change.who()
        + "  "
        + change.kind()
        + (change.text().isEmpty() ? "" : ": " + change.text())
        + (change.reason().isEmpty() ? "" : " (" + change.reason() + ")");
  }

  private static String event(RawEvent event) {
    String fields =
        Stream.of(
                "source.ip",
                "source.port",
                "destination.ip",
                "destination.port",
                "host.ip",
                "network.transport",
                "network.packets",
                "rule.id",
                "rule.name")
            .filter(event.fields()::containsKey)
            .map(name -> name + "=" + event.fields().get(name))
            .collect(Collectors.joining(" "));
    return time(event.time())
        + "  "
        + (event.sensor() + " " + event.place()).strip()
        + "  "
        + event.kind()
        + " "
        + fields;
  }

  private static void section(PrintWriter out, String heading, List<String> lines) {
    if (!lines.isEmpty()) {
      out.println();
      out.println(heading);
      lines.forEach(text -> text.lines().forEach(part -> line(out, "  " + part)));
    }
  }

  private static void line(PrintWriter out, String text) {
    out.println(Words.printable(text));
  }

  static String brief(String id) {
    return id.substring(0, Math.min(id.length(), ID_LENGTH));
  }

  private static Instant time(Instant exact) {
    return exact.truncatedTo(ChronoUnit.SECONDS);
  }
}
