package org.netverdict.app.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.netverdict.app.LocalServer;
import org.netverdict.app.api.ApiJson;
import org.netverdict.app.service.Await;
import org.netverdict.app.service.Running;
import tools.jackson.databind.JsonNode;

/**
 * A real service with a viewer, an analyst and an approver, each with the token
 * "the-token-of-NAME".
 */
final class ConsoleSite implements AutoCloseable {
  static final String USERS =
      """
      users:
        wall: {token: the-token-of-wall, role: viewer}
        ann: {token: the-token-of-ann, role: analyst}
        pat: {token: the-token-of-pat, role: approver}
      """;

  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("MM/dd/yy-HH:mm:ss.SSSSSS", Locale.ROOT).withZone(ZoneOffset.UTC);

  final Path folder;
  final int port;
  private Running service;

  ConsoleSite(Path folder, String settings) throws Exception {
    this.folder = folder;
    port = LocalServer.freePort();
    Files.createDirectories(folder.resolve("rules"));
    Files.writeString(
        folder.resolve("netverdict.yaml"),
        "http: "
            + port
            + "\n"
            + USERS
            + settings
            + """
            rules: rules
            inputs: {ids: {file: alerts.log, timezone: UTC}}
            outputs: {local: {file: verdicts.ndjson}}
            responders: {edge: {blocklist: blocked.txt}}
            """);
    Files.writeString(rule("thresholds.yaml"), "# Ours.\nscan: {d_thres: 0.6}  # a noisy cell\n");
    Files.writeString(
        rule("playbooks.yaml"),
        """
        - name: Cut off the attacker
          when: {analysis: situation, outcome: compromised}
          steps: [{block: attackers, with: edge, for: 24h}]
        """);
    service = new Running(folder, port).ready();
  }

  void restart() throws Exception {
    service.close();
    service = new Running(folder, port).ready();
  }

  String url() {
    return "http://127.0.0.1:" + port;
  }

  Path rule(String name) {
    return folder.resolve("rules").resolve(name);
  }

  void alert(String signature, String from, String to) throws IOException {
    Files.writeString(
        folder.resolve("alerts.log"),
        "%s  [**] %s [Priority: 1] {TCP} %s -> %s\n"
            .formatted(STAMP.format(Instant.now()), signature, from, to),
        StandardOpenOption.CREATE,
        StandardOpenOption.APPEND);
  }

  void attack(String name, String attacker, String host) throws IOException {
    alert(
        "[1:2000:1] " + name + " [**] [Classification: Web Application Attack]",
        attacker + ":40000",
        host + ":80");
  }

  void compromise(String attacker, String host) throws IOException {
    attack("WEB-ATTACKS shell command attempt", attacker, host);
    alert(
        "[1:498:8] ATTACK-RESPONSES id check returned root [**] [Classification: Successful"
            + " Administrator Privilege Gain]",
        host + ":80",
        attacker + ":40000");
  }

  /** Waits for the host's incident of the situation analysis to have this outcome. */
  JsonNode incident(String host, String outcome) throws Exception {
    String route =
        "GET /api/incidents?status=all&analysis=situation&host=" + host + "&outcome=" + outcome;
    Await.until(host + " is " + outcome, () -> json("wall", route).get("total").asInt() > 0);
    return json("wall", route).at("/incidents/0");
  }

  /** Sends a request such as "GET /api/status", with headers as names and values. */
  HttpResponse<String> send(String route, String body, String... headers)
      throws IOException, InterruptedException {
    String[] parts = route.split(" ", 2);
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url() + parts[1]))
            .method(parts[0], HttpRequest.BodyPublishers.ofString(body));
    return HTTP.send(
        (headers.length == 0 ? request : request.headers(headers)).build(),
        HttpResponse.BodyHandlers.ofString());
  }

  /** Calls as a user, with the body's fields as names and values. */
  HttpResponse<String> call(String user, String route, Object... fields)
      throws IOException, InterruptedException {
    Map<Object, Object> body = new LinkedHashMap<>();
    for (int i = 0; i < fields.length; i += 2) {
      body.put(fields[i], fields[i + 1]);
    }
    return send(
        route,
        body.isEmpty() ? "" : ApiJson.MAPPER.writeValueAsString(body),
        "Authorization",
        "Bearer the-token-of-" + user);
  }

  /** Makes a call that must succeed. */
  JsonNode json(String user, String route, Object... fields)
      throws IOException, InterruptedException {
    HttpResponse<String> response = call(user, route, fields);
    assertThat(response.statusCode()).as(route + ": " + response.body()).isEqualTo(200);
    return ApiJson.MAPPER.readTree(response.body());
  }

  /** Returns a call's status and body as one text. */
  String refusal(String user, String route, Object... fields)
      throws IOException, InterruptedException {
    HttpResponse<String> response = call(user, route, fields);
    return response.statusCode() + " " + response.body();
  }

  @Override
  public void close() {
    service.close();
  }
}
