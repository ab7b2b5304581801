package org.netverdict.connectors.net;

import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.Function;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.netverdict.core.UserError;

/** A server's URL. It prints as scheme, host and port alone, since the rest may be a secret. */
public record ServerUrl(URI uri) {
  public static final Duration TIMEOUT = Duration.ofSeconds(10);

  /** Stands in for a URL that did not parse, while the other settings are still being checked. */
  public static final ServerUrl INVALID = new ServerUrl(URI.create("invalid://invalid"));

  /** Parses a URL of one of the schemes. Without a scheme, the first is meant. */
  public static Function<String, ServerUrl> parser(String... schemes) {
    return text -> {
      String expected =
          "expected a URL such as "
              + schemes[0]
              + "://HOST:PORT (schemes: "
              + String.join(", ", schemes)
              + ")";
      try {
        URI uri = new URI(text.contains("://") ? text : schemes[0] + "://" + text);
        if (uri.getHost() == null
            || uri.getPort() > 65_535
            || !Arrays.asList(schemes).contains(uri.getScheme())) {
          throw new IllegalArgumentException(expected);
        }
        return new ServerUrl(uri);
      } catch (URISyntaxException e) {
        throw new IllegalArgumentException(expected);
      }
    };
  }

  public String host() {
    return uri.getHost().replaceAll("[\\[\\]]", "");
  }

  public int port(int usual) {
    return uri.getPort() < 0 ? usual : uri.getPort();
  }

  public boolean isLoopback() {
    return host().matches("localhost|::1|127(\\.\\d+){3}");
  }

  /** Words a failure to reach a server, from its innermost telling cause. */
  public static IOException unreachable(String server, Exception failure) {
    String reason = UserError.rootReason(failure);
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof UnknownHostException || cause instanceof UnresolvedAddressException) {
        return new IOException("cannot reach " + server + ": the host name is not known", failure);
      }
      if (cause instanceof CertificateException || cause instanceof SSLPeerUnverifiedException) {
        return new IOException(
            "the TLS certificate of "
                + server
                + " is not trusted ("
                + cause.getMessage()
                + "); check ca_file or ca_fingerprint",
            failure);
      }
      if (cause instanceof ConnectException) {
        reason = "the connection was refused";
      }
    }
    return new IOException("cannot reach " + server + ": " + reason, failure);
  }

  @Override
  public String toString() {
    return uri.getScheme() + "://" + uri.getHost() + (uri.getPort() < 0 ? "" : ":" + uri.getPort());
  }
}
