package org.netverdict.core.playbook;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.netverdict.core.Verdict;
import org.netverdict.core.incident.Action;

/** One playbook on its way through its steps, for one verdict. */
public final class PlaybookRun {
  private final Responses responses;
  private final Verdict verdict;
  private final Instant now;
  private List<PlaybookStep> left;

  PlaybookRun(Responses responses, Verdict verdict, List<PlaybookStep> steps, Instant now) {
    this.responses = responses;
    this.verdict = verdict;
    this.left = steps;
    this.now = now;
  }

  /** Returns the kind of the next step, or nothing at the end and while it waits for approval. */
  public Optional<Action.Kind> next() {
    return left.stream().findFirst().map(PlaybookStep::kind);
  }

  /** Takes the next step. What that asks of a responder is done once it has been committed. */
  public void advance() {
    PlaybookStep step = left.getFirst();
    List<PlaybookStep> rest = List.copyOf(left.subList(1, left.size()));
    left = responses.take(step, verdict, rest, now) ? rest : List.of();
  }

  /** Takes all steps, up to a wait. */
  public void finish() {
    while (next().isPresent()) {
      advance();
    }
  }
}
