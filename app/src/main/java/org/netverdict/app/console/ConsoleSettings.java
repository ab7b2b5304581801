package org.netverdict.app.console;

import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.netverdict.app.api.User;
import org.netverdict.app.api.UserRole;
import org.netverdict.core.Network;
import org.netverdict.core.Words;
import org.netverdict.core.config.Section;
import org.netverdict.core.config.Values;
import org.netverdict.routes.ListenAddress;
import org.netverdict.routes.ServerTls;

/**
 * The configuration's {@code users} and {@code console}.
 *
 * @param tokens the users by their tokens; empty if the owner's token stands in for them
 * @param url where browsers reach the console, if not at the {@code http} address
 * @param proxies where a proxy that ends TLS connects from
 */
public record ConsoleSettings(
    Map<String, User> tokens, Optional<ServerTls> tls, Optional<URI> url, List<Network> proxies) {
  private static final int SHORTEST_REMOTE_TOKEN = 16;

  /** Reads them. Mistakes go to the settings' problems. */
  public static ConsoleSettings from(Section settings) {
    Section console = settings.section("console");
    Optional<ServerTls> tls = ServerTls.from(console);
    Optional<URI> url = console.get("url", ConsoleSettings::url);
    List<Network> proxies = console.list("proxy", Network::parse);
    boolean https = url.filter(given -> given.getScheme().equals("https")).isPresent();
    if (!proxies.isEmpty() && !https) {
      console.problem(
          "proxy", "name the proxy's own address too, as in url: https://soc.example.org");
    }
    boolean remote = tls.isPresent() || https;
    Section users = settings.section("users");
    Map<String, User> tokens = new LinkedHashMap<>();
    for (String name : users.keys()) {
      Section user = users.section(name);
      UserRole role = user.required("role", Values.oneOf(UserRole.class)).orElse(UserRole.VIEWER);
      user.required("token", text -> token(text, remote))
          .map(token -> tokens.putIfAbsent(token, new User(name, role)))
          .ifPresent(
              other -> user.problem("token", "it is also that of " + Words.quoted(other.name())));
    }
    return new ConsoleSettings(tokens, tls, url, proxies);
  }

  /** Returns why no console is served on this address, if none is. */
  public Optional<String> withheldOn(ListenAddress address) {
    return address.isLoopback() || tls.isPresent() || !proxies.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "the console and its API are off, because logins to "
                + address
                + " would cross the network in clear text; set console.certificate and console.key,"
                + " or console.proxy");
  }

  /** Returns the console's address for a browser, with no slash at its end. */
  public String link(ListenAddress address) {
    String local =
        address.socket().getAddress().isAnyLocalAddress()
            ? "localhost:" + address.socket().getPort()
            : address.toString();
    return url.map(given -> given.toString().replaceFirst("/$", ""))
        .orElse((tls.isPresent() ? "https://" : "http://") + local);
  }

  @Override
  public String toString() {
    return "the console's settings for " + tokens.values();
  }

  private static String token(String text, boolean remote) {
    String token = text.strip();
    if (!token.matches("\\p{Graph}+")) {
      throw new IllegalArgumentException(
          "a token has only ASCII letters, digits and signs, and no blank");
    }
    if (remote && token.length() < SHORTEST_REMOTE_TOKEN) {
      throw new IllegalArgumentException(
          "one that others can try needs "
              + SHORTEST_REMOTE_TOKEN
              + " characters; make it with \"openssl rand -hex 24\"");
    }
    return token;
  }

  private static URI url(String text) {
    if (!text.matches("https?://[^/?#@\\s]+(/[^?#\\s]*)?") || URI.create(text).getHost() == null) {
      throw new IllegalArgumentException(
          "expected an address such as https://soc.example.org:8650");
    }
    return URI.create(text);
  }
}
