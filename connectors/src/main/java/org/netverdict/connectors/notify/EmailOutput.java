package org.netverdict.connectors.notify;

import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.SendFailedException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Collectors;
import org.eclipse.angus.mail.smtp.SMTPAddressFailedException;
import org.eclipse.angus.mail.smtp.SMTPSendFailedException;
import org.netverdict.connectors.net.ServerUrl;
import org.netverdict.connectors.net.Trust;
import org.netverdict.core.Verdict;
import org.netverdict.core.Words;
import org.netverdict.core.config.Section;
import org.netverdict.core.config.Values;
import org.netverdict.core.output.Deadline;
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

  private static final Duration LONGEST_SESSION = Duration.ofMinutes(2);

  private final InternetAddress[] recipients;
  private final InternetAddress sender;
  private final ServerUrl server;
  private final boolean startTls;
  private final Optional<String> username;
  private final Optional<String> password;
  private final Trust trust;
  private volatile String warning = "";

  private EmailOutput(Section settings) {
    recipients = settings.list("email", EmailOutput::address).toArray(InternetAddress[]::new);
    if (settings.node("email").isEmpty()) {
      settings.problem("email", "a recipient's address is needed");
    }
    sender = settings.get("from", EmailOutput::address).orElse(address("netverdict@localhost"));
    server = settings.required("smtp", ServerUrl.parser("smtp", "smtps")).orElse(ServerUrl.INVALID);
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
  public String checked() {
    return "the mail server "
        + server
        + " answers"
        + (username.isPresent() ? " and takes the login" : "")
        + "; no recipient was tried";
  }

  @Override
  public String warning() {
    return warning;
  }

  @Override
  public List<Refusal> deliver(List<Verdict> verdicts) throws IOException {
    Session session = session();
    try {
      return Deadline.within(LONGEST_SESSION, () -> send(session, verdicts));
    } catch (InterruptedIOException e) {
      throw ServerUrl.unreachable(toString(), e);
    }
  }

  private List<Refusal> send(Session session, List<Verdict> verdicts) throws IOException {
    List<Refusal> refusals = new ArrayList<>();
    try (Transport transport = session.getTransport("smtp")) {
      transport.connect(username.orElse(null), password.orElse(null));
      for (Verdict verdict : verdicts) {
        try {
          transport.sendMessage(message(session, verdict), recipients);
          warning = "";
        } catch (SendFailedException e) {
          refusal(e).ifPresent(reason -> refusals.add(new Refusal(verdict, reason)));
        }
      }
    } catch (AuthenticationFailedException e) {
      throw new IOException(this + " refused the credentials", e);
    } catch (MessagingException e) {
      throw ServerUrl.unreachable(toString(), e);
    }
    return refusals;
  }

  /** Returns why the verdict is a dead letter, if it is, or throws if it is to be sent again. */
  private Optional<String> refusal(SendFailedException failure) throws IOException {
    List<SMTPAddressFailedException> refused = new ArrayList<>();
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof SMTPAddressFailedException recipient) {
        refused.add(recipient);
      }
    }
    String named =
        refused.stream()
            .map(one -> one.getAddress().getAddress() + " (" + firstLine(one) + ")")
            .collect(Collectors.joining(", ", this + " refused the recipient ", ""));
    if (failure.getValidSentAddresses() != null && failure.getValidSentAddresses().length > 0) {
      warning = named + "; the others get their mail";
      // For a recipient who is only unavailable, as with a full mailbox, it can be replayed later.
      return refused.stream().anyMatch(one -> one.getReturnCode() < 500)
          ? Optional.of(named)
          : Optional.empty();
    }
    // Only a lasting refusal of the content is the fault of this one message.
    if (failure instanceof SMTPSendFailedException answer
        && answer.getReturnCode() >= 550
        && ".".equals(answer.getCommand())) {
      return Optional.of(firstLine(answer));
    }
    throw new IOException(
        refused.size() == recipients.length
            ? named
            : this + " did not take the mail: " + firstLine(failure),
        failure);
  }

  private static String firstLine(MessagingException answer) {
    return String.valueOf(answer.getMessage()).strip().lines().findFirst().orElse("");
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
            ServerUrl.TIMEOUT.toMillis(),
            "timeout",
            ServerUrl.TIMEOUT.multipliedBy(6).toMillis())
        .forEach((name, value) -> properties.setProperty("mail.smtp." + name, value.toString()));
    properties.setProperty("mail.smtp.sendpartial", "true");
    properties.setProperty("mail.smtp.quitwait", "false");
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

  @Override
  public String toString() {
    return "the mail server " + server;
  }
}
