package org.netverdict.app.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.netverdict.app.Cli;
import org.netverdict.app.api.ApiJson;
import org.netverdict.app.service.Await;
import org.netverdict.connectors.incident.LabelFile;
import tools.jackson.databind.JsonNode;

class ApiTest {
  private static final String BEARER = "Bearer the-token-of-pat";

  @TempDir static Path folder;
  private static ConsoleSite site;

  @BeforeAll
  static void start() throws Exception {
    site =
        new ConsoleSite(folder, "console: {proxy: 127.0.0.1, url: \"https://soc.example.org\"}\n");
  }

  @AfterEach
  void discardDrafts() throws Exception {
    site.call("pat", "DELETE /api/drafts/ann");
    site.call("pat", "DELETE /api/drafts/pat");
  }

  @AfterAll
  static void stop() {
    site.close();
  }

  @Test
  void everyCallNeedsALoginAndEachRoleIsRefusedWhatItMayNotDo() throws Exception {
    JsonNode description = site.json("wall", "GET /api/openapi.json");
    List<String> routes = new ArrayList<>();
    description
        .get("paths")
        .forEachEntry((path, methods) ->
            methods
                .propertyNames()
                .forEach(method ->
                    routes.add(
                        method.toUpperCase(Locale.ROOT)
                            + " /api"
                            + path.replaceAll("\\{\\w+}", "x"))));
    assertThat(routes).hasSizeGreaterThan(30).contains("GET /api/incidents");
    for (String route : routes) {
      boolean reads = route.startsWith("GET") && !route.endsWith("/mistakes");
      boolean approves = route.matches(".*/(approve|reject|undo)");
      assertThat(site.send(route, "").statusCode()).as(route).isEqualTo(401);
      assertThat(site.call("wall", route).statusCode() == 403)
          .as("viewer: " + route)
          .isEqualTo(!reads);
      assertThat(site.refusal("ann", route).contains("needs the role"))
          .as("analyst: " + route)
          .isEqualTo(approves);
      assertThat(site.call("pat", route).statusCode())
          .as("approver: " + route)
          .isIn(200, 400, 404, 409);
    }
    assertThat(description.findValuesAsString("$ref"))
        .allMatch(target -> description.at(target.substring(1)).isObject());
    assertThat(site.send("GET /api/unknown", "").statusCode()).isEqualTo(401);
    assertThat(site.send("GET /health", "").statusCode()).isEqualTo(200);
    assertThat(site.send("GET /metrics", "").body()).contains("netverdict_events_total");
  }

  @Test
  void aSessionNeedsItsCookieAndItsKeyFromTheConsolesOwnOrigin() throws Exception {
    HttpResponse<String> login = site.call("ann", "POST /login");
    String setCookie = login.headers().firstValue("Set-Cookie").orElseThrow();
    assertThat(setCookie).contains("HttpOnly", "SameSite=Strict", "Secure");
    String cookie = setCookie.substring(0, setCookie.indexOf(';'));
    String key = ApiJson.MAPPER.readTree(login.body()).get("key").asString();
    String status = "GET /api/status";
    assertThat(
            site.send(
                    status,
                    "",
                    "Cookie",
                    cookie,
                    "X-Session-Key",
                    key,
                    "Origin",
                    "https://soc.example.org")
                .body())
        .contains("\"name\":\"ann\"");
    assertThat(site.send(status, "", "Cookie", cookie).statusCode()).isEqualTo(401);
    assertThat(site.send(status, "", "X-Session-Key", key).statusCode()).isEqualTo(401);
    for (String origin : List.of("https://evil.example", "null", "http://127.0.0.1:1")) {
      assertThat(
              site.send(status, "", "Cookie", cookie, "X-Session-Key", key, "Origin", origin)
                  .statusCode())
          .isEqualTo(403);
    }
    site.send("DELETE /login", "", "Cookie", cookie, "X-Session-Key", key);
    assertThat(site.send(status, "", "Cookie", cookie, "X-Session-Key", key).statusCode())
        .isEqualTo(401);
  }

  @Test
  void thePageHasAStrictPolicyAndAnswersOnlyToItsOwnNames() throws Exception {
    HttpResponse<String> page = site.send("GET /", "");
    assertThat(page.headers().firstValue("Content-Security-Policy").orElseThrow())
        .contains("default-src 'none'", "frame-ancestors 'none'")
        .doesNotContain("unsafe");
    assertThat(page.headers().firstValue("Cache-Control")).hasValue("no-store");
    assertThat(raw("GET /api/status", "Host: soc.example.org")).contains(" 200 ");
    assertThat(raw("GET /api/status", "Host: evil.example:" + site.port)).contains(" 403 ");
    assertThat(raw("GET /health", "Host: monitor.example")).contains(" 200 ");
    assertThat(raw("GET /console/../api/status", "Host: localhost")).contains(" 404 ");
  }

