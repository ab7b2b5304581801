package org.netverdict.cluster;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.ClusterStatus;
import org.netverdict.core.Fault;
import org.netverdict.core.Fingerprint;
import org.netverdict.core.UserError;
import org.netverdict.core.Verdict;
import org.netverdict.core.output.SharedResults;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.core.state.Backlog;
import org.netverdict.core.state.Spool;
import org.netverdict.core.state.State;
import org.netverdict.core.state.StoreSpec;
import org.netverdict.core.workflow.SharedLog;

/**
 * One process's part in a cluster: a collector, workers, and a turn at each output. A thread of its
 * own follows the edition in force. Once it has joined, it outlasts any outage of the broker.
 */
public final class Member implements SharedResults, AutoCloseable {
  private static final Duration BETWEEN_POSTS = Duration.ofSeconds(1);
  private static final Duration LONGEST_LEAVE = Duration.ofSeconds(15);
  private static final Duration LONGEST_UNJUDGED = Duration.ofMinutes(1);
  private static final StoreSpec<String, String> MEMORY =
      new StoreSpec<>("cluster/memory", 1, String.class, String.class);
  private static final String JOINED = "joined";
  private static final String OFFERED = "offered";

  private final Membership own;
  private final Broker broker;
  private final MemberContext context;
  private final Shipper shipper;
  private final Collector collector;
  private final String siteHash;
  private final Map<String, String> memory = new HashMap<>();
  private final AtomicReference<Edition> offered;
  private final CountDownLatch closing = new CountDownLatch(1);
  private final Thread thread = new Thread(this::work, "cluster member");
  private @Nullable Workers workers;
  private @Nullable Edition seen;
  private @Nullable CompiledEdition compiled;
  private final List<TopicBacklog<?>> backlogs = new CopyOnWriteArrayList<>();
  private String refusal = "";
  private Instant allJudged = Instant.now();
  private volatile ClusterStatus status;

  /** Takes up the saved state. The edition is this member's own, and the rules are made of it. */
  public Member(ClusterSettings settings, Membership own, Edition edition, RuleSet rules) {
    this.own = own;
    broker = new Broker(settings);
    context = new MemberContext(own.site(), own.codec(), settings.partitions());
    State state = own.state().scope("cluster");
    Spool<Shipment> spool = new Spool<>("shipments", 1, Shipment.class, own.storage(), state);
    shipper = new Shipper(broker, spool.reader("broker"));
    collector = new Collector(context, state, rules, spool, shipper::wake);
    siteHash = own.site().fingerprint();
    offered = new AtomicReference<>(edition);
    status = new ClusterStatus(own.name(), "", List.of(), List.of());
    own.storage().read(MEMORY, memory::put);
    thread.setDaemon(true);
  }

  /** Tries the brokers and changes nothing, or throws {@link UserError}. */
  public static void check(ClusterSettings settings) {
    new Broker(settings).checkTopics(false);
  }

  /**
   * Starts. The first start with these settings needs the broker, to see that they fit the cluster.
   *
   * @throws UserError if they do not, or if the broker cannot say
   */
  public void start() throws InterruptedException {
    String terms = Fingerprint.of(broker.settings.id(), context.partitions, own.claims());
    if (!terms.equals(memory.get(JOINED))) {
      broker.checkTopics(true);
      try (ControlTopic control = new ControlTopic(broker, own.codec(), own.identity())) {
        join(control);
      } catch (KafkaException e) {
        throw new UserError(broker.failure(e), e);
      }
      remember(JOINED, terms);
    }
    thread.start();
  }

  /** Returns a reader and writer of the log from which each member makes its incidents. */
  public SharedLog log() {
    return new ResultsLog(broker, own.codec());
  }

  public Collector collector() {
    return collector;
  }

  /** Gives all members this one's changed rules, which have passed their checks. */
  public void offer(Edition edition) {
    offered.set(edition);
  }

  /** Returns the faults of this member's workers since the last call. */
  public List<Fault> takeFaults() {
    return context.takeFaults();
  }

  /** Returns how many records came late to this member's present partitions. */
  public long late() {
    return context.stages.values().stream().mapToLong(MemberContext.Figures::late).sum();
  }

  /** Returns how many verdicts this member's workers have reached, by analysis. */
  public Map<String, Long> totals() {
    return Map.copyOf(context.verdicts);
  }

  public Map<String, Long> evictions() {
    Map<String, Long> all = new TreeMap<>();
    context
        .stages
        .values()
        .forEach(stage ->
            stage.evictions().forEach((store, count) -> all.merge(store, count, Long::sum)));
    return all;
  }

  public ClusterStatus status() {
    return status;
  }

  @Override
  public Backlog<Verdict> verdicts(String output) {
    return backlog(broker.verdicts, output, Verdict.class);
  }

  @Override
  public Backlog<Points> charts(String output) {
    return backlog(broker.charts, output, Points.class);
  }

