package org.netverdict.app.service;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.netverdict.app.Cli;
import org.netverdict.app.LocalServer;
import tools.jackson.databind.JsonNode;

/** {@code bin/netverdict run} in a process of its own. */
public final class Running implements AutoCloseable {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  final Process process;
  private final Path log;
  private final int port;

  /** Starts on the folder's configuration, through the given command if there is one. */
  public Running(Path folder, int port, String... through) throws IOException {
    this.port = port;
    this.log = folder.resolve("run.log");
    List<String> command = new ArrayList<>(List.of(through));
    command.addAll(List.of(Cli.ROOT.resolve("bin/netverdict").toString(), "run"));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder
        .environment()
        .putIfAbsent("NETVERDICT_CLASSPATH", System.getProperty("java.class.path"));
    builder.environment().put("NETVERDICT_JAVA_OPTS", "-XX:TieredStopAtLevel=1");
    process = builder.start();
  }

  /** Writes a configuration that serves its metrics on a free port, and returns that port. */
  static int configure(Path folder, String settings) throws IOException {
    int port = LocalServer.freePort();
    Files.writeString(folder.resolve("netverdict.yaml"), "http: " + port + "\n" + settings);
    return port;
  }

  /** Returns the verdicts in a file, without those about the service itself. */
  public static List<JsonNode> verdicts(Path file) throws IOException {
    String text = Files.exists(file) ? Files.readString(file) : "";
    return new Cli(0, text.substring(0, text.lastIndexOf('\n') + 1), "")
        .documents().stream()
            .filter(verdict -> !verdict.at("/netverdict/analysis").asString().equals("health"))
            .toList();
  }

  public Running ready() throws Exception {
    awaitLog("netverdict: running");
    return this;
  }

  void awaitLog(String text) throws Exception {
    Await.until(
        "the log says " + text,
        () -> {
          assertThat(process.isAlive()).as(log()).isTrue();
          return log().contains(text);
        });
  }

  public String log() throws IOException {
    return Files.readString(log);
  }

  HttpResponse<String> get(String path) throws IOException, InterruptedException {
    return HTTP.send(
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path)).build(),
        HttpResponse.BodyHandlers.ofString());
  }

  /** Returns the sum of the series that start like this. */
  double metric(String start) throws IOException, InterruptedException {
    return get("/metrics")
        .body()
        .lines()
        .filter(line -> line.startsWith("netverdict_" + start))
        .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
        .sum();
  }

  /** Sends SIGTERM and returns the exit status. */
  public int stop() throws InterruptedException {
    process.destroy();
    return process.waitFor();
  }

  /** Sends SIGKILL. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
