package org.netverdict.training.ddos;

import static org.netverdict.training.ddos.TrafficPattern.anyPort;
import static org.netverdict.training.ddos.TrafficPattern.between;
import static org.netverdict.training.ddos.TrafficPattern.clientPort;
import static org.netverdict.training.ddos.TrafficPattern.fixed;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.netverdict.core.event.Flow;
import org.netverdict.training.ddos.TrafficPattern.Route;

/**
 * The floods that recordings lack. A shape that {@link SimulatedBursts} has as harmless is left out
 * here, unless a rate, a history or the lack of answers tells the two apart.
 */
final class SimulatedFloods {
  private static final List<Function<RandomDraws, SimulatedEvent>> KINDS =
      List.of(
          SimulatedFloods::syn,
          SimulatedFloods::syn,
          SimulatedFloods::synToAnyPort,
          SimulatedFloods::strayTcp,
          SimulatedFloods::strayTcp,
          SimulatedFloods::strayTcpFromFew,
          SimulatedFloods::udp,
          SimulatedFloods::udp,
          SimulatedFloods::udp,
          SimulatedFloods::udp,
          SimulatedFloods::udpToService,
          SimulatedFloods::udpToService,
          SimulatedFloods::reflection,
          SimulatedFloods::reflection,
          SimulatedFloods::reflection,
          SimulatedFloods::fewReflectors,
          SimulatedFloods::reflectorAtHome,
          SimulatedFloods::icmp,
          SimulatedFloods::otherProtocol,
          SimulatedFloods::connections,
          SimulatedFloods::answered);

  private SimulatedFloods() {}

  static SimulatedEvent draw(RandomDraws draws) {
    SimulatedEvent event = KINDS.get(draws.whole(0, KINDS.size())).apply(draws);
    if (event.history
        && event.rise == 0
        && event.traffic.detail != SimulatedEvent.COMPLETED
        && draws.chance(0.25)) {
      event.risesFrom(isOfService(event.traffic) ? 12 : 4, 100);
      // A trickle from the same sources would make them known peers, whose transfer is harmless.
      boolean trickle = event.traffic.rate / event.rise < 700 && event.traffic.sources < 25;
      event.rise = trickle && event.traffic.protocol != Flow.TCP ? 0 : event.rise;
    }
    return event;
  }

  private static boolean isOfService(TrafficPattern traffic) {
    return traffic.protocol == Flow.UDP
        && IntStream.of(traffic.port.applyAsInt(0), traffic.sourcePort.applyAsInt(0))
            .anyMatch(port -> port == 53 || port == 443 || port == 51_820);
  }

  /** Draws a rate from a floor up, and most often near it. */
  private static SimulatedEvent event(RandomDraws draws, int protocol, double floor) {
    SimulatedEvent event = new SimulatedEvent(draws, protocol);
    TrafficPattern traffic = event.traffic;
    traffic.rate = draws.scale(floor, floor * (draws.chance(0.5) ? 15 : 300));
    traffic.route = draws.chance(0.75) ? Route.INBOUND : Route.OUTBOUND;
    return event;
  }

  /** Has each packet be a new connection, or the same ones come again and again. */
  private static void repeatTuples(SimulatedEvent event, int least) {
    TrafficPattern traffic = event.traffic;
    traffic.tuples =
        event.draws.chance(0.5)
            ? 0
            : Math.max(least, Math.min(traffic.sources, 5000) * (int) event.draws.scale(1, 20));
    traffic.neverRepeats = traffic.tuples == 0 && traffic.rate < 4000;
  }

  private static SimulatedEvent syn(RandomDraws draws) {
    SimulatedEvent event = event(draws, Flow.TCP, 100);
    TrafficPattern traffic = event.traffic;
    traffic.detail = Flow.SYN;
    traffic.sources = event.anySources();
    traffic.bytes = draws.oneOf(40, 40, 44, 52, 60, 60);
    traffic.sourcePort =
        draws.chance(0.25) ? fixed(1234) : draws.chance(0.3) ? clientPort() : anyPort();
    traffic.port =
        traffic.sources > 12 && draws.chance(0.3)
            ? between(1, 65_535)
            : between(80, draws.oneOf(80, 80, 80, 87));
    repeatTuples(event, 1);
    if (traffic.sources > 12) {
      event.sometimesSpread();
    }
    if (traffic.rate < 8000 && draws.chance(0.5)) {
      event.connections = draws.scale(0.02, event.sampled ? 0.4 : 2);
    }
    return event;
  }

