package org.netverdict.training.ddos;

import static org.netverdict.training.ddos.TrafficPattern.anyPort;
import static org.netverdict.training.ddos.TrafficPattern.between;
import static org.netverdict.training.ddos.TrafficPattern.clientPort;
import static org.netverdict.training.ddos.TrafficPattern.fixed;

import java.util.List;
import java.util.function.Function;
import org.netverdict.core.event.Flow;
import org.netverdict.training.ddos.TrafficPattern.Route;

/**
 * The harmless things that are mistaken for floods. Most are seen in one direction only, because
 * answers would explain them at once.
 */
final class SimulatedBursts {
  private static final List<Function<RandomDraws, SimulatedEvent>> KINDS =
      List.of(
          SimulatedBursts::scan,
          SimulatedBursts::scan,
          SimulatedBursts::scan,
          SimulatedBursts::crowd,
          SimulatedBursts::backscatter,
          SimulatedBursts::acknowledgements,
          SimulatedBursts::acknowledgements,
          SimulatedBursts::transfer,
          SimulatedBursts::transfer,
          SimulatedBursts::transfer,
          SimulatedBursts::familiarStream,
          SimulatedBursts::familiarStream,
          SimulatedBursts::streamsInside,
          SimulatedBursts::streamsInside,
          SimulatedBursts::callsOrGame,
          SimulatedBursts::busyService,
          SimulatedBursts::busyService,
          SimulatedBursts::busyService,
          SimulatedBursts::poll,
          SimulatedBursts::poll,
          SimulatedBursts::pings,
          SimulatedBursts::tunnel,
          SimulatedBursts::proxy,
          SimulatedBursts::answered,
          SimulatedBursts::busierThanUsual,
          SimulatedBursts::busierThanUsual);

  private SimulatedBursts() {}

  static SimulatedEvent draw(RandomDraws draws) {
    return KINDS.get(draws.whole(0, KINDS.size())).apply(draws);
  }

  private static SimulatedEvent event(RandomDraws draws, int protocol, double least, double most) {
    SimulatedEvent event = new SimulatedEvent(draws, protocol);
    event.traffic.rate = draws.scale(least, most);
    event.traffic.route = List.of(Route.values()).get(draws.oneOf(0, 0, 1, 2));
    return event;
  }

  private static SimulatedEvent scan(RandomDraws draws) {
    boolean udp = draws.chance(0.2);
    boolean syn = !udp && draws.chance(0.6);
    SimulatedEvent event =
        event(
            draws, udp ? Flow.UDP : Flow.TCP, syn ? 100 : 1000, udp ? 11_000 : syn ? 6000 : 35_000);
    TrafficPattern traffic = event.traffic;
    traffic.detail = syn ? Flow.SYN : draws.oneOf(Flow.ACK, Flow.ACK, Flow.FIN);
    traffic.sources = draws.chance(0.8) ? event.fewSources() : draws.whole(4, 10);
    traffic.neverRepeats = true;
    traffic.bytes = udp ? 28 : draws.oneOf(40, 44);
    traffic.sourcePort = between(50_000, draws.oneOf(50_000, 50_001));

    int targets = draws.chance(0.3) ? draws.whole(20, 250) : 1;
    traffic.targets = targets;
    traffic.port = tuple -> 1 + tuple / targets % 65_535;
    if (syn && draws.chance(0.5)) {
      boolean connect = draws.chance(0.7);
      traffic.bytes = connect ? 60 : 40;
      traffic.sourcePort = connect ? clientPort() : anyPort();
      traffic.rate = connect || targets > 1 ? traffic.rate : draws.scale(100, 280);
    }
    if (syn && traffic.rate < 1000 && draws.chance(0.3)) {
      event.connections = draws.scale(0.02, 2);
    }
    return event;
  }

  /** Many more clients, a few of which get no answer. Sampling shows their packets one by one. */
  private static SimulatedEvent crowd(RandomDraws draws) {
    SimulatedEvent event = new SimulatedEvent(draws, Flow.TCP);
    TrafficPattern traffic = event.traffic;
    traffic.detail = Flow.SYN;
    traffic.rate = draws.scale(100, event.sampled ? 100_000 : 3500);
    traffic.sources = event.manySources();
    traffic.sourcePort = draws.chance(0.5) ? clientPort() : anyPort();
    traffic.port = fixed(443);
    traffic.bytes = 60;
    traffic.neverRepeats = true;
    event.millis = traffic.rate > 400 ? 1000 : 3000;
    event.connections = event.sampled ? draws.scale(1, 20) : draws.scale(4.5, 10);
    event.sometimesSpread();
    return event;
  }

