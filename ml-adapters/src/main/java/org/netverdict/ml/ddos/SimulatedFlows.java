package org.netverdict.ml.ddos;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.netverdict.core.Address;
import org.netverdict.core.event.Flow;
import org.netverdict.core.event.FlowBatch;

/**
 * A minute or so of flows to one host or network: some usual traffic, and then one flood, or one of
 * the harmless things that are mistaken for floods.
 */
final class SimulatedFlows {
  private static final long START = 1_800_000_000L;
  private static final int RISE_SECONDS = 4;
  private static final int MOST_RECORDS = 300;
  private static final int MOST_CONNECTIONS = 5000;
  private static final int ANY_PORT = 0;
  private static final int SYN = 0x02;
  private static final int ACK = 0x10;
  private static final int COMPLETED = 0x1b;

  /** Steady traffic, in packets per second. */
  private record Stream(
      int protocol,
      int flags,
      int sourcePort,
      int port,
      double rate,
      double packetBytes,
      double sources) {
    Stream times(double factor) {
      return new Stream(
          protocol, flags, sourcePort, port, rate * factor, packetBytes, sources * factor);
    }
  }

  private final Dice dice;
  private final List<Stream> usual = new ArrayList<>();
  private final List<Stream> rise = new ArrayList<>();
  private final Flow flow = new Flow();
  private final boolean flood;
  private final boolean spread;
  private final int sampling;
  private final int history;

  SimulatedFlows(Dice dice) {
    this.dice = dice;
    flood = dice.chance(0.5);
    spread = dice.chance(0.2);
    sampling = dice.chance(0.25) ? dice.oneOf(10, 100, 1000, 4096) : 1;
    history = dice.chance(0.45) ? 0 : dice.whole(34, 38);
    if (flood) {
      planFlood();
    } else {
      planHarmless();
    }
  }

  void teach(Lesson lesson) {
    for (int second = 0; second < history + RISE_SECONDS; second++) {
      FlowBatch batch = new FlowBatch(Instant.ofEpochSecond(START + second + 1), "router", 64);
      emit(connections(2), second, batch);
      for (Stream stream : usual) {
        emit(stream, second, batch);
      }
      for (int i = 0; second >= history && i < rise.size(); i++) {
        emit(rise.get(i), second, batch);
      }
      int known = lesson.flows.size();
      lesson.teach(batch, flood && second >= history);
      // Steady seconds are all alike, and would outnumber the rises.
      while (second < history && second != 2 && lesson.flows.size() > known) {
        lesson.flows.delete(lesson.flows.size() - 1);
      }
    }
  }

  private void planFlood() {
    double sources = dice.chance(0.3) ? dice.whole(1, 4) : dice.scale(4, 100_000);
    double enough = 20.0 * sampling;
    int port = dice.oneOf(ANY_PORT, 80, 53, 53, 443, 27_015);
    switch (dice.whole(0, 10)) {
      case 0, 1 -> {
        double rate = Math.max(enough, dice.scale(100, dice.chance(0.5) ? 2000 : 1e6));
        // One source that knocks on every port once is a scan.
        rise.add(
            new Stream(
                Flow.TCP,
                SYN,
                ANY_PORT,
                sources < 10 ? 80 : port,
                rate,
                dice.even(40, 120),
                sources));
        if (dice.chance(0.6)) {
          rise.add(
              connections(
                  dice.scale(0.2, sampling > 1 ? 0.5 : 5) * Math.min(1000, rate / sampling)));
        }
      }
      case 2 ->
          rise.add(
              new Stream(
                  Flow.ICMP,
                  -1,
                  -1,
                  -1,
                  Math.max(enough, dice.scale(300, 1e6)),
                  dice.scale(28, 1500),
                  sources));
      case 3 ->
          rise.add(
              new Stream(
                  Flow.UDP,
                  -1,
                  dice.oneOf(53, 123, 1900, 11_211, 389),
                  port,
                  Math.max(enough, dice.scale(300, 1e6)),
                  dice.even(300, 1500),
                  dice.scale(5, 100_000)));
      case 4 -> {
        if (sampling == 1) {
          rise.add(
              new Stream(
                  Flow.TCP,
                  ACK,
                  ANY_PORT,
                  80,
                  dice.scale(1000, 2000),
                  40,
                  dice.scale(100, 100_000)));
        }
      }
      default -> planUdpFlood(sources, port, enough);
    }
  }

  private void planUdpFlood(double sources, int port, double enough) {
    boolean service = port == 53 || port == 443;
    boolean few = sources < 8;
    double busy = spread ? 400_000 : 15_000;
    double least = service && history == 0 ? busy : few ? 8000 : history == 0 ? 3000 : 1000;
    double rate = Math.max(enough, dice.scale(least, dice.chance(0.5) ? 10 * least : 2e6));
    double bytes = dice.chance(0.3) ? dice.even(1000, 1500) : dice.scale(28, 1500);
    rise.add(
        new Stream(Flow.UDP, -1, ANY_PORT, few && port == 443 ? 53 : port, rate, bytes, sources));
    if (dice.chance(0.4) && history > 0) {
      usual.add(
          new Stream(
              Flow.UDP,
              -1,
              ANY_PORT,
              53,
              rate / dice.scale(service ? 9 : 3, 100),
              90,
              dice.scale(5, 100)));
    }
  }

