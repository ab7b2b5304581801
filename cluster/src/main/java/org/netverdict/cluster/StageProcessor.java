package org.netverdict.cluster;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Fault;
import org.netverdict.core.Results;
import org.netverdict.core.UserError;
import org.netverdict.core.Verdict;
import org.netverdict.core.analysis.Note;
import org.netverdict.core.analysis.Share;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.HostCleared;
import org.netverdict.core.event.Tick;
import org.netverdict.core.output.SharedResults;
import org.netverdict.core.pipeline.Pipeline;
import org.netverdict.core.state.Migration;
import org.netverdict.core.state.State;
import org.netverdict.core.state.StateStorage;

/**
 * Hosts the pipeline of one partition, or the site-wide one. Kafka Streams may commit between any
 * two calls, so each leaves all that it changed in the store.
 */
final class StageProcessor implements Processor<byte[], byte[], byte[], byte[]> {
  static final String NOTES = "-notes";
  static final String VERDICTS = "-results";
  static final String CHARTS = "-charts";

  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(50);

  /** Keeps a transaction of many partitions well within its time. */
  private static final Duration LONGEST_TURN = Duration.ofMillis(250);

  private static final Duration LONGEST_REST = Duration.ofSeconds(1);
  private static final Duration LONGEST_SECOND = Duration.ofMillis(1500);
  private static final int REST_PER_SAVE = 20;
  private static final int BYTES_WORTH_A_TURN = 4 << 20;
  private static final int MOST_BYTES_OF_CELLS = 32 << 20;
  private static final int MOST_BYTES_OF_SITE = 256 << 20;

  /** How far the stage has judged, and what it last told the site-wide one. */
  static final class Progress {
    long place = Places.NONE;
    long parcels;
    boolean settled = true;
  }

  private final String name;
  private final boolean siteWide;
  private final MemberContext member;
  private @Nullable Task task;

  /** The name is that of the stage's store, and starts those of its sinks. */
  StageProcessor(String name, boolean siteWide, MemberContext member) {
    this.name = name;
    this.siteWide = siteWide;
    this.member = member;
  }

  @Override
  public void init(ProcessorContext<byte[], byte[]> context) {
    Task started = new Task(context);
    task = started;
    context.schedule(BETWEEN_LOOKS, PunctuationType.WALL_CLOCK_TIME, now -> started.look());
  }

  @Override
  public void process(Record<byte[], byte[]> record) {
    requireNonNull(task).receive(record.value(), record.timestamp());
  }

  @Override
  public void close() {
    member.stages.remove(this);
    task = null;
  }

  /** The stage from one assignment of its partition to the next. */
  private final class Task {
    private final ProcessorContext<byte[], byte[]> context;
    private final StateStorage storage;
    private final State arrivals;
    private final ParcelBuffer inbox;
    private final Progress progress;
    private final Share share;
    private final ParcelWriter notes = new ParcelWriter(member.codec);
    private CompiledEdition compiled = member.compiled();
    private State state;
    private Pipeline pipeline;
    private long restUntil = System.nanoTime();
    private long caughtUp = System.nanoTime();

    Task(ProcessorContext<byte[], byte[]> context) {
      this.context = context;
      storage = ChangelogStorage.open(context.getStateStore(name), member.codec, Migration.all());
      arrivals = State.on(storage).scope("inbox");
      inbox =
          new ParcelBuffer(
              arrivals,
              member.codec,
              siteWide ? member.partitions : 0,
              siteWide ? MOST_BYTES_OF_SITE : MOST_BYTES_OF_CELLS);
      progress = arrivals.single("progress", 1, Progress.class, Progress::new);
      int part = context.taskId().partition();
      Partitioner partitioner = new Partitioner(member.site, member.partitions);
      share =
          siteWide
              ? Share.SITE
              : new Share(
                  Share.Stage.CELLS, part, subject -> partitioner.of(subject) == part, this::pass);
      state = State.on(storage);
      pipeline = new Pipeline(member.site, state, compiled.rules(), compiled.models(), share);
      showFigures();
    }

    /** Takes a parcel or, if the message is empty, only the broker's time. */
    void receive(byte @Nullable [] message, long millis) {
      inbox.stamp(millis);
      try {
        if (message != null && message.length > 0) {
          inbox.add(message);
          progress.settled = false;
        }
      } catch (IOException e) {
        report(e);
      }
      arrivals.save();
      // Judging here keeps a backlog in the broker, where there is room for it.
      if (isCrowded(2 * BYTES_WORTH_A_TURN)) {
        takeTurn();
      }
    }

