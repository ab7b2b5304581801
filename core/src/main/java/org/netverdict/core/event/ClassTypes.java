package org.netverdict.core.event;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** The class types of Snort and Suricata. Rules give the short name, and alerts the description. */
public final class ClassTypes {
  private static final String TABLE =
      """
      attempted-admin=attempted administrator privilege gain
      attempted-dos=attempted denial of service
      attempted-recon=attempted information leak
      attempted-user=attempted user privilege gain
      bad-unknown=potentially bad traffic
      client-side-exploit=known client side exploit attempt
      coin-mining=crypto currency mining activity detected
      command-and-control=malware command and control activity detected
      credential-theft=successful credential theft detected
      default-login-attempt=attempt to login by a default username and password
      denial-of-service=detection of a denial of service attack
      domain-c2=domain observed used for c2 detected
      exploit-kit=exploit kit activity detected
      external-ip-check=device retrieving external ip address detected
      file-format=known malicious file or file based exploit
      icmp-event=generic icmp event
      inappropriate-content=inappropriate content was detected
      malware-cnc=known malware command and control traffic
      misc-activity=misc activity
      misc-attack=misc attack
      network-scan=detection of a network scan
      non-standard-protocol=detection of a non-standard protocol or event
      not-suspicious=not suspicious traffic
      policy-violation=potential corporate privacy violation
      protocol-command-decode=generic protocol command decode
      pup-activity=possibly unwanted program detected
      rpc-portmap-decode=decode of an rpc query
      sdf=sensitive data
      sdf=senstive data
      sdf=sensitive data was transmitted across the network
      shellcode-detect=executable code was detected
      social-engineering=possible social engineering attempted
      string-detect=a suspicious string was detected
      successful-admin=successful administrator privilege gain
      successful-dos=denial of service
      successful-recon-largescale=large scale information leak
      successful-recon-limited=information leak
      successful-user=successful user privilege gain
      suspicious-filename-detect=a suspicious filename was detected
      suspicious-login=an attempted login using a suspicious username was detected
      system-call-detect=a system call was detected
      targeted-activity=targeted malicious activity was detected
      tcp-connection=a tcp connection was detected
      trojan-activity=a network trojan was detected
      unknown=unknown traffic
      unsuccessful-user=unsuccessful user privilege gain
      unusual-client-port-connection=a client was using an unusual port
      web-application-activity=access to a potentially vulnerable web application
      web-application-attack=web application attack
      """;
  private static final Map<String, String> BY_DESCRIPTION = new HashMap<>();

  static {
    TABLE
        .lines()
        .map(line -> line.split("=", 2))
        .forEach(row -> BY_DESCRIPTION.put(row[1], row[0]));
  }

  private ClassTypes() {}

  public static boolean isStandard(String classification) {
    return BY_DESCRIPTION.containsValue(shortName(classification));
  }

  /** Returns the short name for a description, and any other text in lower case. */
  public static String shortName(String classification) {
    String text = classification.strip().toLowerCase(Locale.ROOT);
    return BY_DESCRIPTION.getOrDefault(text, text);
  }
}
