package org.netverdict.routes.service;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.netverdict.routes.ListenAddress;
import org.netverdict.routes.Routes;
import org.netverdict.routes.web.Reply;
import org.netverdict.routes.web.WebApplication;
import org.netverdict.routes.web.WebServer;

class MonitorRoutesTest {
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final Routes routes = new Routes();
  private volatile Status status = status("ids", "", "");
  private WebServer server;
  private int port;

  private static Status status(String input, String trouble, String outputTrouble) {
    return new Status(
        System.currentTimeMillis(),
        1500,
        trouble,
        "",
        0,
        1,
        2,
        3,
        4,
        Map.of("ddos", 5L),
        Map.of("a\"b", 6L),
        List.of(
            new Status.OfInput(
                input, "file", 12_345_678_901L, 0, 7, 8, 1_800_000_000_123L, 0.5, "")),
        List.of(new Status.OfOutput("out", "file", 9, 0, 10, 11, 0, outputTrouble, "")),
        null);
  }

  @BeforeEach
  void serve() throws IOException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    server =
        MonitorRoutes.serve(
            routes,
            ListenAddress.parse("" + port),
            Optional.empty(),
            () -> status,
            WebApplication.refusing(List.of("/"), Reply.line(403, "off")));
  }

  @AfterEach
  void stop() {
    server.close();
    routes.close();
  }

  private HttpResponse<String> get(String path) throws Exception {
    return CLIENT.send(
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path)).build(),
        HttpResponse.BodyHandlers.ofString());
  }

  private Map<String, Double> metrics() throws Exception {
    return get("/metrics")
        .body()
        .lines()
        .filter(line -> !line.startsWith("#"))
        .map(line -> line.split(" ", 2))
        .collect(Collectors.toMap(parts -> parts[0], parts -> Double.valueOf(parts[1])));
  }

  @Test
  void metricsHaveTheReleasedNamesAndFollowTheStatus() throws Exception {
    assertThat(metrics())
        .containsEntry("netverdict_events_total{input=\"ids\"}", 12_345_678_901.0)
        .containsEntry("netverdict_input_last_event_seconds{input=\"ids\"}", 1_800_000_000.123)
        .containsEntry("netverdict_evictions_total{store=\"a\\\"b\"}", 6.0)
        .containsEntry("netverdict_output_up{output=\"out\"}", 1.0);
    assertThat(metrics().keySet())
        .map(series -> series.replaceAll("^netverdict_|\\{.*", ""))
        .containsExactlyInAnyOrder(
            """
            events_total rejected_total dropped_total input_lag_seconds input_last_event_seconds
            input_up delivered_total refused_total output_waiting output_up verdicts_total
            evictions_total late_events_total faults_total checkpoints_total checkpoint_seconds
            event_time_seconds rules_current reading start_time_seconds heap_bytes\
            """
                .split("\\s+"));

    status = status("other", "", "down");
    assertThat(metrics())
        .containsEntry("netverdict_output_up{output=\"out\"}", 0.0)
        .containsKey("netverdict_events_total{input=\"other\"}")
        .doesNotContainKey("netverdict_events_total{input=\"ids\"}");
  }

  @Test
  void healthFailsOnlyWhenReadingHasPaused() throws Exception {
    assertThat(get("/health").body()).isEqualTo("{\"status\":\"ok\",\"problems\":[]}\n");
    status = status("ids", "", "it is \"down\"");
    assertThat(get("/health"))
        .returns(200, HttpResponse::statusCode)
        .returns(
            "{\"status\":\"degraded\",\"problems\":[\"output out: it is \\\"down\\\"\"]}\n",
            HttpResponse::body);
    status = status("ids", "the disk is full", "");
    assertThat(get("/health").statusCode()).isEqualTo(503);
    assertThat(get("/other"))
        .returns(404, HttpResponse::statusCode)
        .returns("try /, /health or /metrics\n", HttpResponse::body);
  }
}