  @Test
  void aLargeOrMalformedRequestIsRefusedClearly() throws Exception {
    assertThat(raw("POST /api/changes", "Host: localhost\r\nContent-Length: 5000000"))
        .contains(" 413 ");
    assertThat(raw("POST /api/changes", "Host: localhost\r\nTransfer-Encoding: chunked"))
        .contains(" 411 ");
    assertThat(site.send("POST /api/changes", "{\"ids\": [", "Authorization", BEARER).body())
        .contains("not valid JSON");
    assertThat(site.refusal("ann", "GET /api/incidents?severty=high"))
        .startsWith("400")
        .contains("did you mean");
    assertThat(site.refusal("ann", "GET /api/incidents?severity=worst"))
        .startsWith("400")
        .contains("severity", "worst");
    assertThat(site.refusal("ann", "POST /api/changes", "ids", List.of("x")))
        .startsWith("400")
        .contains("kind");
  }

  @Test
  void guessingIsStoppedForTheAddressThatTheProxyNames() throws Exception {
    for (int i = 0; i < Logins.MOST_FAILURES; i++) {
      assertThat(
              site.send(
                      "GET /api/status",
                      "",
                      "Authorization",
                      "Bearer guess" + i,
                      "X-Forwarded-For",
                      "10.0.0." + i + ", 192.0.2.1")
                  .statusCode())
          .isEqualTo(401);
    }
    assertThat(
            site.send("POST /login", "", "Authorization", BEARER, "X-Forwarded-For", "192.0.2.1")
                .statusCode())
        .isEqualTo(429);
    assertThat(
            site.send("POST /login", "", "Authorization", BEARER, "X-Forwarded-For", "192.0.2.2")
                .statusCode())
        .isEqualTo(200);
  }

  @Test
  void theApiAndTheCommandsGiveOneIncidentInOneShape() throws Exception {
    site.compromise("203.0.113.5", "10.0.0.50");
    String id = site.incident("10.0.0.50", "compromised").get("id").asString();
    assertThat(site.refusal("ann", "POST /api/changes", "ids", List.of(id), "kind", "approve"))
        .startsWith("400");
    JsonNode outcome =
        site.json("ann", "POST /api/changes", "ids", List.of(id, "none"), "kind", "acknowledge");
    assertThat(outcome.get("changed").asInt()).isOne();
    assertThat(outcome.get("refused").propertyNames()).containsExactly("none");
    JsonNode detail = site.json("wall", "GET /api/incidents/" + id);
    assertThat(detail.at("/history/0/who").asString()).isEqualTo("ann");
    JsonNode printed =
        Cli.run("incidents", "list", "--json", "--config", folder.resolve("netverdict.yaml"))
            .documents()
            .stream()
            .filter(each -> each.get("id").asString().equals(id))
            .findFirst()
            .orElseThrow();
    assertThat(printed.get("status").asString()).isEqualTo("acknowledged");
    assertThat(detail.get("incident")).isEqualTo(printed);
    JsonNode described =
        site.json("wall", "GET /api/openapi.json").at("/components/schemas/Incident/properties");
    assertThat(described.propertyNames()).containsAll(printed.propertyNames());
  }

  @Test
  void aDraftGoesLiveOnlyAsASecondPersonSawItAndCanBeRestoredAfterAKill() throws Exception {
    String before = Files.readString(site.rule("thresholds.yaml"));
    assertThat(site.refusal("ann", "PUT /api/draft/thresholds/scan.d_thres", "value", 7))
        .startsWith("400")
        .contains("from 0");
    site.json("ann", "PUT /api/draft/thresholds/scan.d_thres", "value", 0.8);
    assertThat(site.refusal("ann", "POST /api/draft/submit", "reason", "early"))
        .startsWith("409")
        .contains("not been reviewed");
    String seen = reviewAndSubmit("ann");
    site.json("ann", "PUT /api/draft/thresholds/scan.d_thres", "value", 0.9);
    String review = reviewAndSubmit("ann");
    assertThat(site.refusal("pat", "POST /api/drafts/ann/approve", "review", seen))
        .startsWith("409")
        .contains("since you saw it");
    assertThat(site.rule("thresholds.yaml")).hasContent(before);

    site.restart();
    JsonNode version = site.json("pat", "POST /api/drafts/ann/approve", "review", review);
    assertThat(Files.readString(site.rule("thresholds.yaml")))
        .startsWith("# Ours.\nscan: {d_thres: 0.9}  # a noisy cell\n");
    assertThat(Stream.of("author", "approver", "reason").map(name -> version.get(name).asString()))
        .containsExactly("ann", "pat", "quieter");
    Await.until(
        "it is live", () -> site.json("wall", "GET /api/versions").get("inForce").asBoolean());

    site.json("pat", "POST /api/versions/" + (version.get("number").asInt() - 1) + "/restore");
    assertThat(site.json("wall", "GET /api/drafts").at("/drafts/0/files/0/lines").toString())
        .contains("+scan: {d_thres: 0.6}");
    assertThat(
            site.refusal("pat", "POST /api/drafts/pat/approve", "review", reviewAndSubmit("pat")))
        .startsWith("403")
        .contains("second person");
    assertThat(site.refusal("ann", "DELETE /api/drafts/pat")).startsWith("403");
  }

