package org.netverdict.connectors.tcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.net.httpserver.HttpServer;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.netverdict.core.event.TcpMetric;
import org.netverdict.core.event.TcpSample;
import org.netverdict.core.format.Rejection;

/** Runs deploy/tcp-collector on a connection over loopback. */
@Timeout(60)
class CollectorTest {
  private static final String COLLECTOR =
      System.getProperty("project.root") + "/deploy/tcp-collector";
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  @TempDir Path folder;

  @BeforeAll
  static void needsItsPrograms() {
    assumeTrue(
        Stream.of("python3", "ss", "ip").allMatch(CollectorTest::isInstalled)
            || System.getenv("CI") != null,
        "needs python3 and iproute2");
  }

  @Test
  void itsLinesGiveTheBytesThatAnUploadMoved() throws Exception {
    Path out = folder.resolve("tcp.ndjson");
    long sent = upload(() -> out.toFile().length() > 4000, "--out", out.toString());
    List<Rejection> rejected = new ArrayList<>();
    List<TcpSample> samples = TcpFormatsTest.read(Files.readString(out), rejected);
    assertThat(rejected).isEmpty();
    List<TcpSample> timed = samples.subList(1, samples.size());
    assertThat(timed).isNotEmpty().allMatch(sample -> sample.get(TcpMetric.RX_DROPS) == 0);
    double megabits =
        timed.stream()
            .mapToDouble(
                sample -> sample.get(TcpMetric.THROUGHPUT_MBPS) * sample.get(TcpMetric.INTERVAL_S))
            .sum();
    String firstLook = Files.readAllLines(out).get(0).replaceAll(".*bytes_acked:(\\d+).*", "$1");
    assertThat(megabits * 125_000 + Long.parseLong(firstLook))
        .isCloseTo((double) sent, within(50_000.0));
  }

  @Test
  void linesThatTheServiceRefusedArePostedAgainWithTheToken() throws Exception {
    List<String> posts = new CopyOnWriteArrayList<>();
    HttpServer service = HttpServer.create(new InetSocketAddress(LOOPBACK, 0), 0);
    service.createContext(
        "/",
        exchange -> {
          posts.add(
              exchange.getRequestHeaders().getFirst("Authorization")
                  + " "
                  + new String(exchange.getRequestBody().readAllBytes(), UTF_8));
          exchange.sendResponseHeaders(posts.size() == 1 ? 503 : 200, -1);
          exchange.close();
        });
    service.start();
    try {
      upload(
          () -> !posts.isEmpty(), "--post", "http://127.0.0.1:" + service.getAddress().getPort());
    } finally {
      service.stop(0);
    }
    assertThat(posts.get(0)).startsWith("Bearer word {\"tcp_collector\":1,");
    assertThat(posts.get(1)).startsWith(posts.get(0));
  }

  @Test
  void theProbeCountsAnsweredPingsAmongOtherIcmp() throws Exception {
    String script =
        """
        import runpy, socket, sys, time
        try:
            probe = runpy.run_path(sys.argv[1])["FirstHopProbe"]("127.0.0.1", 0.01)
        except PermissionError:
            sys.exit(77)
        with socket.socket(type=socket.SOCK_DGRAM) as closed:
            closed.bind(("127.0.0.1", 0))
            nobody = closed.getsockname()
        with socket.socket(type=socket.SOCK_DGRAM) as sender:
            for _ in range(2000):
                sender.sendto(b"refused", nobody)
        seen = []
        while len(seen) < 3:
            time.sleep(0.05)
            seen += filter(None, [probe.take()])
        print(
            max(fields["first_hop_loss"] for fields in seen),
            all(fields["first_hop_probes"] > 0 for fields in seen),
            all(0 <= fields["first_hop_rtt_ms"] < 2000 for fields in seen),
        )
        """;
    Process python =
        new ProcessBuilder("python3", "-c", script, COLLECTOR).redirectErrorStream(true).start();
    String said = new String(python.getInputStream().readAllBytes(), UTF_8);
    assumeTrue(python.waitFor() != 77, "needs the right to ping");
    assertThat(said).isEqualTo("0 True True\n");
  }

  /** Sends until there is enough, lets the collector see the end, and returns the bytes sent. */
  private long upload(BooleanSupplier enough, String option, String value)
      throws IOException, InterruptedException {
    try (ServerSocket listener = new ServerSocket(0, 1, LOOPBACK);
        Socket client = new Socket(LOOPBACK, listener.getLocalPort());
        Socket server = listener.accept()) {
      Path log = folder.resolve("log");
      ProcessBuilder command =
          new ProcessBuilder(
                  "python3", COLLECTOR, option, value, "dport", "=", ":" + listener.getLocalPort())
              .redirectError(log.toFile());
      command.environment().keySet().removeIf(name -> name.equalsIgnoreCase("http_proxy"));
      command.environment().put("NETVERDICT_TOKEN", "word");
      Process collector = command.start();
      long sent = 0;
      try {
        while (!enough.getAsBoolean() && !collector.waitFor(5, TimeUnit.MILLISECONDS)) {
          client.getOutputStream().write(new byte[5000]);
          sent += server.getInputStream().readNBytes(5000).length;
        }
        collector.waitFor(300, TimeUnit.MILLISECONDS);
      } finally {
        collector.toHandle().destroy();
      }
      assertThat(collector.waitFor()).as(Files.readString(log)).isZero();
      return sent;
    }
  }

  private static boolean isInstalled(String program) {
    return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
        .anyMatch(directory -> Files.isExecutable(Path.of(directory, program)));
  }
}
