package org.netverdict.app.console;

import static java.util.Objects.requireNonNullElse;

import java.net.InetAddress;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.netverdict.app.api.Api;
import org.netverdict.app.api.ApiError;
import org.netverdict.app.api.ApiJson;
import org.netverdict.app.api.User;
import org.netverdict.core.Address;
import org.netverdict.core.UserError;
import org.netverdict.routes.ListenAddress;
import org.netverdict.routes.web.Reply;
import org.netverdict.routes.web.WebApplication;
import org.netverdict.routes.web.WebRequest;

/** The console's paths: its files for anyone, and the API for those who have logged in. */
final class ConsoleApplication implements WebApplication {
  static final List<String> PATHS = List.of("/", "/login", "/console/*", "/api/*");
  static final int LONGEST_BODY = 4 << 20;

  private static final Pattern HOST = Pattern.compile("(?:\\[([^]]+)]|([^:]+))(?::\\d+)?");
  private static final Map<String, String> HEADERS =
      Map.of(
          "Content-Security-Policy",
          "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:;"
              + " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
          "Cache-Control",
          "no-store",
          "Referrer-Policy",
          "same-origin",
          "Cross-Origin-Opener-Policy",
          "same-origin",
          "Cross-Origin-Resource-Policy",
          "same-origin");

  private final ConsoleSettings settings;
  private final Logins logins;
  private final Api api;
  private final Consumer<String> log;
  private final String cookie;
  private final String cookieAttributes;

  ConsoleApplication(
      ConsoleSettings settings,
      ListenAddress address,
      Logins logins,
      Api api,
      Consumer<String> log) {
    this.settings = settings;
    this.logins = logins;
    this.api = api;
    this.log = log;
    cookie = "netverdict-" + address.socket().getPort() + "=";
    cookieAttributes =
        "; Path=/; HttpOnly; SameSite=Strict"
            + (settings.link(address).startsWith("https:") ? "; Secure" : "");
  }

  @Override
  public List<String> paths() {
    return PATHS;
  }

  @Override
  public Optional<Reply> screen(WebRequest request) {
    try {
      admit(request);
      return Optional.empty();
    } catch (UserError e) {
      return Optional.of(refusal(e));
    }
  }

  @Override
  public Reply answer(WebRequest request, byte[] body) {
    try {
      return admit(request).apply(body).with(HEADERS);
    } catch (UserError e) {
      return refusal(e);
    } catch (RuntimeException e) {
      log.accept("console: could not answer " + request.method() + " " + request.path() + ": " + e);
      return refusal(new ApiError(500, "internal error; the service's log has it"));
    }
  }

  /** Makes every check, and returns what answers the request once its body has come. */
  private Function<byte[], Reply> admit(WebRequest request) {
    requireOwnSite(request);
    if (request.path().startsWith("/api/") || request.path().equals("/api")) {
      User user = user(request);
      api.find(user, request);
      requireLength(request, LONGEST_BODY);
      return body -> api.answer(user, request, body);
    }
    requireLength(request, 0);
    return switch (request.method() + " " + request.path()) {
      case "POST /login" -> {
        User user = logins.byToken(token(request), client(request));
        yield _ -> {
          Logins.SessionSecrets secrets = logins.open(user);
          return ApiJson.reply(200, Map.of("key", secrets.key()))
              .with(Map.of("Set-Cookie", cookie + secrets.cookie() + cookieAttributes));
        };
      }
      case "DELETE /login" ->
          _ -> {
            logins.close(secrets(request));
            return ApiJson.reply(200, Map.of())
                .with(Map.of("Set-Cookie", cookie + cookieAttributes + "; Max-Age=0"));
          };
      default ->
          _ ->
              ConsoleFiles.get(request.path())
                  .orElseThrow(() -> ApiError.noSuch("page", request.path()));
    };
  }

  /** A name that an attacker points at this address, or another site's page, gets nothing. */
  private void requireOwnSite(WebRequest request) {
    if (settings.tls().isEmpty()
        && !settings.proxies().isEmpty()
        && !isProxy(request.peer())
        && !InetAddress.ofLiteral(request.peer().toString()).isLoopbackAddress()) {
      throw new ApiError(403, "the console is served only through its proxy");
    }
    String host = request.header("host").toLowerCase(Locale.ROOT);
    Matcher parts = HOST.matcher(host);
    String name = parts.matches() ? requireNonNullElse(parts.group(1), parts.group(2)) : "";
    if (!name.equals("localhost")
        && Address.tryParse(name) == null
        && settings.url().filter(url -> name.equalsIgnoreCase(url.getHost())).isEmpty()) {
      throw new ApiError(
          403, "the console does not answer to this host name; give it in console.url");
    }
    String origin = authority(request.header("origin"));
    if (!origin.isEmpty()
        && !origin.equals(authority(host))
        && settings.url().filter(url -> origin.equals(authority(url.getAuthority()))).isEmpty()) {
      throw new ApiError(403, "the console takes no request from another site's page");
    }
  }

  private static String authority(String origin) {
    return origin.toLowerCase(Locale.ROOT).replaceAll("^https?://|:(80|443)$", "");
  }

  private static void requireLength(WebRequest request, int longest) {
    if (!request.header("transfer-encoding").isEmpty()) {
      throw new ApiError(411, "send the body with a Content-Length");
    }
    String length = request.header("content-length");
    if (!length.isEmpty() && (!length.matches("\\d{1,9}") || Integer.parseInt(length) > longest)) {
      throw new ApiError(
          413,
          longest == 0
              ? "this request has no body"
              : "a request may hold " + (longest >> 20) + " MiB");
    }
  }

  /** A proxy's own login may be in the Authorization header too, so a session comes first. */
  private User user(WebRequest request) {
    return logins
        .bySession(secrets(request))
        .orElseGet(() -> logins.byToken(token(request), client(request)));
  }

  private static String token(WebRequest request) {
    String[] given = request.header("authorization").split(" +", 2);
    if (given.length < 2 || !given[0].equalsIgnoreCase("bearer")) {
      throw new ApiError(401, "log in, or send the header \"Authorization: Bearer TOKEN\"");
    }
    return given[1].strip();
  }

  private Logins.SessionSecrets secrets(WebRequest request) {
    String value =
        Stream.of(request.header("cookie").split("[;,] *"))
            .filter(pair -> pair.startsWith(cookie))
            .map(pair -> pair.substring(cookie.length()))
            .findFirst()
            .orElse("");
    return new Logins.SessionSecrets(value, request.header("x-session-key"));
  }

  /** Only the last forwarded address is the proxy's own word. */
  private Address client(WebRequest request) {
    String forwarded = request.header("x-forwarded-for");
    Address last = Address.tryParse(forwarded.substring(forwarded.lastIndexOf(',') + 1).strip());
    return last != null && isProxy(request.peer()) ? last : request.peer();
  }

  private boolean isProxy(Address peer) {
    return settings.proxies().stream().anyMatch(network -> network.contains(peer));
  }

  private static Reply refusal(UserError error) {
    Reply reply = ApiJson.reply(error).with(HEADERS);
    return switch (reply.status()) {
      case 401 -> reply.with(Map.of("WWW-Authenticate", "Bearer"));
      case 429 ->
          reply.with(Map.of("Retry-After", Long.toString(Logins.FAILURE_WINDOW.toSeconds())));
      default -> reply;
    };
  }
}
