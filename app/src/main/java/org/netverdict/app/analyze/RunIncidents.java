package org.netverdict.app.analyze;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.netverdict.app.Terminal;
import org.netverdict.app.config.ServerSettings;
import org.netverdict.connectors.elasticsearch.ElasticsearchIncidents;
import org.netverdict.core.Verdict;
import org.netverdict.core.Words;
import org.netverdict.core.incident.Action;
import org.netverdict.core.incident.IncidentIndex;
import org.netverdict.core.incident.IncidentStore;
import org.netverdict.core.pipeline.Pipeline;
import org.netverdict.core.playbook.DryRun;
import org.netverdict.core.playbook.ResponsePolicy;
import org.netverdict.core.state.MemoryStorage;
import org.netverdict.core.state.State;

/**
 * What a run over files does beside verdicts: it keeps or indexes incidents, and tells of
 * playbooks.
 */
final class RunIncidents {
  private static final int MOST_SHOWN = 20;

  private final @Nullable IncidentStore store;
  private final @Nullable String elasticsearch;
  private final DryRun playbooks;
  private final long revisionBefore;
  private final Instant now = Instant.now();

  /** Takes the incidents of a state folder, if the run has one. */
  RunIncidents(
      Pipeline pipeline,
      ResponsePolicy policy,
      @Nullable IncidentStore kept,
      @Nullable String elasticsearch) {
    this.store =
        kept != null || elasticsearch == null
            ? kept
            : new IncidentStore(pipeline.site(), new MemoryStorage(), State.inMemory());
    this.elasticsearch = elasticsearch;
    this.playbooks = new DryRun(pipeline.site(), policy, pipeline.playbooks());
    this.revisionBefore = store == null ? 0 : store.view().revision();
  }

  void accept(List<Verdict> verdicts) {
    for (Verdict verdict : verdicts) {
      playbooks.accept(verdict);
      if (store != null) {
        store.add(verdict, now);
      }
    }
  }

  /** Writes the incidents that the run has changed to the index, if there is one. */
  void index(Terminal terminal) {
    if (store != null && elasticsearch != null) {
      store.committed();
      try (IncidentIndex index =
          new ElasticsearchIncidents(ServerSettings.elasticsearch(elasticsearch))) {
        index.put(store.view().changedSince(revisionBefore));
      } catch (IOException e) {
        terminal.error("the verdicts are indexed, but not their incidents: " + e.getMessage());
      }
    }
  }

  /** Returns lines on what the playbooks would have done. */
  List<String> wouldDo() {
    List<Action> actions = playbooks.actions();
    List<String> lines =
        new ArrayList<>(actions.stream().limit(MOST_SHOWN).map(DryRun::describe).toList());
    if (actions.size() > MOST_SHOWN) {
      lines.add("... and " + Words.count(actions.size() - MOST_SHOWN, "further action"));
    }
    if (!actions.isEmpty()) {
      lines.add("Nothing was done: only \"netverdict run\" acts.");
    }
    return lines;
  }
}