  /** The resets that answer a scan or a flood. */
  private static SimulatedEvent backscatter(RandomDraws draws) {
    SimulatedEvent event = event(draws, Flow.TCP, 1000, 40_000);
    TrafficPattern traffic = event.traffic;
    event.twoWay = false;
    traffic.detail = draws.oneOf(Flow.RST | Flow.ACK, Flow.RST, Flow.SYN | Flow.ACK);
    traffic.sources = event.someSources();
    traffic.sourcePort = draws.chance(0.6) ? anyPort() : fixed(80);
    traffic.port = draws.chance(0.5) ? fixed(50_000) : anyPort();
    traffic.bytes = 40;
    traffic.neverRepeats = traffic.rate < 5000;
    event.sometimesSpread();
    return event;
  }

  /** Those of downloads whose start was not seen, or of a server's many clients. */
  private static SimulatedEvent acknowledgements(RandomDraws draws) {
    SimulatedEvent event = event(draws, Flow.TCP, 1000, 100_000);
    TrafficPattern traffic = event.traffic;
    boolean server = draws.chance(0.4);
    traffic.detail = server || event.sampled || draws.chance(0.8) ? Flow.ACK : Flow.SYN | Flow.ACK;
    traffic.sources = server ? (int) draws.scale(16, 400) : event.someSources();
    traffic.tuples =
        traffic.sources * (server ? 1 : (int) draws.scale(1, traffic.detail == Flow.ACK ? 30 : 2));
    boolean upload = !server && draws.chance(0.5);
    traffic.sourcePort = upload ? fixed(443) : clientPort();
    traffic.port =
        upload || traffic.detail != Flow.ACK ? clientPort() : fixed(draws.oneOf(443, 5201));
    event.twoWay &= traffic.detail == Flow.ACK;
    traffic.bytes = 52;
    traffic.varied = draws.chance(0.5);
    if (server) {
      event.twoWay = false;
      if (!event.sampled || draws.chance(0.6)) {
        traffic.rate = event.sampled ? traffic.rate : Math.min(traffic.rate, 15_000);
        event.millis = Math.min(event.millis, 2000);
        event.connections =
            traffic.varied && !event.sampled && draws.chance(0.5) ? 0 : draws.scale(0.08, 2);
      } else if (event.history) {
        event.risesFrom(1.6, 8);
      }
      event.sometimesSpread();
    }
    return event;
  }

  /** Over QUIC or a VPN, or the acknowledgements of that; or many clients' downloads. */
  private static SimulatedEvent transfer(RandomDraws draws) {
    SimulatedEvent event = event(draws, Flow.UDP, 500, 200_000);
    TrafficPattern traffic = event.traffic;
    int port = draws.oneOf(443, 443, 4500, 1194, 51_820);
    int side = draws.oneOf(0, 0, 1, 1, 2);
    traffic.sources = event.someSources();
    traffic.sourcePort = side == 1 ? clientPort() : fixed(port);
    traffic.port = side == 0 ? clientPort() : fixed(port);
    traffic.bytes = draws.oneOf(80, 200, 600, 1300, 1400, 1400);
    traffic.varied = draws.chance(0.7);
    if (port == 443 && side == 0 && draws.chance(0.5)) {
      traffic.sources = event.manySources();
      event.twoWay = false;
    }
    traffic.tuples = Math.min(400, traffic.sources * (int) draws.scale(1, 12));
    if (side == 0) {
      event.sometimesSpread();
      traffic.tuples *= traffic.targets;
    } else if (traffic.route != Route.INSIDE) {
      event.twoWay = false;
    }
    return event;
  }

  /** On any port, from a peer that is long known or that the target has called. */
  private static SimulatedEvent familiarStream(RandomDraws draws) {
    SimulatedEvent event = event(draws, Flow.UDP, 900, 60_000);
    TrafficPattern traffic = event.traffic;
    traffic.sources = event.someSources();
    traffic.sourcePort = draws.chance(0.5) ? fixed(draws.oneOf(8443, 8443, 161)) : clientPort();
    traffic.port = draws.chance(0.5) ? fixed(8443) : clientPort();
    traffic.bytes = draws.oneOf(80, 200, 600, 1400, 1400);
    traffic.varied = draws.chance(0.6);
    if (draws.chance(0.4)) {
      event.bothWays();
      traffic.contacted = true;
      traffic.sources = draws.chance(0.3) ? draws.whole(13, 200) : traffic.sources;
    }
    traffic.tuples = traffic.sources * (traffic.sources > 12 ? 1 : draws.oneOf(1, 1, 2, 6));
    if (!traffic.contacted || (traffic.sources < 13 && draws.chance(0.4))) {
      event.twoWay &= traffic.contacted || traffic.rate < 11_000;
      event.knownPeers();
    }
    return event;
  }

