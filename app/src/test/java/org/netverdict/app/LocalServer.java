package org.netverdict.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/** A real Elasticsearch or Kafka, run by its script in {@code deploy/}. */
public final class LocalServer {
  private static final Map<String, LocalServer> SHARED = new HashMap<>();
  private static final HttpClient HTTP = HttpClient.newHttpClient();

  private final List<String> command = new ArrayList<>();
  private final int port;
  private final Path folder;
  private Process process;

  private LocalServer(String script, Path folder, List<String> more) throws IOException {
    assumeTrue(Files.exists(Path.of("/bin/bash")) || System.getenv("CI") != null, "needs bash");
    port = freePort();
    this.folder = folder;
    command.addAll(
        List.of(Cli.ROOT.resolve("deploy/" + script).toString(), "" + port, folder.toString()));
    command.addAll(more);
  }

  /** Returns the one Elasticsearch that all tests of this JVM share, running. */
  public static LocalServer elasticsearch() {
    return shared("local-elasticsearch", List.of());
  }

  /** Returns the one Kafka that all tests of this JVM share, running. */
  public static LocalServer kafka() {
    return shared("local-kafka", List.of("" + freePort()));
  }

  /** Returns a Kafka of the caller's own, running on the data in the folder. */
  public static LocalServer kafkaOn(Path folder) throws IOException {
    LocalServer server = new LocalServer("local-kafka", folder, List.of("" + freePort()));
    server.start();
    return server;
  }

  private static synchronized LocalServer shared(String script, List<String> more) {
    try {
      if (!SHARED.containsKey(script)) {
        SHARED.put(
            script,
            new LocalServer(script, Files.createTempDirectory("netverdict-" + script), more));
        Runtime.getRuntime().addShutdownHook(new Thread(SHARED.get(script)::remove));
      }
      SHARED.get(script).start();
      return SHARED.get(script);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static int freePort() {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Starts the server on the data that it had, unless it is running, and waits until it serves. */
  public void start() throws IOException {
    if (process != null && process.isAlive()) {
      return;
    }
    Path log = folder.resolve("server.log");
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
    builder.environment().put("ES_JAVA_OPTS", "-Xms512m -Xmx512m -XX:TieredStopAtLevel=1");
    process = builder.start();
    Instant deadline = Instant.now().plusSeconds(400);
    while (!isServing()) {
      assertThat(process.isAlive() && Instant.now().isBefore(deadline))
          .as("the server starts: %s", Files.readString(log))
          .isTrue();
      LockSupport.parkNanos(200_000_000);
    }
  }

  private boolean isServing() {
    try {
      new Socket(InetAddress.getLoopbackAddress(), port).close();
      return command.get(0).endsWith("kafka")
          || !call("GET", "/_cluster/health?wait_for_status=yellow", "")
              .path("timed_out")
              .asBoolean(true);
    } catch (IOException e) {
      return false;
    }
  }

  /** Kills the server hard. */
  public void stop() {
    List<ProcessHandle> all =
        Stream.concat(process.descendants(), Stream.of(process.toHandle())).toList();
    all.forEach(ProcessHandle::destroyForcibly);
    process.onExit().join();
    while (isServing()) {
      LockSupport.parkNanos(50_000_000);
    }
  }

  /** Returns HOST:PORT. */
  public String address() {
    return "127.0.0.1:" + port;
  }

  public String url() {
    return "http://" + address();
  }

  /** Sends a request to Elasticsearch and returns its answer, whatever the status. */
  public JsonNode call(String method, String path, String body) throws IOException {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(url() + path))
            .header("Content-Type", "application/json")
            .method(method, HttpRequest.BodyPublishers.ofString(body))
            .build();
    try {
      return new ObjectMapper()
          .readTree(HTTP.send(request, HttpResponse.BodyHandlers.ofString()).body());
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Deletes the indices that match the pattern. */
  public void delete(String pattern) throws IOException {
    for (Iterator<String> names =
            call("GET", "/" + pattern + "/_alias", "").propertyNames().iterator();
        names.hasNext(); ) {
      call("DELETE", "/" + names.next(), "");
    }
  }

  /** Returns the source of every document in the indices, up to 10,000. */
  public List<JsonNode> documents(String pattern) throws IOException {
    call("POST", "/" + pattern + "/_refresh", "");
    return call("GET", "/" + pattern + "/_search?size=10000", "")
        .at("/hits/hits")
        .findValues("_source");
  }

  private void remove() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
    try (Stream<Path> files = Files.walk(folder)) {
      files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