  private void planHarmless() {
    double few = dice.whole(1, 5);
    switch (dice.whole(0, 11)) {
      case 0 -> // A download over QUIC or through a tunnel, or its acknowledgements.
          rise.add(
              new Stream(
                  Flow.UDP,
                  -1,
                  dice.oneOf(443, 4500, 51_820),
                  ANY_PORT,
                  dice.scale(1000, 300_000),
                  dice.chance(0.6) ? dice.even(700, 1500) : dice.scale(50, 700),
                  few));
      case 1 -> // Video or a game.
          rise.add(
              new Stream(
                  Flow.UDP,
                  -1,
                  ANY_PORT,
                  40_000,
                  dice.scale(1000, 7000),
                  dice.scale(60, 1400),
                  few));
      case 2 -> // A port scan.
          rise.add(
              new Stream(
                  Flow.TCP,
                  SYN,
                  40_000,
                  ANY_PORT,
                  dice.scale(100, 60_000),
                  dice.even(40, 60),
                  dice.whole(1, 3)));
      case 3 -> // The resets that answer a scan or a flood.
          rise.add(
              new Stream(
                  Flow.TCP, ACK, ANY_PORT, 40_000, dice.scale(1000, 2000), 40, dice.scale(1, 30)));
      case 4, 6 -> planCrowd();
      case 5 -> // A server's answers to a few of its clients.
          rise.add(
              new Stream(
                  Flow.UDP,
                  -1,
                  dice.oneOf(53, 161, 69),
                  ANY_PORT,
                  dice.scale(300, 3000),
                  dice.even(520, 1400),
                  dice.whole(1, 3)));
      default -> planBusyService();
    }
  }

  /** Many more clients, a few of which get no answer. Sampling shows their packets one by one. */
  private void planCrowd() {
    double share = sampling > 1 ? dice.scale(0.03, 0.8) : dice.scale(0.005, 0.12);
    double samples =
        sampling > 1 ? dice.scale(Math.max(1, 100.0 / sampling), 300) : dice.scale(100, 600);
    boolean acknowledgements = sampling > 1 && dice.chance(0.4);

    rise.add(
        new Stream(
            Flow.TCP,
            acknowledgements ? ACK : SYN,
            ANY_PORT,
            443,
            samples * sampling,
            dice.even(40, 74),
            samples * dice.scale(1, 1000)));
    rise.add(connections(acknowledgements ? dice.scale(1, 1000) : samples / share));
  }

  private Stream connections(double records) {
    return new Stream(Flow.TCP, COMPLETED, ANY_PORT, 443, 20 * records * sampling, 700, records);
  }

  /** A service that is busy from the start, and has a busier moment. */
  private void planBusyService() {
    boolean known = history == 0 || dice.chance(0.6);
    Stream steady =
        new Stream(
            Flow.UDP,
            -1,
            ANY_PORT,
            known ? dice.oneOf(53, 443, 443, 514) : 27_015,
            dice.scale(300, !known ? 2500 : spread ? 300_000 : 12_000),
            dice.scale(60, 1300),
            dice.scale(5, 20_000));
    if (history > 0 && dice.chance(0.3)) {
      steady =
          dice.chance(0.5)
              ? new Stream(Flow.TCP, SYN, ANY_PORT, 23, dice.scale(20, 70), 44, 50)
              : new Stream(Flow.ICMP, -1, -1, -1, dice.scale(60, 200), 84, 50);
      known = false;
    }
    usual.add(steady);
    if (history > 0) {
      rise.add(steady.times(dice.scale(0.5, known ? 7.5 : 1.7)));
    }
  }

  /** Adds one second of a stream. Past a few hundred records, each stands for more packets. */
  private void emit(Stream stream, int second, FlowBatch batch) {
    double samples = stream.rate() * Math.exp(0.1 * dice.normal()) / sampling;
    boolean lone = stream.flags() == ACK || (stream.flags() == SYN && stream.port() == ANY_PORT);
    int most = stream.flags() == COMPLETED ? MOST_CONNECTIONS : MOST_RECORDS;
    double wanted =
        lone
            ? Math.min(samples, stream.flags() == SYN ? 20_000 : 2000)
            : Math.min(stream.sources(), most);
    int records = (int) Math.min(Math.max(1, wanted), samples + dice.even(0, 1));
    for (int i = 0; i < records; i++) {
      flow.source(Address.v4(0x2d00_0000 + dice.whole(0, (int) Math.ceil(stream.sources()))));
      flow.destination(Address.v4(0x0a00_0000 + (spread ? dice.whole(1, 255) : 1)));
      flow.protocol = stream.protocol();
      flow.tcpFlags = stream.flags();
      flow.sourcePort = port(stream.sourcePort());
      flow.destinationPort = port(stream.port());
      flow.packets = lone ? 1 : Math.max(1, Math.round(samples / records));
      flow.bytes = (long) (flow.packets * stream.packetBytes());
      flow.samplingRate = sampling;
      flow.startMillis = (START + second) * 1000;
      flow.endMillis = flow.startMillis + 1000;
      batch.add(flow);
    }
  }

  private int port(int port) {
    return port == ANY_PORT ? dice.whole(12_000, 65_536) : port;
  }
}
