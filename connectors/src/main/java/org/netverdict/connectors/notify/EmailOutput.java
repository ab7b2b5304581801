package org.netverdict.connectors.notify;

import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.eclipse.angus.mail.smtp.SMTPSendFailedException;
import org.netverdict.connectors.net.Endpoint;
import org.netverdict.connectors.net.Trust;
import org.netverdict.core.Verdict;
import org.netverdict.core.Words;
import org.netverdict.core.config.Section;
import org.netverdict.core.config.Values;
import org.netverdict.core.output.Output;
import org.netverdict.core.output.OutputType;

/**
 * Mails each verdict as plain text. Off loopback, the server must offer TLS unless told otherwise.
 */
public final class EmailOutput implements Output {
  /** Picks this with the key {@code email}. */
  public static final class Type implements OutputType {
    @Override
    public String key() {
      return "email";
    }

    @Override
    public Output configure(Section settings) {
      return new EmailOutput(settings);
    }

    @Override
    public boolean notifies() {
      return true;
    }
  }

  private final InternetAddress[] recipients;
  private final InternetAddress sender;
  private final Endpoint server;
  private final boolean startTls;
  private final Optional<String> username;
  private final Optional<String> password;
  private final Trust trust;

  private EmailOutput(Section settings) {
    recipients = settings.list("email", EmailOutput::address).toArray(InternetAddress[]::new);
    if (settings.node("email").isEmpty()) {
      settings.problem("email", "a recipient's address is needed");
    }
    sender = settings.get("from", EmailOutput::address).orElse(address("netverdict@localhost"));
    server = settings.required("smtp", Endpoint.parser("smtp", "smtps")).orElse(Endpoint.INVALID);
    startTls = settings.get("starttls", Values::flag).orElse(!server.isLoopback());
    username = settings.text("username");
    password = settings.text("password");
    trust = Trust.from(settings);
  }

  private static InternetAddress address(String text) {
    try {
      return new InternetAddress(text, true);
    } catch (AddressException e) {
      throw new IllegalArgumentException(Words.quoted(text) + " is not one e-mail address", e);
    }
  }

  @Override
  public void check() throws IOException {
    deliver(List.of());
  }

  @Override
  public List<Refusal> deliver(List<Verdict> verdicts) throws IOException {
    Session session = session();
    List<Refusal> refusals = new ArrayList<>();
    try (Transport transport = session.getTransport("smtp")) {
      transport.connect(username.orElse(null), password.orElse(null));
      for (Verdict verdict : verdicts) {
        try {
          transport.sendMessage(message(session, verdict), recipients);
        } catch (SMTPSendFailedException e) {
          // Only a lasting refusal of the content is the fault of this one message.
          if (e.getReturnCode() < 550 || !".".equals(e.getCommand())) {
            throw e;
          }
          refusals.add(new Refusal(verdict, String.valueOf(e.getMessage()).strip()));
        }
      }
    } catch (AuthenticationFailedException e) {
      throw new IOException("the mail server " + server + " refused the credentials", e);
    } catch (MessagingException e) {
      throw Endpoint.unreachable("the mail server " + server, e);
    }
    return refusals;
  }

  private Session session() throws IOException {
    boolean implicitTls = server.uri().getScheme().equals("smtps");
    Properties properties = new Properties();
    Map.of(
            "host",
            server.host(),
            "port",
            server.port(implicitTls ? 465 : username.isPresent() ? 587 : 25),
            "ssl.enable",
            implicitTls,
            "starttls.enable",
            startTls,
            "starttls.required",
            startTls && !implicitTls,
            "ssl.checkserveridentity",
            true,
            "connectiontimeout",
            Endpoint.TIMEOUT.toMillis(),
            "timeout",
            Endpoint.TIMEOUT.multipliedBy(6).toMillis())
        .forEach((name, value) -> properties.setProperty("mail.smtp." + name, value.toString()));
    properties.setProperty("mail.from", sender.getAddress());
    properties.putAll(
        Map.of(
            "mail.smtp.ssl.socketFactory",
            trust.context().getSocketFactory(),
            "mail.smtp.socketFactory.fallback",
            "false"));
    return Session.getInstance(properties);
  }

  private MimeMessage message(Session session, Verdict verdict) throws MessagingException {
    Notice notice = Notice.of(verdict);
    MimeMessage message = new MimeMessage(session);
    message.setFrom(sender);
    message.setRecipients(Message.RecipientType.TO, recipients);
    message.setSubject("netverdict " + notice.title(), "UTF-8");
    message.setText(notice.body(), "UTF-8");
    message.saveChanges();
    // A repeated mail has the same id, and an incident's mails form one thread.
    message.setHeader("Message-ID", "<" + verdict.id() + "@netverdict.invalid>");
    message.setHeader("References", "<incident-" + verdict.incident() + "@netverdict.invalid>");
    message.setHeader("Auto-Submitted", "auto-generated");
    return message;
  }

  @Override
  public void close() {}
}