  @Override
  public void close() {
    closing.countDown();
    try {
      shipper.finish();
      thread.join(LONGEST_LEAVE.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private <V> Backlog<V> backlog(String topic, String output, Class<V> type) {
    TopicBacklog<V> backlog = new TopicBacklog<>(broker, own.codec(), topic, output, type);
    backlogs.add(backlog);
    return backlog;
  }

  /** Of two that join at once with the same claim, the topic's order refuses the later. */
  private void join(ControlTopic control) throws InterruptedException {
    control.post(describe(""));
    String objection = objection(control);
    if (!objection.isEmpty()) {
      control.post(null);
      throw new UserError(objection);
    }
  }

  /** Returns why this member does not fit in, or empty text. */
  private String objection(ControlTopic control) {
    for (ClusterStatus.Member other : control.others()) {
      for (String claim : own.claims()) {
        if (other.claims().contains(claim)) {
          return "the cluster's member " + other.name() + " already has " + claim;
        }
      }
    }
    return control.clockTrouble();
  }

  private void work() {
    try {
      do {
        try {
          broker.checkTopics(true);
          shipper.start();
          attend();
        } catch (RuntimeException e) {
          show(describe(broker.failure(e)), List.of());
        }
      } while (!awaitClosing());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      stopWorkers();
    }
  }

  private void attend() throws InterruptedException {
    try (ControlTopic control = new ControlTopic(broker, own.codec(), own.identity())) {
      do {
        ClusterStatus.Member word = describe(objection(control));
        control.post(word);
        show(word, control.others());
        publishIfChanged(control);
        control.edition().filter(edition -> !edition.equals(seen)).ifPresent(this::adopt);
        if (workers == null && compiled != null && broker.settings.threads() > 0) {
          workers = new Workers(broker, context, own.folder());
        }
      } while (!awaitClosing());
      stopWorkers();
      control.post(null);
    }
  }

  /** A member that joins takes the cluster's edition. Only a change of its own replaces that. */
  private void publishIfChanged(ControlTopic control) throws InterruptedException {
    Edition edition = requireNonNull(offered.get());
    String before = memory.get(OFFERED);
    String now = edition.fingerprint();
    if (control.edition().isEmpty() || (before != null && !before.equals(now))) {
      control.publish(edition);
    }
    if (!now.equals(before)) {
      remember(OFFERED, now);
    }
  }

  private void adopt(Edition edition) {
    seen = edition;
    String name = edition.fingerprint();
    try {
      if (compiled == null || !compiled.edition().equals(name)) {
        compiled = own.press().apply(edition);
        context.use(compiled);
        boolean differs = !name.equals(memory.get(OFFERED));
        own.log()
            .accept(
                "cluster: judging with rules version "
                    + compiled.version()
                    + (differs
                        ? "; the cluster's rules and models differ from this member's files"
                        : ""));
      }
      refusal = "";
    } catch (UserError e) {
      refusal = "cannot take the cluster's rules and models: " + e.getMessage();
    }
  }

  private ClusterStatus.Member describe(String failure) {
    Collection<MemberContext.Figures> stages = context.stages.values();
    return new ClusterStatus.Member(
        own.name(),
        compiled == null ? "-" : compiled.version(),
        compiled == null ? "-" : compiled.edition(),
        siteHash,
        stages.size(),
        workers == null ? 0 : workers.lag(),
        stages.stream().mapToLong(MemberContext.Figures::eventTime).min().orElse(0),
        shipper.waiting(),
        own.claims(),
        Stream.concat(
                Stream.of(
                    failure, refusal, workers == null ? "" : workers.trouble(), shipper.trouble()),
                backlogs.stream().map(TopicBacklog::trouble))
            .filter(reason -> !reason.isEmpty())
            .findFirst()
            .orElse(""));
  }

  private void show(ClusterStatus.Member word, List<ClusterStatus.Member> others) {
    List<ClusterStatus.Member> all =
        Stream.concat(Stream.of(word), others.stream())
            .sorted(Comparator.comparing(ClusterStatus.Member::name))
            .toList();
    String trouble = word.trouble();
    if (all.stream().mapToInt(ClusterStatus.Member::partitions).sum() > context.partitions) {
      allJudged = Instant.now();
    } else if (trouble.isEmpty() && Instant.now().isAfter(allJudged.plus(LONGEST_UNJUDGED))) {
      trouble = "no member is judging some of the partitions; their events wait in the broker";
    }
    if (!trouble.equals(status.trouble())) {
      own.log().accept("cluster: " + (trouble.isEmpty() ? "working again" : trouble));
    }
    status = new ClusterStatus(own.name(), trouble, all, own.needed());
  }

  private void stopWorkers() {
    if (workers != null) {
      workers.close();
      workers = null;
    }
  }

  private void remember(String key, String value) {
    own.storage().commitAlone(MEMORY, key, value);
    memory.put(key, value);
  }

  private boolean awaitClosing() throws InterruptedException {
    return closing.await(BETWEEN_POSTS.toMillis(), TimeUnit.MILLISECONDS);
  }
}
