package org.netverdict.app.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.netverdict.connectors.notify.WebhookOutput;
import org.netverdict.connectors.state.DeadLetterFolder;
import org.netverdict.connectors.state.StateFolder;
import org.netverdict.connectors.yaml.YamlReader;
import org.netverdict.core.Results;
import org.netverdict.core.Severity;
import org.netverdict.core.Site;
import org.netverdict.core.Subject;
import org.netverdict.core.UserError;
import org.netverdict.core.Verdict;
import org.netverdict.core.config.Problems;
import org.netverdict.core.config.Section;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.output.Output;
import org.netverdict.core.output.OutputType;
import org.netverdict.core.pipeline.Judging;
import org.netverdict.core.playbook.ResponsePolicy;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.core.state.DurableStorage;
import org.netverdict.core.state.State;
import org.netverdict.core.state.StoreSpec;
import org.netverdict.core.workflow.WorkflowState;
import org.netverdict.routes.Routes;
import org.netverdict.routes.Threads;
import org.netverdict.routes.delivery.OutputSettings;
import org.netverdict.routes.input.InputSettings;
import org.netverdict.routes.service.Parts;
import org.netverdict.routes.service.Service;
import org.netverdict.routes.service.Status;
import org.netverdict.routes.workflow.WorkflowParts;

/**
 * A service in this JVM, with real transports, formats and state. In place of the pipeline, each
 * alert becomes one verdict, so an output shows exactly what got through, and in what order.
 */
final class Rig implements AutoCloseable {
  /** An output that remembers, and can be down or refuse. */
  static final class Recorder implements Output {
    final List<Verdict> verdicts = Collections.synchronizedList(new ArrayList<>());
    volatile boolean down;
    volatile Predicate<Verdict> refuses = verdict -> false;

    @Override
    public void check() {}

    @Override
    public List<Refusal> deliver(List<Verdict> batch) throws IOException {
      if (down) {
        throw new IOException("the recorder is down");
      }
      verdicts.addAll(batch.stream().filter(refuses.negate()).toList());
      return batch.stream().filter(refuses).map(one -> new Refusal(one, "not wanted")).toList();
    }

    @Override
    public void close() {}

    List<Integer> numbers() {
      return List.copyOf(verdicts).stream().map(one -> Integer.valueOf(one.id())).toList();
    }
  }

  final Path folder;
  final Recorder main = new Recorder();
  final Recorder second = new Recorder();
  final List<Event> events = Collections.synchronizedList(new ArrayList<>());
  final List<String> log = new CopyOnWriteArrayList<>();
  volatile boolean diskFull;
  volatile int settles;
  private volatile Service service;
  private Thread thread;
  private String settings = "";

  Rig(Path folder) {
    this.folder = folder;
  }

  /** Starts with these inputs, and the main output alone. */
  void start(String inputs) throws Exception {
    start(inputs, "main: {main: x}");
  }

  void start(String inputs, String outputs) throws Exception {
    settings = "inputs: {" + inputs + "}\noutputs: {" + outputs + "}\n";
    restart();
  }

  void restart() throws Exception {
    CompletableFuture<Service> started = new CompletableFuture<>();
    thread = Threads.start("rig", () -> serve(started));
    service = started.get();
    Await.until("the first checkpoint", () -> status().checkpoints() > 0);
  }

  /** Ends the service as a kill would: what is not committed is lost. */
  void crash() throws InterruptedException {

    diskFull = true;
    stop();
    diskFull = false;
  }

  void stop() throws InterruptedException {
    service.stop();
    thread.join();
  }

  Status status() {
    return service.status();
  }

  Status.OfInput input() {
    return status().inputs().get(0);
  }

  DeadLetterFolder deadLetters() {
    return new DeadLetterFolder(folder.resolve("state"), log::add);
  }

  /** Waits for so many verdicts in the main output, and returns the numbers of all it has. */
  List<Integer> await(int count) throws Exception {
    Await.until(count + " verdicts; " + log, () -> main.verdicts.size() >= count);
    return main.numbers();
  }