  /** Unlike a scan, it comes from ports that no client uses, or goes round the ports many times. */
  private static SimulatedEvent synToAnyPort(RandomDraws draws) {
    SimulatedEvent event = event(draws, Flow.TCP, 400);
    TrafficPattern traffic = event.traffic;
    traffic.detail = Flow.SYN;
    traffic.sources = event.someSources();
    traffic.bytes = draws.oneOf(40, 40, 44, 60);
    traffic.sourcePort = anyPort();
    traffic.port = between(1, 65_535);
    traffic.neverRepeats = traffic.rate < 8000;
    if (draws.chance(0.3)) {
      traffic.sourcePort = draws.chance(0.5) ? fixed(1234) : clientPort();
      traffic.port = between(1, 40);
      event.showsLate = true;
      event.sampled = false;
    }
    return event;
  }

  private static SimulatedEvent strayTcp(RandomDraws draws) {
    SimulatedEvent event = event(draws, Flow.TCP, 1000);
    TrafficPattern traffic = event.traffic;
    traffic.detail =
        draws.oneOf(
            Flow.SYN | Flow.ACK,
            Flow.SYN | Flow.ACK,
            Flow.ACK,
            Flow.ACK,
            Flow.RST,
            Flow.RST | Flow.ACK,
            Flow.FIN);
    traffic.sources = event.manySources();
    traffic.bytes = draws.oneOf(40, 44, 52);
    traffic.sourcePort = draws.chance(0.5) ? between(80, draws.oneOf(80, 80, 87)) : anyPort();
    traffic.port = draws.chance(0.5) ? anyPort() : fixed(draws.oneOf(443, 25_565));
    traffic.varied = traffic.detail != Flow.ACK && draws.chance(0.3);
    repeatTuples(event, 1);
    event.sometimesSpread();
    // Under sampling, any server's clients seem to send lone acknowledgements.
    event.history |= event.sampled && traffic.detail == Flow.ACK;
    if (traffic.rate < 3000 && draws.chance(0.3)) {
      event.connections =
          draws.scale(0.02, traffic.detail == Flow.ACK ? 0.04 : event.sampled ? 0.5 : 2);
    }
    return event;
  }

  private static SimulatedEvent strayTcpFromFew(RandomDraws draws) {
    SimulatedEvent event = event(draws, Flow.TCP, 1000);
    TrafficPattern traffic = event.traffic;
    traffic.detail = draws.oneOf(Flow.SYN | Flow.ACK, Flow.ACK, Flow.RST, Flow.FIN);
    traffic.sources = event.someSources();
    traffic.bytes = 40;
    traffic.sourcePort = anyPort();
    boolean reply = traffic.detail != Flow.ACK && traffic.detail != Flow.FIN;
    traffic.port = fixed(reply && !event.twoWay ? 80 : draws.oneOf(80, 25_565));
    traffic.neverRepeats = traffic.detail == Flow.ACK || traffic.rate < 4000;
    traffic.rate = Math.min(traffic.rate, traffic.neverRepeats ? 35_000 : 1e6);
    event.sampled &= traffic.detail != Flow.ACK;
    return event;
  }