  /** Cameras, logs and flow export, which nobody answers. */
  private static SimulatedEvent streamsInside(RandomDraws draws) {
    SimulatedEvent event = event(draws, Flow.UDP, 900, 11_000);
    TrafficPattern traffic = event.traffic;
    boolean logs = draws.chance(0.4);
    traffic.route = Route.INSIDE;
    traffic.sources = (int) draws.scale(1, 200);
    traffic.tuples = traffic.sources;
    traffic.sourcePort = draws.chance(0.3) ? fixed(logs ? 514 : 6970) : clientPort();
    traffic.port = logs ? fixed(514) : draws.chance(0.5) ? fixed(30_000) : anyPort();
    traffic.bytes = draws.oneOf(100, 200, 600, 1400);
    traffic.varied = draws.chance(0.6) || (event.twoWay && !logs);
    if (traffic.varied && !event.sampled && draws.chance(0.4)) {
      traffic.rate = draws.scale(11_000, logs || !event.history ? 60_000 : 11_001);
    }
    return event;
  }

  private static SimulatedEvent callsOrGame(RandomDraws draws) {
    SimulatedEvent event = event(draws, Flow.UDP, 1000, 11_000);
    TrafficPattern traffic = event.traffic;
    event.oneWay();
    traffic.tuples = (int) (traffic.rate / draws.scale(25, 100));
    traffic.bytes = draws.oneOf(80, 200);
    if (draws.chance(0.6)) {
      traffic.rate = draws.chance(0.3) ? draws.scale(11_000, 45_000) : traffic.rate;
      traffic.tuples = (int) (traffic.rate / 50);
      traffic.sources = draws.chance(0.5) ? event.someSources() : traffic.tuples;
      traffic.sourcePort = tuple -> 20_000 + 2 * tuple;
      traffic.port = tuple -> 12_000 + 2 * tuple;
      traffic.varied = draws.chance(0.4);
    } else {
      traffic.sources = traffic.tuples;
      traffic.sourcePort = draws.chance(0.3) ? fixed(27_005) : clientPort();
      traffic.port = fixed(27_015);
      traffic.varied = true;
    }
    return event;
  }

  /** A server or a resolver that is busy from the start, or has a busier moment. */
  private static SimulatedEvent busyService(RandomDraws draws) {
    int port = draws.oneOf(53, 53, 53, 123, 443, 4500, 5060);
    boolean samePort = port == 123 || port == 4500 || port == 5060;
    boolean answers = port == 53 && draws.chance(0.5);
    SimulatedEvent event =
        event(
            draws, Flow.UDP, samePort || answers ? 300 : 1000, samePort || answers ? 8500 : 11_000);
    TrafficPattern traffic = event.traffic;
    event.twoWay = false;
    traffic.sources = port == 53 ? event.anySources() : event.manySources();
    traffic.sourcePort = samePort || answers ? fixed(port) : anyPort();
    traffic.port = answers ? anyPort() : fixed(port);
    traffic.bytes =
        port == 123
            ? 76
            : port == 53
                ? draws.oneOf(70, 200, answers ? 400 : 90)
                : draws.oneOf(90, 200, 600, 1200);
    traffic.varied = port > 123 || (port == 53 && draws.chance(0.4));
    traffic.tuples =
        traffic.varied || draws.chance(0.3)
            ? (int) Math.min(traffic.rate / draws.scale(4, 200) + 16, 400)
            : 0;
    traffic.neverRepeats = traffic.tuples == 0 && traffic.rate < 4000;
    event.sampled &= port <= 443;
    if (port == 443) {
      traffic.rate = draws.scale(1000, event.sampled ? 28_000 : 100_000);
    }
    if (event.history && (!answers || traffic.sources > 3)) {
      traffic.rate *= draws.chance(0.3) ? 10 : 1;
      traffic.neverRepeats = false;
      event.risesFrom(1.6, 8);
    }
    event.sometimesSpread();
    return event;
  }