    /**
     * Judges, if a second can be closed. Each turn saves the state, so costly turns come seldom.
     */
    void look() {
      long cleared = inbox.cleared();
      boolean due =
          Places.second(cleared) > Places.second(progress.place)
              || isCrowded(BYTES_WORTH_A_TURN)
              || isStuck()
              || (!progress.settled && inbox.isPaused());
      if (cleared != Places.NONE && due && System.nanoTime() - restUntil >= 0) {
        takeTurn();
      }
    }

    /** Tells whether late events wait for the end of a second that nobody is moving on. */
    private boolean isStuck() {
      return inbox.hasStragglers() && System.nanoTime() - caughtUp > LONGEST_SECOND.toNanos();
    }

    private boolean isCrowded(int bytes) {
      return inbox.bytes() > bytes && inbox.has(inbox.cleared());
    }

    private void takeTurn() {
      followEdition();
      long cleared = inbox.cleared();
      boolean stuck = isStuck() && Places.second(cleared) <= Places.second(progress.place);
      boolean whole = judgeUpTo(cleared);
      if (whole) {
        moveTo(cleared);
        inbox.caughtUp();
        caughtUp = System.nanoTime();
        progress.settled = stuck || inbox.isPaused();
        if (progress.settled) {
          publish(pipeline.settle());
        }
      }
      sendNotes(progress.place, whole && progress.settled);
      long start = System.nanoTime();
      state.save();
      arrivals.save();
      long end = System.nanoTime();
      restUntil =
          end + (whole ? Math.min(LONGEST_REST.toNanos(), REST_PER_SAVE * (end - start)) : 0);
      showFigures();
    }

    /** Returns false if the turn was over first. */
    private boolean judgeUpTo(long limit) {
      long deadline = System.nanoTime() + LONGEST_TURN.toNanos();
      do {
        try {
          ParcelReader.Item item = inbox.take(limit);
          if (item == null) {
            return true;
          }
          judge(item);
        } catch (IOException e) {
          report(e);
        }
      } while (System.nanoTime() - deadline < 0);
      return false;
    }

    private void judge(ParcelReader.Item item) {
      moveTo(item.place());
      Event event = item.event();
      if (event instanceof HostCleared order) {
        // The member that took the order may have no inputs, and so no time of its own.
        event = new HostCleared(Places.time(progress.place), order.address(), order.reason());
      }
      if (item.forSite()) {
        addNote(progress.place, event);
      }
      publish(pipeline.accept(List.of(event)));
    }

    /** Closes earlier seconds first, so that what they pass on has a place in them. */
    private void moveTo(long place) {
      if (Places.second(place) > Places.second(progress.place)) {
        publish(pipeline.accept(List.of(new Tick(Places.time(place)))));
      }
      progress.place = Math.max(progress.place, place);
    }

    private void pass(Note note) {
      progress.place = Math.max(progress.place, Places.of(note.time()));
      addNote(progress.place, note);
    }

    private void addNote(long place, Event event) {
      notes.add(place, event, false);
      if (notes.isFull()) {
        sendNotes(place, false);
      }
    }

    private void sendNotes(long reached, boolean paused) {
      if (!siteWide) {
        ParcelHeader.Readiness readiness =
            paused ? ParcelHeader.Readiness.PAUSED : ParcelHeader.Readiness.AWAITED;
        send(
            NOTES,
            notes.seal(new ParcelHeader(share.part(), progress.parcels++, reached, readiness)));
      }
    }

    private void publish(Results results) {
      for (Verdict verdict : results.verdicts()) {
        send(VERDICTS, MessageFormat.of(verdict, member.codec));
        if (!verdict.quiet()) {
          member.verdicts.merge(verdict.analysis(), 1L, Long::sum);
        }
      }
      if (!results.points().isEmpty()) {
        send(CHARTS, MessageFormat.of(new SharedResults.Points(results.points()), member.codec));
      }
      results.faults().forEach(member::report);
    }

    private void send(String sink, byte[] message) {
      context.forward(
          new Record<>(new byte[0], message, context.currentSystemTimeMs()), name + sink);
    }

    private void followEdition() {
      CompiledEdition current = member.compiled();
      if (!current.models().equals(compiled.models())) {
        state = State.on(storage);
        pipeline = new Pipeline(member.site, state, current.rules(), current.models(), share);
      }
      compiled = current;
      pipeline.use(current.rules());
    }

    private void report(IOException failure) {
      Instant time = pipeline.time().orElse(Instant.EPOCH);
      member.report(new Fault(time, "cluster", "a message", UserError.reason(failure)));
    }

    private void showFigures() {
      long time = pipeline.time().map(Instant::toEpochMilli).orElse(0L);
      member.stages.put(
          StageProcessor.this, new MemberContext.Figures(time, pipeline.late(), state.evictions()));
    }
  }
}