  private static SimulatedEvent udp(RandomDraws draws) {
    SimulatedEvent event = event(draws, Flow.UDP, 1000);
    TrafficPattern traffic = event.traffic;
    traffic.sources = event.anySources();
    traffic.bytes = draws.oneOf(28, 60, 200, 540, 1052, 1400);
    traffic.sourcePort =
        draws.chance(0.4) && (traffic.sources < 4 || traffic.bytes < 150)
            ? fixed(40_000)
            : anyPort();
    traffic.port =
        draws.chance(0.3)
            ? anyPort()
            : between(27_015, draws.oneOf(27_015, 27_015, 27_015, 27_021));
    repeatTuples(event, 1);
    traffic.varied = traffic.bytes > 400 && draws.chance(0.3);
    traffic.fragments = traffic.bytes == 1400 && draws.chance(0.3) ? 0.67 : 0;
    boolean likeScan =
        traffic.sources < 13
            && traffic.bytes < 110
            && traffic.port.applyAsInt(1) != traffic.port.applyAsInt(2);
    traffic.rate =
        Math.max(
            traffic.rate,
            likeScan && traffic.tuples == 0 && traffic.sourcePort.applyAsInt(1) == 40_000
                ? 13_000
                : 0);
    if (traffic.sources > 12 || traffic.bytes > 110) {
      event.sometimesSpread();
    }
    if (draws.chance(0.15)) {
      traffic.route = Route.INSIDE;
      traffic.varied = false;
      traffic.rate = Math.max(traffic.rate, event.twoWay ? 0 : 13_000);
    } else if (event.twoWay && draws.chance(0.3)) {
      // What would pass for a game or a transfer, had anything been sent back.
      traffic.varied = true;
      if (draws.chance(0.3)) {
        traffic.rate = Math.max(traffic.rate, 13_000);
        event.knownPeers();
      }
    }
    return event;
  }

  private static SimulatedEvent udpToService(RandomDraws draws) {
    SimulatedEvent event = event(draws, Flow.UDP, 1000);
    TrafficPattern traffic = event.traffic;
    boolean stream = draws.chance(0.5);
    traffic.port = fixed(stream ? 443 : 53);
    traffic.sources = stream && !event.twoWay ? event.manySources() : event.anySources();
    traffic.bytes = draws.oneOf(28, 80, 200, 540, 1052, 1400);
    traffic.sourcePort = traffic.sources < 4 && draws.chance(0.5) ? fixed(40_000) : anyPort();
    repeatTuples(event, 1);
    boolean everyday = stream ? event.sampled : traffic.bytes < 320;
    if (everyday && !event.twoWay && !event.history) {
      traffic.rate = draws.scale(stream ? 35_000 : 13_000, 300_000);
      traffic.neverRepeats = false;
    }
    return event;
  }

  private static SimulatedEvent reflection(RandomDraws draws) {
    SimulatedEvent event = event(draws, Flow.UDP, 300);
    TrafficPattern traffic = event.traffic;
    int port = draws.oneOf(53, 53, 123, 161, 161, 500, 1194, 4500, 30_120, 30_120, 443);
    traffic.sources =
        (int) draws.scale(port == 1194 || port == 4500 || port == 443 ? 16 : 4, 20_000);
    traffic.sourcePort = fixed(port);
    traffic.port =
        draws.chance(0.5) ? anyPort() : fixed(draws.oneOf(80, 27_015, 27_015, 53, 443, port));
    traffic.bytes = draws.oneOf(port == 161 || port == 1194 ? 60 : 240, 240, 468, 700, 1400);
    repeatTuples(event, 1);
    // Both ends of a tunnel or an exchange may use the same port.
    traffic.varied =
        traffic.port.applyAsInt(0) != port && (port != 30_120 || event.twoWay) && draws.chance(0.3);
    traffic.fragments = traffic.bytes == 1400 && draws.chance(0.5) ? 0.6 : 0;
    if (port == 443) {
      event.bothWays();
    } else if (port == 53 && traffic.bytes < 512 && !event.twoWay && !event.history) {
      traffic.rate = draws.scale(10_000, 300_000);
      traffic.neverRepeats = false;
    }
    if (traffic.sources > 100
        && traffic.rate > 10_000
        && traffic.tuples == 0
        && draws.chance(0.5)) {
      event.millis = 30;
    }
    event.sometimesSpread();
    return event;
  }