  /** The answers to a monitor's queries: brief, or from inside, or with the queries in sight. */
  private static SimulatedEvent poll(RandomDraws draws) {
    SimulatedEvent event = event(draws, Flow.UDP, 300, 20_000);
    TrafficPattern traffic = event.traffic;
    traffic.sources = traffic.route == Route.INSIDE ? event.anySources() : event.fewSources();
    traffic.tuples = Math.min(400, traffic.sources * (int) draws.scale(1, 40));
    traffic.sourcePort = fixed(draws.oneOf(161, 161, 53));
    traffic.port = draws.chance(0.5) ? fixed(50_000) : clientPort();
    traffic.bytes = draws.oneOf(traffic.sourcePort.applyAsInt(0) == 53 ? 600 : 90, 600, 1400);
    traffic.varied = draws.chance(0.6);
    traffic.answers = event.twoWay ? 1 : 0;
    boolean mayLast =
        traffic.route == Route.INSIDE
            || (event.twoWay && (traffic.route == Route.INBOUND || traffic.bytes < 900));
    event.millis = mayLast ? event.millis : draws.oneOf(1000, 2000);
    return event;
  }

  /** A sweep of a network, or the replies to a monitor. */
  private static SimulatedEvent pings(RandomDraws draws) {
    SimulatedEvent event = event(draws, Flow.ICMP, 300, 1500);
    TrafficPattern traffic = event.traffic;
    if (draws.chance(0.5)) {
      traffic.detail = draws.oneOf(8, -1);
      traffic.sources = event.fewSources();
      traffic.targets = 250;
      traffic.tuples = 250 * traffic.sources;
      event.millis = Math.min(event.millis, 4000);
    } else {
      event.twoWay = false;
      traffic.detail = 0;
      traffic.route = Route.INSIDE;
      traffic.rate = draws.scale(300, 3400);
      traffic.sources = event.manySources();
      traffic.tuples = traffic.sources;
    }
    return event;
  }

  private static SimulatedEvent tunnel(RandomDraws draws) {
    SimulatedEvent event = event(draws, draws.oneOf(47, 50), 1000, 200_000);
    TrafficPattern traffic = event.traffic;
    traffic.sources = event.someSources();
    traffic.bytes = draws.oneOf(traffic.protocol == 50 ? 120 : 600, 1400);
    if (draws.chance(0.3)) {
      traffic.bytes = 120;
      event.knownPeers();
    } else if (traffic.protocol == 50 && !event.twoWay && draws.chance(0.4)) {
      traffic.sources = draws.whole(16, 400);
      event.history = false;
    }
    traffic.tuples = traffic.sources;
    return event;
  }

  /** One that opens connections to its servers, and has a busier moment. */
  private static SimulatedEvent proxy(RandomDraws draws) {
    SimulatedEvent event = event(draws, Flow.TCP, 200, 4900);
    TrafficPattern traffic = event.traffic;
    event.sampled = false;
    traffic.detail = SimulatedEvent.COMPLETED;
    traffic.sources = (int) draws.scale(1, Math.max(2, traffic.rate / 200));
    traffic.sourcePort = clientPort();
    traffic.port = fixed(443);
    traffic.bytes = 300;
    traffic.neverRepeats = true;
    if (draws.chance(0.5)) {
      event.risesFrom(1.6, 8);
    } else {
      traffic.route = Route.INSIDE;
      event.millis = traffic.rate < 580 ? 3000 : 2000;
    }
    return event;
  }

  private static SimulatedEvent answered(RandomDraws draws) {
    SimulatedEvent event = event(draws, Flow.UDP, 2000, 200_000);
    TrafficPattern traffic = event.traffic;
    event.bothWays();
    traffic.sources = event.anySources();
    traffic.sourcePort = anyPort();
    traffic.port = fixed(8443);
    traffic.tuples = traffic.sources;
    traffic.answers = draws.scale(0.05, 1);
    if (draws.chance(0.3)) {
      traffic.rate = draws.scale(4000, 16_000);
      traffic.tuples = 0;
      traffic.neverRepeats = true;
      if (event.history && traffic.sources > 12 && traffic.rate > 11_000) {
        event.risesFrom(1.6, 20);
      }
    }
    return event;
  }

  /** Whatever its shape, traffic that a host always gets may double. */
  private static SimulatedEvent busierThanUsual(RandomDraws draws) {
    SimulatedEvent event = SimulatedFloods.draw(draws);
    event.risesFrom(1.6, 2.8);
    return event;
  }
}
