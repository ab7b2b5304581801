package org.netverdict.app.console;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.netverdict.app.api.ApiError;
import org.netverdict.app.api.Operation;
import org.netverdict.app.api.User;
import org.netverdict.app.api.UserRole;
import org.netverdict.core.Address;
import org.netverdict.core.Asset;
import org.netverdict.core.Site;
import org.netverdict.core.Subject;
import org.netverdict.core.UserError;
import org.netverdict.core.Words;
import org.netverdict.core.incident.Action;
import org.netverdict.core.incident.CaseStory;
import org.netverdict.core.incident.Change;
import org.netverdict.core.incident.IncidentDetail;
import org.netverdict.core.incident.Workflow;

/** The API's calls on incidents, cases, hosts and actions. */
record IncidentOperations(Workflow workflow, Site site, RecentResults recent) {
  private static final int MOST_AT_ONCE = 1_000;
  private static final int MOST_ACTIONS = 200;
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);

  record Id(String id) {}

  record VerdictId(String id, String verdict) {}

  record ScanTerminals(List<RecentResults.ScannedTerminal> terminals) {}

  /** The text is the assignee or the note. */
  record IncidentChange(
      List<String> ids, Change.Kind kind, Optional<String> text, Optional<String> reason) {}

  /** Says, by id, why some were not changed. */
  record ChangeOutcome(int changed, Map<String, String> refused) {}

  record HostName(String subject) {}

  record HostFacts(
      boolean home, String cell, @Nullable Asset asset, List<RecentResults.ChartPoint> points) {}

  record ActionSearch(Optional<Action.Status> status, Optional<Integer> offset) {}

  record ActionList(List<Action> actions, int total) {}

  record ActionDecision(String id, Optional<String> reason) {}

  List<Operation<?, ?>> all() {
    return List.of(
        Operation.get(
            "/incidents",
            "List incidents, by default those not closed, the worst first",
            IncidentSearch.class,
            IncidentSearch.IncidentList.class,
            (_, search) -> search.in(workflow)),
        Operation.get(
            "/incidents/{id}",
            "An incident with its verdicts, history, actions and raw events",
            Id.class,
            IncidentDetail.class,
            (_, given) -> incident(given.id())),
        Operation.get(
            "/incidents/{id}/verdicts/{verdict}/terminals",
            "All terminals of the scan behind a verdict",
            VerdictId.class,
            ScanTerminals.class,
            (_, given) -> terminals(given)),
        Operation.of(
            "POST /changes",
            UserRole.ANALYST,
            "Acknowledge, assign, note, close or reopen up to 1,000 incidents",
            IncidentChange.class,
            ChangeOutcome.class,
            this::change),
        Operation.get(
            "/cases/{id}",
            "The incidents of one attacker or compromised host, and their verdicts",
            Id.class,
            CaseStory.class,
            (_, given) ->
                workflow.story(given.id()).orElseThrow(() -> ApiError.noSuch("case", given.id()))),
        Operation.get(
            "/hosts/{subject}",
            "What the configuration says of a host, and its latest chart points",
            HostName.class,
            HostFacts.class,
            (_, given) -> host(given.subject())),
        Operation.get(
            "/actions",
            "List the playbooks' actions, 200 at a time: proposed, active, then the newest",
            ActionSearch.class,
            ActionList.class,
            (_, search) -> actions(search)),
        decision(Change.Kind.APPROVE, "Approve a proposed action"),
        decision(Change.Kind.REJECT, "Reject a proposed action"),
        decision(Change.Kind.UNDO, "Undo an active action"));
  }

  IncidentDetail incident(String id) {
    return workflow.incident(id).orElseThrow(() -> ApiError.noSuch("incident", id));
  }

  private ScanTerminals terminals(VerdictId given) {
    return incident(given.id()).verdicts().stream()
        .filter(verdict -> verdict.id().equals(given.verdict()))
        .findFirst()
        .map(verdict -> new ScanTerminals(recent.terminals(verdict)))
        .orElseThrow(() -> ApiError.noSuch("verdict", given.verdict()));
  }

  private HostFacts host(String name) {
    Subject subject = Subject.of(name);
    Address address = subject.address();
    List<RecentResults.ChartPoint> points = recent.curves(subject.toString());
    return address == null
        ? new HostFacts(false, "", null, points)
        : new HostFacts(
            site.isHome(address), site.cellOf(address), site.assets().get(address), points);
  }

  private ActionList actions(ActionSearch search) {
    List<Action> found =
        workflow.actions().stream()
            .filter(action -> search.status().orElse(action.status()) == action.status())
            .sorted(
                Comparator.comparing((Action action) -> action.status() != Action.Status.PROPOSED)
                    .thenComparing(action -> !action.status().isLive()))
            .toList();
    return new ActionList(
        found.stream().skip(Math.max(0, search.offset().orElse(0))).limit(MOST_ACTIONS).toList(),
        found.size());
  }

  private ChangeOutcome change(User user, IncidentChange given) {
    if (given.kind().isOnAction()) {
      throw new UserError(given.kind() + " is for actions; use /api/actions/{id}/" + given.kind());
    }
    if (given.ids().isEmpty() || given.ids().size() > MOST_AT_ONCE) {
      throw new UserError("name from 1 to " + Words.count(MOST_AT_ONCE, "incident"));
    }
    Instant now = Instant.now();
    List<Change> changes =
        given.ids().stream()
            .distinct()
            .map(id ->
                new Change(
                    given.kind(),
                    id,
                    given.text().orElse("").strip(),
                    user.name(),
                    now,
                    given.reason().orElse("").strip()))
            .toList();
    Map<String, String> refused = submit(changes);
    return new ChangeOutcome(changes.size() - refused.size(), refused);
  }

  private Operation<?, ?> decision(Change.Kind kind, String summary) {
    return Operation.command(
        "POST /actions/{id}/" + kind,
        UserRole.APPROVER,
        summary,
        ActionDecision.class,
        (user, given) ->
            submit(
                List.of(
                    new Change(
                        kind,
                        given.id(),
                        "",
                        user.name(),
                        Instant.now(),
                        given.reason().orElse("")))));
  }

  /** Returns why some were refused, or throws if all were. */
  private Map<String, String> submit(List<Change> changes) {
    changes.forEach(Change::check);
    Map<String, CompletableFuture<Void>> submitted = new LinkedHashMap<>();
    changes.forEach(change -> submitted.put(change.id(), workflow.submit(change)));
    long deadline = System.nanoTime() + LONGEST_WAIT.toNanos();
    Map<String, String> refused = new LinkedHashMap<>();
    submitted.forEach((id, done) -> {
      try {
        done.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
      } catch (ExecutionException e) {
        refused.put(id, UserError.rootReason(e));
      } catch (TimeoutException _) {
        throw new ApiError(
            503, "the service has not yet taken the change, and may still; see its health");
      } catch (InterruptedException _) {
        Thread.currentThread().interrupt();
        throw new ApiError(503, "the service is stopping");
      }
    });
    if (refused.size() == changes.size()) {
      throw ApiError.conflict(refused.values().iterator().next());
    }
    return refused;
  }
}
