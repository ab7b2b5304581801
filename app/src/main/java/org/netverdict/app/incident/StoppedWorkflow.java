package org.netverdict.app.incident;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.netverdict.app.config.Configuration;
import org.netverdict.connectors.incident.LabelFile;
import org.netverdict.connectors.state.StateFolder;
import org.netverdict.core.UserError;
import org.netverdict.core.incident.Change;
import org.netverdict.core.incident.Workflow;
import org.netverdict.core.playbook.PlannedAction;
import org.netverdict.core.playbook.Responder;
import org.netverdict.core.playbook.Responses;
import org.netverdict.core.state.State;
import org.netverdict.core.workflow.UnsentEntries;
import org.netverdict.core.workflow.WorkflowState;
import org.netverdict.routes.workflow.ResponderSettings;

/** The workflow of a state folder that no service holds. A command does the service's part. */
final class StoppedWorkflow {
  private final Configuration configuration;
  private final @Nullable Path configFile;
  private final Path folder;
  private final StateFolder storage;
  private final State whole;
  private final WorkflowState state;

  StoppedWorkflow(
      Configuration configuration, @Nullable Path configFile, Path folder, StateFolder storage) {
    this.configuration = configuration;
    this.configFile = configFile;
    this.folder = folder;
    this.storage = storage;
    this.whole = State.on(storage);
    this.state =
        new WorkflowState(
            configuration.site(), configuration.policy(), new MachineAddresses(), storage, whole);
  }

  Workflow workflow() {
    return state.view(this::make);
  }

  private CompletableFuture<Void> make(Change change) {
    change.check();
    Instant now = Instant.now();
    if (configuration.isClustered()) {
      new UnsentEntries(storage, whole).add(change);
      commit();
      return CompletableFuture.completedFuture(null);
    }
    if (configFile == null && change.kind() == Change.Kind.APPROVE) {
      throw new UserError("approving needs the guards of the configuration; name it with --config");
    }
    state.apply(change, true, now);
    state.responses().expire(now);
    commit();
    if (configFile != null && (change.kind().isOnAction() || change.kind().closes())) {
      enforce(Configuration.forService(configFile), now);
    }
    return CompletableFuture.completedFuture(null);
  }

  /** Someone who has stopped the service over a wrong block must be able to lift it. */
  private void enforce(Configuration withResponders, Instant now) {
    for (ResponderSettings settings : Responders.enforcers(withResponders)) {
      List<PlannedAction> work = state.actions().workOf(settings.name());
      if (work.stream().anyMatch(planned -> planned.action().pending())
          && settings.responder() instanceof Responder.Enforcer enforcer) {
        String trouble = "";
        try (enforcer) {
          enforcer.reconcile(work, now);
        } catch (IOException e) {
          trouble = UserError.reason(e);
        }
        for (PlannedAction planned : work) {
          state
              .responses()
              .report(
                  new Responses.Report(planned.id(), planned.version(), "", trouble, false), now);
        }
      }
    }
    commit();
  }

  private void commit() {
    whole.save();
    storage.commit();
    if (state.committed()) {
      try {
        LabelFile.write(folder.resolve(LabelFile.NAME), state.labels());
      } catch (IOException e) {
        throw UserError.cannot("write the labels to " + folder, e);
      }
    }
  }
}
