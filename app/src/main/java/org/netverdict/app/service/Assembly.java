package org.netverdict.app.service;

import java.io.Closeable;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.netverdict.app.config.Configuration;
import org.netverdict.app.config.SiteFlags;
import org.netverdict.app.scan.ScheduledRescans;
import org.netverdict.app.situation.ClearInbox;
import org.netverdict.connectors.input.FileInputs;
import org.netverdict.connectors.state.DeadLetterFolder;
import org.netverdict.connectors.state.StateFolder;
import org.netverdict.core.Site;
import org.netverdict.core.format.EventReader;
import org.netverdict.core.format.ReadOptions;
import org.netverdict.core.format.Rejection;
import org.netverdict.core.pipeline.Pipeline;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.core.state.State;
import org.netverdict.ml.health.HealthType;
import org.netverdict.routes.Routes;
import org.netverdict.routes.service.Judging;
import org.netverdict.routes.service.Parts;
import org.netverdict.routes.service.Service;
import org.netverdict.rules.LiveRules;

/** A service, wired to its state folder, rules and pipeline. It holds the folder until closed. */
final class Assembly implements Closeable {
  private final Deque<Runnable> undo = new ArrayDeque<>();
  private final Service service;
  private final ScheduledRescans rescans;

  Assembly(ServiceSettings settings, SiteFlags flags, Consumer<String> log) {
    // Camel starts on another core while the rules compile and the state loads.
    CompletableFuture<Routes> routes = CompletableFuture.supplyAsync(Routes::new);
    try {
      Configuration configuration = settings.configuration();
      Path folder = settings.stateFolder();
      StateFolder storage = StateFolder.open(folder);
      undo.push(storage::close);
      State state = State.on(storage);
      LiveRules live =
          new LiveRules(
              flags.compiler(configuration),
              flags.rulesFolder(configuration),
              flags.overrides(),
              flags.models(configuration),
              folder);
      RuleSet rules = live.current();
      Site site = configuration.site();
      Pipeline events = new Pipeline(site, state, rules, flags.models(configuration));
      events.warmUp();
      Pipeline health =
          new Pipeline(site, state.scope("service"), rules, Map.of(), List.of(new HealthType()));
      rescans = new ScheduledRescans(configuration.scan(), folder, log);
      undo.push(rescans::close);
      service =
          new Service(
              new Parts(
                  rescans.beside(settings.inputs()),
                  settings.outputs(),
                  storage,
                  state,
                  rescans.watch(Judging.by(events)),
                  Judging.by(health),
                  new DeadLetterFolder(folder, log),
                  Assembly::openFile,
                  List.of(new ClearInbox(folder)),
                  settings.mergeWait(),
                  log),
              routes.join());
      undo.push(service::close);
      undo.push(live::close);
      watch(live, service, log);
    } catch (RuntimeException e) {
      routes.thenAccept(Routes::close).join();
      close();
      throw e;
    }
  }

  Service service() {
    return service;
  }

  ScheduledRescans rescans() {
    return rescans;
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

  private static void watch(LiveRules live, Service service, Consumer<String> log) {
    live.watch(
        rules -> {
          service.use(rules);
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
