package org.netverdict.app.ddos;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.netverdict.app.Cli;
import org.netverdict.core.Address;
import tools.jackson.databind.JsonNode;

/** Real captures through the command line, with tcpdump as the judge of each filter. */
class RealFloodTest {
  private static final Path TCPDUMP = Path.of("/usr/bin/tcpdump");
  private static final int START = 1_800_000_007;

  @TempDir Path folder;

  private static List<JsonNode> floods(Object... inputs) {
    Cli run =
        Cli.run(Stream.concat(Stream.of("analyze", "--out", "-"), Stream.of(inputs)).toArray());
    assertThat(run.status()).as(run.err()).isZero();
    return run.documents().stream()
        .filter(verdict -> verdict.at("/netverdict/outcome").asString().equals("attack"))
        .filter(
            verdict -> verdict.at("/netverdict/evidence/direction").asString().equals("inbound"))
        .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "snmp, 10.10.10.10, reflection",
    "isakmp, 10.10.10.10, reflection",
    "syn-spoofed, 10.10.10.10, syn",
    "syn-one-source, 192.168.50.4, syn"
  })
  void aFloodIsFoundAsCapturedAndAtAnyRate(String name, String victim, String kind)
      throws Exception {
    Path capture = Cli.reference("data/traffic/flood-" + name + ".pcap.gz");
    double score = 0;
    for (int rate : new int[] {0, 1500, 12_000, 100_000}) {
      Path file = rate == 0 ? unpacked(capture) : repeated(capture, Address.parse(victim), rate);
      List<JsonNode> floods = floods(file);
      assertThat(floods).as("at %d packets/s", rate).hasSize(1);
      JsonNode evidence = floods.getFirst().at("/netverdict/evidence");
      assertThat(floods.getFirst().at("/netverdict/subject").asString()).isEqualTo(victim);
      assertThat(evidence.get("kind").asString()).isEqualTo(kind);
      if (rate > 0) {
        assertThat(evidence.get("rate").asDouble()).isCloseTo(rate, withinPercentage(25));
        assertThat(Instant.parse(floods.getFirst().get("@timestamp").asString()).getEpochSecond())
            .isLessThan(START + 3);
        assertThat(evidence.get("probability").asDouble()).isGreaterThanOrEqualTo(score);
        score = evidence.get("probability").asDouble();
      }
      if (Files.exists(TCPDUMP) || System.getenv("CI") != null) {
        assertThat(matches(file, evidence.get("filter").asString()))
            .isGreaterThan(0.9 * matches(file, "dst host " + victim));
      }
    }
    assumeTrue(Files.exists(TCPDUMP), "the filters were not tried, for lack of tcpdump");
  }

  @Test
  void scansAndEverydayTrafficAreNoFlood() {
    for (String name :
        List.of(
            "scan-syn.pcap",
            "scan-ack.pcap",
            "normal-desktop.binetflow",
            "university-morning.binetflow")) {
      assertThat(floods(Cli.reference("data/traffic/" + name + ".gz"))).as(name).isEmpty();
    }
  }

  @Test
  void oneDevicesLargePacketsAreAFlood() {
    assertThat(floods(Cli.reference("data/traffic/iot23-44-1.binetflow.gz")))
        .singleElement()
        .satisfies(flood ->
            assertThat(flood.at("/netverdict/evidence/rate").asDouble())
                .isCloseTo(4338, withinPercentage(5)));
  }

  @Test
  void ofTheLabsProgramsOnlyTheOneThatOpensConnectionsIsAFlood() throws IOException {
    assertThat(floods(Cli.ROOT.resolve("lab/ddos/data")))
        .extracting(flood -> flood.at("/netverdict/evidence/kind").asString())
        .containsExactly("connection");
  }

  private static double matches(Path capture, String filter) throws Exception {
    Process tcpdump =
        new ProcessBuilder(TCPDUMP.toString(), "--count", "-r", "-", filter)
            .redirectInput(capture.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    String count = String.join("", tcpdump.inputReader().readAllLines());
    assertThat(tcpdump.waitFor()).as(filter).isZero();
    return Double.parseDouble(count.replaceAll("\\D", ""));
  }

  private Path unpacked(Path capture) throws IOException {
    try (InputStream in = new GZIPInputStream(Files.newInputStream(capture))) {
      return Files.write(folder.resolve("captured.pcap"), in.readAllBytes());
    }
  }

  /** Writes the packets round and round, so that the victim gets them at a rate. */
  private Path repeated(Path capture, Address victim, int rate) throws IOException {
    ByteBuffer packets =
        ByteBuffer.wrap(Files.readAllBytes(unpacked(capture))).order(ByteOrder.LITTLE_ENDIAN);
    Path file = folder.resolve("repeated.pcap");
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
      out.write(packets.array(), 0, 24);
      int at = 24;
      for (long sent = 0; sent < Math.min(4 * rate, 120_000); ) {
        long micros = 400_000 + sent * 1_000_000 / rate;
        int length = 16 + packets.getInt(at + 8);
        packets
            .putInt(at, START + (int) (micros / 1_000_000))
            .putInt(at + 4, (int) (micros % 1_000_000));
        out.write(packets.array(), at, length);
        sent += Integer.reverseBytes(packets.getInt(at + 46)) == (int) victim.low() ? 1 : 0;
        at = at + length < packets.limit() ? at + length : 24;
      }
    }
    return file;
  }
}
