package org.netverdict.routes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManagerFactory;
import org.netverdict.core.UserError;
import org.netverdict.core.config.Section;

/** A listener's TLS, from PEM files. With {@code client_ca}, senders need a certificate too. */
public record ServerTls(
    SSLContext context, KeyManagerFactory keys, Optional<TrustManagerFactory> clientAuthorities) {
  private static final char[] NO_PASSWORD = {};

  /** Returns nothing if the settings ask for no TLS, or after reporting a mistake in them. */
  public static Optional<ServerTls> from(Section settings) {
    Optional<Path> certificate = settings.path("certificate");
    Optional<Path> key = settings.path("key");
    Optional<Path> clientCa = settings.path("client_ca");
    if (certificate.isEmpty() || key.isEmpty()) {
      if (certificate.isPresent() || key.isPresent() || clientCa.isPresent()) {
        settings.problem(key.isEmpty() ? "key" : "certificate", "TLS needs certificate and key");
      }
      return Optional.empty();
    }
    String reading = "certificate";
    try {
      Certificate[] chain = certificates(certificate.get());
      reading = "key";
      KeyStore own = emptyStore();
      own.setKeyEntry("own", privateKey(key.get(), chain[0]), NO_PASSWORD, chain);
      KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
      keys.init(own, NO_PASSWORD);
      reading = "client_ca";
      SSLContext context = SSLContext.getInstance("TLS");
      TrustManagerFactory trust = clientCa.isEmpty() ? null : trust(clientCa.get());
      context.init(keys.getKeyManagers(), trust == null ? null : trust.getTrustManagers(), null);
      return Optional.of(new ServerTls(context, keys, Optional.ofNullable(trust)));
    } catch (IOException e) {
      settings.problem(reading, "cannot be read: " + UserError.reason(e));
    } catch (GeneralSecurityException e) {
      settings.problem(reading, "cannot be used: " + e.getMessage());
    }
    return Optional.empty();
  }

  /** Returns the server's side of one connection. */
  public SSLEngine engine() {
    SSLEngine engine = context.createSSLEngine();
    engine.setUseClientMode(false);
    engine.setNeedClientAuth(clientAuthorities.isPresent());
    return engine;
  }

  private static Certificate[] certificates(Path file)
      throws IOException, GeneralSecurityException {
    try (InputStream in = Files.newInputStream(file)) {
      Certificate[] all =
          CertificateFactory.getInstance("X.509")
              .generateCertificates(in)
              .toArray(Certificate[]::new);
      if (all.length == 0) {
        throw new GeneralSecurityException("it holds no PEM certificate");
      }
      return all;
    }
  }

  private static PrivateKey privateKey(Path file, Certificate certificate)
      throws IOException, GeneralSecurityException {
    Matcher pem =
        Pattern.compile("-----BEGIN PRIVATE KEY-----([A-Za-z0-9+/=\\s]+)-----END")
            .matcher(new String(Files.readAllBytes(file), UTF_8));
    if (!pem.find()) {
      throw new GeneralSecurityException(
          "expected an unencrypted PKCS#8 key; convert it with \"openssl pkcs8 -topk8 -nocrypt\"");
    }
    return KeyFactory.getInstance(certificate.getPublicKey().getAlgorithm())
        .generatePrivate(new PKCS8EncodedKeySpec(Base64.getMimeDecoder().decode(pem.group(1))));
  }

  private static TrustManagerFactory trust(Path file) throws IOException, GeneralSecurityException {
    KeyStore authorities = emptyStore();
    for (Certificate authority : certificates(file)) {
      authorities.setCertificateEntry("ca" + authorities.size(), authority);
    }
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(authorities);
    return trust;
  }

  private static KeyStore emptyStore() throws IOException, GeneralSecurityException {
    KeyStore store = KeyStore.getInstance("PKCS12");
    store.load(null, null);
    return store;
  }
}