  @Test
  void anEditOfTheFolderIsNeverOverwrittenAndBecomesAVersion() throws Exception {
    String unseen = hash("lists/admins.txt");
    write("lists/admins.txt", "10.0.0.1\n");
    String review = reviewAndSubmit("ann");
    Files.createDirectories(site.rule("lists"));
    Files.writeString(site.rule("lists/admins.txt"), "10.0.0.2\n");
    assertThat(site.refusal("pat", "POST /api/drafts/ann/approve", "review", review))
        .startsWith("409")
        .contains("lists/admins.txt");
    assertThat(
            site.refusal(
                "pat",
                "PUT /api/draft/file",
                "name",
                "lists/admins.txt",
                "replaces",
                unseen,
                "text",
                "x"))
        .startsWith("409");
    assertThat(site.rule("lists/admins.txt")).hasContent("10.0.0.2\n");
    Await.until(
        "it is a version",
        () ->
            site.json("wall", "GET /api/versions")
                .at("/versions/0/changed")
                .toString()
                .contains("admins"));
  }

  @Test
  void aReviewSaysWhichBlocksAndConfirmedIncidentsADraftWouldLose() throws Exception {
    site.compromise("203.0.113.6", "10.0.0.60");
    String id = site.incident("10.0.0.60", "compromised").get("id").asString();
    site.json(
        "ann", "POST /api/changes", "ids", List.of(id), "kind", "close-resolved", "reason", "real");
    site.json("ann", "POST /api/draft/exceptions", "subject", "10.0.0.60", "reason", "a honeypot");
    Await.until("the label is kept", () -> !LabelFile.inFolder(folder.resolve("state")).isEmpty());
    JsonNode review = site.json("ann", "POST /api/drafts/ann/review");
    assertThat(review.at("/actions/0").asString()).startsWith("- ").contains("block 203.0.113.6");
    assertThat(review.at("/losses/0").asString()).contains("lose a confirmed incident", id);
  }

  @Test
  void aDraftWhoseTestFailsCannotBeSubmitted() throws Exception {
    write(
        "tests/own.yaml",
        """
        - name: Never
          input: "01/02-10:00:00.000000 [**] [1:1:1] Ping [**] [Priority: 3] {TCP} 203.0.113.7:1 -> 10.0.0.5:22"
          expect: [{outcome: compromised}]
        """);
    JsonNode mistake = site.json("ann", "POST /api/drafts/ann/review").at("/mistakes/0");
    assertThat(mistake.get("file").asString() + ":" + mistake.get("line"))
        .isEqualTo("tests/own.yaml:3");
    assertThat(site.refusal("ann", "POST /api/draft/submit", "reason", "anyway"))
        .startsWith("409")
        .contains("failed its review");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "../netverdict.yaml",
        "netverdict.yaml",
        "routes.yaml",
        "tests/../../netverdict.yaml",
        "/tmp/a.drl",
        ".git/a.csv",
        "lists/threats/a.txt"
      })
  void nothingButRulesCanBeReadOrWritten(String name) throws Exception {
    assertThat(site.refusal("pat", "GET /api/draft/file?name=" + name)).startsWith("400");
    assertThat(
            site.refusal(
                "pat",
                "PUT /api/draft/file",
                "name",
                name,
                "replaces",
                hash("none.drl"),
                "text",
                "x"))
        .startsWith("400");
  }

  @Test
  void aDraftsTestCannotReadTheConfiguration() throws Exception {
    write(
        "tests/leak.yaml",
        "- {name: Leak, input: [{file: ../../netverdict.yaml, format: snort}], forbid: [{outcome:"
            + " attacked}]}\n");
    assertThat(site.json("ann", "POST /api/drafts/ann/review").toString())
        .contains("is not in the rule folder")
        .doesNotContain("token");
  }

  private static String hash(String name) throws Exception {
    return site.json("ann", "GET /api/draft/file?name=" + name).get("hash").asString();
  }

  private static void write(String name, String text) throws Exception {
    site.json("ann", "PUT /api/draft/file", "name", name, "replaces", hash(name), "text", text);
  }

  private static String reviewAndSubmit(String user) throws Exception {
    String review = site.json(user, "POST /api/drafts/" + user + "/review").get("id").asString();
    site.json(user, "POST /api/draft/submit", "reason", "quieter");
    return review;
  }

  /** Sends what Java's client would refuse to, and returns the status line. */
  private static String raw(String route, String headers) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), site.port)) {
      socket.setSoTimeout(60_000);
      socket
          .getOutputStream()
          .write(
              "%s HTTP/1.1\r\n%s\r\nAuthorization: %s\r\n\r\n"
                  .formatted(route, headers, BEARER)
                  .getBytes(UTF_8));
      return new String(socket.getInputStream().readNBytes(13), UTF_8);
    }
  }
}
