package org.netverdict.app.service;

import java.io.Closeable;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.netverdict.app.cluster.ClusterNode;
import org.netverdict.app.cluster.Role;
import org.netverdict.app.config.Configuration;
import org.netverdict.app.config.SiteFlags;
import org.netverdict.app.incident.CommandTurns;
import org.netverdict.app.incident.RequestFolder;
import org.netverdict.app.incident.WorkflowWiring;
import org.netverdict.app.scan.ScheduledRescans;
import org.netverdict.app.situation.ClearInbox;
import org.netverdict.connectors.input.FileInputs;
import org.netverdict.connectors.state.DeadLetterFolder;
import org.netverdict.connectors.state.StateFolder;
import org.netverdict.core.Site;
import org.netverdict.core.UserError;
import org.netverdict.core.format.EventReader;
import org.netverdict.core.format.ReadOptions;
import org.netverdict.core.format.Rejection;
import org.netverdict.core.incident.Workflow;
import org.netverdict.core.pipeline.Judging;
import org.netverdict.core.pipeline.Pipeline;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.core.state.State;
import org.netverdict.core.workflow.WorkflowState;
import org.netverdict.ml.health.HealthType;
import org.netverdict.routes.Routes;
import org.netverdict.routes.delivery.OutputSettings;
import org.netverdict.routes.service.Parts;
import org.netverdict.routes.service.Service;
import org.netverdict.routes.workflow.WorkflowParts;
import org.netverdict.rules.LiveRules;

/** A service, wired to its state folder, rules and pipeline. It holds the folder until closed. */
final class Assembly implements Closeable {
  private final Deque<Runnable> undo = new ArrayDeque<>();
  private final Service service;
  private final LiveRules live;
  private final Path folder;
  private final CompletableFuture<Routes> routes;
  private final ScheduledRescans rescans;
  private final boolean rescanning;
  private final Optional<ClusterNode> node;

  Assembly(ServiceSettings settings, SiteFlags flags, Consumer<String> log) {
    // Camel starts on another core while the rules compile and the state loads.
    routes = CompletableFuture.supplyAsync(Routes::new);
    try {
      Configuration configuration = settings.configuration();
      folder = settings.stateFolder();
      StateFolder storage = CommandTurns.openForService(folder);
      undo.push(storage::close);
      State state = State.on(storage);
      live =
          new LiveRules(
              flags.compiler(configuration),
              flags.rulesFolder(configuration),
              flags.overrides(),
              flags.models(configuration),
              folder);
      RuleSet rules = live.current();
      Site site = configuration.site();
      Map<String, Path> models = flags.models(configuration);
      ClusterNode.LocalResources local =
          new ClusterNode.LocalResources(site, folder, storage, state, log);
      node =
          settings
              .cluster()
              .map(role -> new ClusterNode(role, local, live, flags.overrides(), models));
      Pipeline health =
          new Pipeline(site, state.scope("service"), rules, Map.of(), List.of(new HealthType()));
      rescans = new ScheduledRescans(configuration.scan(), folder, log);
      undo.push(rescans::close);
      rescanning = settings.cluster().map(Role::keepsRescanList).orElse(true);
      List<OutputSettings> outputs = new ArrayList<>(settings.outputs());
      if (node.isPresent() && rescanning) {
        outputs.add(rescans.asOutput());
      }
      Optional<Pipeline> pipeline =
          node.isPresent()
              ? Optional.empty()
              : Optional.of(new Pipeline(site, state, rules, models));
      WorkflowParts workflow =
          new WorkflowParts(
              new WorkflowState(
                  site, configuration.policy(), WorkflowWiring.knowledge(pipeline), storage, state),
              rules.playbooks(),
              settings.responders(),
              settings.incidentIndices(),
              node.map(ClusterNode::log),
              settings.cluster().map(Role::runsPlaybooks).orElse(true),
              WorkflowWiring.labelWriter(folder, log));
      service =
          new Service(
              new Parts(
                  rescanning ? rescans.beside(settings.inputs()) : settings.inputs(),
                  outputs,
                  folder,
                  storage,
                  state,
                  node.map(ClusterNode::judging)
                      .orElseGet(() -> judgingHere(pipeline.orElseThrow())),
                  health,
                  new DeadLetterFolder(folder, log),
                  Assembly::openFile,
                  List.of(new ClearInbox(folder)),
                  workflow,
                  node.map(ClusterNode::results),
                  settings.mergeWait(),
                  log),
              routes.join());
      undo.push(service::close);
      undo.push(live::close);
      node.ifPresent(taken -> undo.push(taken::close));
      watch(log);
    } catch (RuntimeException e) {
      routes.thenAccept(Routes::close).join();
      close();
      throw e;
    }
  }

  Routes routes() {
    return routes.join();
  }

  Workflow workflow() {
    return service.workflow();
  }

  LiveRules rules() {
    return live;
  }

  Service service() {
    return service;
  }

  /** Joins the cluster, if there is one, then opens the inputs. Throws {@link UserError}. */
  void open() throws InterruptedException {
    if (node.isPresent()) {
      node.get().take(service::use);
    }
    service.open();
    undo.push(new RequestFolder(folder, service.workflow())::close);
    if (rescanning) {
      rescans.start();
    }
  }

  Optional<ClusterNode> seat() {
    return node;
  }

  /** Adds something to do at closing, before all that was added earlier. */
  void onClose(Runnable task) {
    undo.push(task);
  }

  @Override
  public void close() {
    while (!undo.isEmpty()) {
      undo.pop().run();
    }
  }

  private Judging judgingHere(Pipeline pipeline) {
    pipeline.warmUp();
    return rescans.watch(pipeline);
  }

  private void watch(Consumer<String> log) {
    live.watch(
        rules -> {
          service.rulesRefused("");
          node.ifPresentOrElse(ClusterNode::offerRules, () -> service.use(rules));
          log.accept("reloaded the rules, now version " + rules.version());
        },
        reason -> {
          service.rulesRefused(reason);
          log.accept(
              "the edited rules were refused, and the ones before stay in force:\n" + reason);
        });
  }

  static EventReader openFile(
      Path file, ReadOptions options, State state, Consumer<Rejection> rejections) {
    return new FileInputs(List.of(file.toString()), options, state, rejections).files().get(0);
  }
}
