package org.netverdict.ml.situation;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.netverdict.core.Address;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.event.IdsAlert.Direction;
import org.netverdict.core.event.RuleMetadata;
import org.netverdict.core.event.Signature;
import org.netverdict.core.facts.AlertType;

class SignatureReaderTest {
  private static final SignatureReader READER = new SignatureReader(SignatureModel.shipped());

  @ParameterizedTest
  @CsvSource({
    "ET MALWARE Win32/Zorblax.B CnC Checkin M2, ET MALWARE, Zorblax",
    "ETPRO MALWARE [Acme Labs] Possible Quux Stealer Exfil, ET MALWARE, Quux",
    "ET MALWARE Observed Malicious SSL Cert (Zorblax CnC), ET MALWARE, Zorblax",
    "MALWARE-CNC Win.Trojan.Zorblax variant outbound connection, MALWARE-CNC, Zorblax",
    "Suricata: Alert - ET TROJAN Zorblax Request, ET TROJAN, Zorblax",
    "ET MALWARE Suspicious User-Agent (Zorblax), ET MALWARE, ''",
    "ET EXPLOIT Zorblax Router Command Injection, ET EXPLOIT, ''",
    "Zorblax beacon, '', ''"
  })
  void findsCategoryAndFamily(String message, String category, String family) {
    AlertType.Estimate estimate = READER.read(signature(message, "trojan-activity")).estimate();

    assertThat(estimate.category()).isEqualTo(category);
    assertThat(estimate.family()).isEqualTo(family);
  }

  @Test
  void spellingsOfOneFamilyShareAKey() {
    assertThat(MalwareNames.key("Cobalt_Strike"))
        .isEqualTo(MalwareNames.key("CobaltStrike"))
        .isEqualTo(MalwareNames.key("Cobalt"));
  }

  @ParameterizedTest
  @CsvSource({
    "ET MALWARE Zorblax CnC Checkin, trojan-activity, 50000, 443, false",
    "ET MALWARE Zorblax CnC Server Response, trojan-activity, 443, 1045, true",
    "ET MALWARE Zorblax CnC Server Response, trojan-activity, 4444, 1045, true",
    "ET MALWARE Zorblax CnC Checkin, trojan-activity, 1045, 4444, false",
    "ET WEB_SERVER Zorblax Command Injection Attempt, web-application-attack, 443, 8080, false",
    "ET WEB_SERVER Zorblax Command Injection Attempt, web-application-attack, 53, 7001, false",
    "rsh login, '', 1023, 514, false",
    "rsh login, '', 514, 1023, true"
  })
  void tellsAReplyFromThePortsAndTheMessage(
      String message, String type, int from, int to, boolean reply) {
    assertThat(isReply(signature(message, type), from, to, Direction.UNKNOWN)).isEqualTo(reply);
  }

  @Test
  void whatTheSensorSaysComesBeforePortsAndEstimates() {
    RuleMetadata inbound =
        new RuleMetadata("Major", "", "", "", "", "", "", "destination", Direction.TO_SERVER);
    Signature said =
        new Signature(
            1, 1, 1, "ET MALWARE Zorblax CnC Server Response", "trojan-activity", 1, inbound);

    assertThat(READER.read(said).estimate().side()).isEqualTo("server");
    assertThat(isReply(said, 443, 50_000, Direction.UNKNOWN)).isFalse();
    assertThat(isReply(signature("Example", ""), 50_000, 443, Direction.TO_CLIENT)).isTrue();
  }

  private static boolean isReply(Signature signature, int from, int to, Direction direction) {
    SignatureReader.Result read = READER.read(signature);
    AlertType type = new AlertType(signature, read.estimate());
    type.setKind("malware");
    Address address = Address.parse("192.0.2.1");
    return SignatureKind.of(signature, type, read.flow())
        .isReply(
            new IdsAlert(
                Instant.EPOCH,
                signature,
                address,
                from,
                address,
                to,
                "tcp",
                "",
                false,
                "",
                direction));
  }

  private static Signature signature(String message, String type) {
    return new Signature(1, 1, 1, message, type, 1);
  }
}
