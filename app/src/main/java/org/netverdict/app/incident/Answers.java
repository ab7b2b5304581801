package org.netverdict.app.incident;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.netverdict.connectors.incident.IncidentDocuments;
import org.netverdict.connectors.json.JsonLines;
import org.netverdict.connectors.state.StateCodec;
import org.netverdict.core.Severity;
import org.netverdict.core.UserError;
import org.netverdict.core.Words;
import org.netverdict.core.incident.Action;
import org.netverdict.core.incident.CaseStory;
import org.netverdict.core.incident.Incident;
import org.netverdict.core.incident.IncidentDetail;
import org.netverdict.core.incident.IncidentPage;
import org.netverdict.core.incident.IncidentQuery;
import org.netverdict.core.incident.Workflow;

/**
 * Answers the commands' requests, in the same words whether or not the service runs.
 *
 * @param forResponder how long to wait for a responder to carry a change out
 */
record Answers(Workflow workflow, Duration forResponder) {
  private static final int SHORTEST_ID = 4;

  /** Writes the answer, or throws {@link UserError}. */
  void answer(Request request, OutputStream out) throws IOException {
    PrintWriter text = new PrintWriter(new BufferedWriter(new OutputStreamWriter(out, UTF_8)));
    JsonLines json = new JsonLines(out);
    switch (request.verb()) {
      case LIST_INCIDENTS -> {
        IncidentPage page = workflow.incidents(query(request));
        if (request.is("json")) {
          for (Incident incident : page.incidents()) {
            json.write(IncidentDocuments.of(incident));
          }
        } else {
          IncidentText.list(page, request.is("all"), text);
        }
      }
      case LIST_ACTIONS -> {
        List<Action> actions =
            workflow.actions().stream()
                .filter(action ->
                    request.get("status").isEmpty()
                        || action.status().name().equals(request.get("status")))
                .toList();
        if (request.is("json")) {
          for (Action action : actions) {
            json.write(IncidentDocuments.of(action));
          }
        } else {
          IncidentText.list(actions, text);
        }
      }
      case SHOW -> show(request, text, json);
      case DETAIL -> out.write(StateCodec.encode(detail(request.get("id"))));
      case CHANGE -> change(request, text);
    }
    json.flush();
    text.flush();
  }

  private void show(Request request, PrintWriter text, JsonLines json) throws IOException {
    IncidentDetail detail = detail(request.get("id"));
    CaseStory story =
        workflow
            .story(detail.incident().caseId())
            .orElseThrow(() -> new UserError("its case has just changed; try again"));
    if (request.is("json")) {
      json.write(request.is("case") ? IncidentDocuments.of(story) : IncidentDocuments.of(detail));
    } else if (request.is("case")) {
      IncidentText.show(story, text);
    } else {
      IncidentText.show(detail, story, text);
    }
  }

  private void change(Request request, PrintWriter text) {
    boolean onAction = request.change("").kind().isOnAction();
    String id =
        onAction
            ? resolve("action", request.get("id"), workflow.actions().stream().map(Action::id))
            : incidentId(request.get("id"));
    try {
      workflow.submit(request.change(id)).join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof UserError refusal ? refusal : e;
    }
    if (onAction) {
      IncidentText.changed(settled(id), text);
    } else {
      workflow.incident(id).ifPresent(detail -> IncidentText.changed(detail, text));
    }
  }

  /** Gives the responder a moment, so that the answer can say what became of the action. */
  private Action settled(String id) {
    Instant deadline = Instant.now().plus(forResponder);
    while (true) {
      Action action =
          workflow.actions().stream()
              .filter(each -> each.id().equals(id))
              .findFirst()
              .orElseThrow();
      if (!action.pending() || !action.trouble().isEmpty() || !Instant.now().isBefore(deadline)) {
        return action;
      }
      LockSupport.parkNanos(Duration.ofMillis(25).toNanos());
    }
  }

  private IncidentDetail detail(String start) {
    return workflow
        .incident(incidentId(start))
        .orElseThrow(() -> new UserError("the incident is no longer kept"));
  }

  private String incidentId(String start) {
    return resolve(
        "incident", start, workflow.matching(IncidentQuery.of(Set.of())).map(Incident::id));
  }

  private static String resolve(String noun, String given, Stream<String> ids) {
    String start = given.strip().toLowerCase(Locale.ROOT);
    if (start.length() < SHORTEST_ID) {
      throw new UserError("give at least " + SHORTEST_ID + " characters of the " + noun + "'s id");
    }
    List<String> found = ids.filter(id -> id.startsWith(start)).limit(2).toList();
    if (found.size() != 1) {
      throw new UserError(
          found.isEmpty()
              ? "there is no %1$s %2$s; \"netverdict %1$ss list\" shows the ids"
                  .formatted(noun, Words.quoted(given))
              : "several %ss start with %s; give more of the id"
                  .formatted(noun, Words.quoted(given)));
    }
    return found.getFirst();
  }

  private IncidentQuery query(Request request) {
    Set<Incident.Status> statuses =
        !request.get("status").isEmpty()
            ? Set.of(Incident.Status.valueOf(request.get("status")))
            : request.is("all")
                ? Set.of()
                : Set.of(Incident.Status.OPEN, Incident.Status.ACKNOWLEDGED);
    return new IncidentQuery(
        statuses,
        Severity.valueOf(request.get("severity")),
        request.get("analysis"),
        request.get("assignee"),
        "",
        request.get("host"),
        request.get("text"),
        null,
        null,
        IncidentQuery.Order.WORST,
        0,
        Integer.parseInt(request.get("limit")));
  }
}