  /** Unlike a poll's answers, they go on. */
  private static SimulatedEvent fewReflectors(RandomDraws draws) {
    SimulatedEvent event = event(draws, Flow.UDP, 300);
    TrafficPattern traffic = event.traffic;
    traffic.sources = event.fewSources();
    traffic.sourcePort = fixed(draws.oneOf(53, 123, 11_211));
    traffic.port = draws.chance(0.5) ? anyPort() : fixed(80);
    traffic.bytes = draws.oneOf(600, 1400);
    traffic.tuples = (int) draws.scale(3, 200);
    traffic.varied = draws.chance(0.3);
    traffic.route = event.twoWay && draws.chance(0.2) ? Route.INSIDE : traffic.route;
    event.millis = draws.oneOf(3000, 10_000);
    event.showsLate = true;
    return event;
  }

  /** The exporter sees the forged requests too, so the answers seem to be asked for. */
  private static SimulatedEvent reflectorAtHome(RandomDraws draws) {
    SimulatedEvent event = fewReflectors(draws);
    TrafficPattern traffic = event.traffic;
    event.bothWays();
    traffic.route = Route.OUTBOUND;
    traffic.sources = event.someSources();
    traffic.answers = draws.chance(0.3) ? 1 : draws.scale(0.03, 0.4);
    traffic.bytes = traffic.answers == 1 ? 1400 : traffic.bytes;
    traffic.fragments =
        traffic.answers < 1 && traffic.bytes == 1400 && draws.chance(0.6) ? 0.67 : 0;
    return event;
  }

  private static SimulatedEvent icmp(RandomDraws draws) {
    SimulatedEvent event = event(draws, Flow.ICMP, 300);
    TrafficPattern traffic = event.traffic;
    traffic.detail = draws.oneOf(8, 8, 0, 3, -1);
    traffic.sources = event.anySources();
    traffic.tuples = traffic.sources;
    if (traffic.sources > 12) {
      event.sometimesSpread();
      traffic.tuples = Math.max(traffic.tuples, traffic.targets);
    }
    if ((traffic.detail == 8 || traffic.detail < 0 || event.twoWay) && draws.chance(0.3)) {
      traffic.route = Route.INSIDE;
    }
    return event;
  }

  private static SimulatedEvent otherProtocol(RandomDraws draws) {
    SimulatedEvent event = event(draws, draws.oneOf(47, 50, 99, 4), 1000);
    TrafficPattern traffic = event.traffic;
    traffic.bytes = draws.oneOf(40, 120, 580);
    boolean tunnel = traffic.protocol == 50 || (traffic.protocol == 47 && traffic.bytes > 250);
    traffic.sources = tunnel ? event.manySources() : event.anySources();
    traffic.tuples = traffic.sources;
    if (traffic.protocol == 50 && !event.history) {
      event.bothWays();
    }
    return event;
  }

  private static SimulatedEvent connections(RandomDraws draws) {
    SimulatedEvent event = new SimulatedEvent(draws, Flow.TCP);
    TrafficPattern traffic = event.traffic;
    event.sampled = false;
    traffic.detail = SimulatedEvent.COMPLETED;
    traffic.rate = draws.scale(200, 8000);
    traffic.sources = (int) draws.scale(1, Math.max(2, traffic.rate / 60));
    traffic.sourcePort = clientPort();
    traffic.port = fixed(443);
    traffic.bytes = 300;
    event.millis = Math.min(event.millis, 2000);
    traffic.neverRepeats = true;
    if (draws.chance(0.3)) {
      traffic.route = Route.INSIDE;
      traffic.rate = draws.scale(700, 4900);
      event.millis = 3000;
      event.showsLate = true;
    }
    return event;
  }

  /** Forged queries, which the server answers until it can no longer. */
  private static SimulatedEvent answered(RandomDraws draws) {
    SimulatedEvent event = new SimulatedEvent(draws, Flow.UDP);
    TrafficPattern traffic = event.traffic;
    event.bothWays();
    event.history = true;
    traffic.rate = draws.chance(0.8) ? 13_000 : 32_000;
    traffic.sources = 1_000_000;
    traffic.sourcePort = anyPort();
    traffic.port = fixed(53);
    traffic.neverRepeats = true;
    traffic.answers = 1;
    event.rise = 1000;
    return event;
  }
}
