package org.netverdict.connectors.net;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.config.Section;

/**
 * Which servers a TLS client believes: the system's authorities, those of a file, or one by
 * fingerprint.
 */
public record Trust(@Nullable Path caFile, @Nullable String fingerprint) {
  public static Trust from(Section settings) {
    Path file = settings.path("ca_file").orElse(null);
    if (file != null && !Files.isReadable(file)) {
      settings.problem("ca_file", "cannot read " + file);
    }
    String fingerprint = settings.get("ca_fingerprint", Trust::hexadecimal).orElse(null);
    if (file != null && fingerprint != null) {
      settings.problem("ca_fingerprint", "give either this or ca_file");
    }
    return new Trust(file, fingerprint);
  }

  private static String hexadecimal(String text) {
    String digits = text.replace(":", "").toLowerCase(Locale.ROOT);
    if (!digits.matches("[0-9a-f]{64}")) {
      throw new IllegalArgumentException("expected a SHA-256 fingerprint: 64 hexadecimal digits");
    }
    return digits;
  }

  public SSLContext context() throws IOException {
    try {
      if (caFile == null && fingerprint == null) {
        return SSLContext.getDefault();
      }
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(
          null,
          new TrustManager[] {
            caFile != null ? trusting(certificates(caFile)) : new ByFingerprint()
          },
          null);
      return context;
    } catch (GeneralSecurityException e) {
      throw new IOException("the CA certificate cannot be used: " + e.getMessage(), e);
    }
  }

  private static Collection<? extends Certificate> certificates(Path file)
      throws IOException, CertificateException {
    try (InputStream in = Files.newInputStream(file)) {
      return CertificateFactory.getInstance("X.509").generateCertificates(in);
    }
  }

  private static X509TrustManager trusting(Collection<? extends Certificate> authorities)
      throws GeneralSecurityException, IOException {
    KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
    store.load(null, null);
    for (Certificate authority : authorities) {
      store.setCertificateEntry("authority-" + store.size(), authority);
    }
    TrustManagerFactory factory =
        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    factory.init(store);
    return (X509TrustManager) factory.getTrustManagers()[0];
  }

  /** Anyone can append the right CA to a chain, so the chain must also lead up to it. */
  private final class ByFingerprint implements X509TrustManager {
    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType)
        throws CertificateException {
      try {
        for (X509Certificate certificate : chain) {
          if (HexFormat.of()
              .formatHex(MessageDigest.getInstance("SHA-256").digest(certificate.getEncoded()))
              .equals(fingerprint)) {
            trusting(List.of(certificate)).checkServerTrusted(chain, authType);
            return;
          }
        }
      } catch (GeneralSecurityException | IOException e) {
        throw new CertificateException(e.getMessage(), e);
      }
      throw new CertificateException(
          "no certificate that the server sent has the configured ca_fingerprint");
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType)
        throws CertificateException {
      throw new CertificateException("only servers are checked");
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
      return new X509Certificate[0];
    }
  }
}