  @Override
  public void close() throws InterruptedException {
    if (service != null) {
      stop();
    }
  }

  private void serve(CompletableFuture<Service> started) {
    try (StateFolder storage = StateFolder.open(folder.resolve("state"));
        Service running = new Service(parts(new Disk(storage)), new Routes())) {
      running.open();
      started.complete(running);
      running.run();
    } catch (RuntimeException e) {
      log.add(e.toString());
      started.completeExceptionally(e);
    }
  }

  private Parts parts(DurableStorage storage) {
    Problems problems = new Problems();
    Section all =
        new Section(
            new YamlReader().read("rig", settings.getBytes(UTF_8), problems), folder, problems);
    List<OutputType> types =
        List.of(
            new Type("main", main, false),
            new Type("second", second, false),
            new Type("pager", second, true),
            new WebhookOutput.Type());
    State state = State.on(storage);
    Parts parts =
        new Parts(
            InputSettings.all(all.section("inputs")),
            OutputSettings.all(all.section("outputs"), types),
            folder.resolve("state"),
            storage,
            state,
            new Echo(true),
            new Echo(false),
            deadLetters(),
            Assembly::openFile,
            List.of(),
            new WorkflowParts(
                new WorkflowState(
                    Site.DEFAULT, ResponsePolicy.DEFAULT, _ -> Optional.empty(), storage, state),
                List.of(),
                List.of(),
                Map.of(),
                Optional.empty(),
                true,
                _ -> {}),
            Optional.empty(),
            Duration.ofMillis(400),
            log::add);
    all.rejectUnknownKeys();
    problems.throwIfAny();
    return parts;
  }

  private record Type(String key, Output output, boolean notifies) implements OutputType {
    @Override
    public Output configure(Section settings) {
      return output;
    }
  }

  private final class Echo implements Judging {
    private final boolean recorded;
    private Instant time;

    Echo(boolean recorded) {
      this.recorded = recorded;
    }

    @Override
    public Results accept(List<? extends Event> batch) {
      Results results = Results.empty();
      for (Event event : recorded ? batch : List.<Event>of()) {
        events.add(event);
        time = time == null || event.time().isAfter(time) ? event.time() : time;
        if (event instanceof IdsAlert alert) {
          results.verdicts().add(verdict(alert));
        }
      }
      return results;
    }

    @Override
    public Results settle() {
      if (recorded) {
        settles++;
      }
      return Results.empty();
    }

    @Override
    public void use(RuleSet rules) {}

    @Override
    public Optional<Instant> time() {
      return Optional.ofNullable(time);
    }

    @Override
    public long late() {
      return 0;
    }

    private static Verdict verdict(IdsAlert alert) {
      String id = Integer.toString(alert.sourcePort());
      Severity severity = alert.sourcePort() % 2 == 0 ? Severity.HIGH : Severity.LOW;
      return new Verdict(
          id,
          alert.time(),
          id,
          "custom",
          "seen",
          Subject.of(alert.destination()),
          severity,
          false,
          false,
          false,
          "Alert " + id,
          "",
          "Echo",
          "1",
          null,
          List.of(),
          "",
          Map.of());
    }
  }

  private final class Disk implements DurableStorage {
    private final StateFolder real;

    Disk(StateFolder real) {
      this.real = real;
    }

    @Override
    public <K, V> void read(StoreSpec<K, V> store, BiConsumer<K, V> entries) {
      real.read(store, entries);
    }

    @Override
    public <K, V> void write(StoreSpec<K, V> store, K key, V value) {
      real.write(store, key, value);
    }

    @Override
    public <K> void delete(StoreSpec<K, ?> store, K key) {
      real.delete(store, key);
    }

    @Override
    public void commit() {
      if (diskFull) {
        throw new UserError("the disk is full");
      }
      real.commit();
    }

    @Override
    public <V> NavigableMap<Long, V> committed(StoreSpec<Long, V> store, long first, int most) {
      return real.committed(store, first, most);
    }

    @Override
    public <K, V> void commitAlone(StoreSpec<K, V> store, K key, V value) {
      real.commitAlone(store, key, value);
    }
  }
}
