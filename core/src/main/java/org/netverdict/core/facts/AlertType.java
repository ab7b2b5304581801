package org.netverdict.core.facts;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.netverdict.core.event.ClassTypes;
import org.netverdict.core.event.Signature;

/** One signature, for the table of alert kinds to classify. The table sees each signature once. */
public final class AlertType {
  private static final Pattern SEPARATORS = Pattern.compile("[^\\p{L}\\p{N}*|]+");
  private static final Map<String, List<String>> PHRASES = new ConcurrentHashMap<>();

  /**
   * What the signature model makes of a message.
   *
   * @param category such as "ET MALWARE" or "MALWARE-CNC", or empty
   * @param family the malware that it names, or empty
   * @param side "client", "server" or empty
   * @param minor the probability that the rule's makers rate it minor or informational
   */
  public record Estimate(String category, String family, String side, double minor) {}

  private final Signature signature;
  private final String messageWords;
  private final String classWords;
  private final String shortClassWords;
  private final Estimate estimate;
  private String side;
  private double most;
  private String kind = "noise";
  private String tactic = "";
  private double weight = 1;
  private double repeats = 1;

  public AlertType(Signature signature) {
    this(signature, new Estimate("", "", "", 0));
  }

  public AlertType(Signature signature, Estimate estimate) {
    this.signature = signature;
    this.estimate = estimate;
    this.side = estimate.side();
    String own = words(signature.name().replace('*', ' ').replace('|', ' '));
    this.messageWords = own.contains(" etpro ") ? own + own.replace(" etpro ", " et ") : own;
    this.classWords = words(signature.classification());
    this.shortClassWords = words(ClassTypes.shortName(signature.classification()));
  }

  /**
   * Tells whether the message holds one of the phrases, which are parted by {@code |}. Whole words
   * match, whatever their case and punctuation; a phrase that ends in {@code *} may go on.
   */
  public boolean mentions(String phrases) {
    for (String phrase : parse(phrases)) {
      if (messageWords.contains(phrase)) {
        return true;
      }
    }
    return false;
  }

  /** Tells whether the class type, by short name or description, is one of these. */
  public boolean hasClass(String classes) {
    List<String> wanted = parse(classes);
    return wanted.contains(classWords) || wanted.contains(shortClassWords);
  }

  private static List<String> parse(String phrases) {
    return PHRASES.computeIfAbsent(
        phrases,
        text ->
            Stream.of(text.split("\\|", -1))
                .filter(phrase -> !phrase.isBlank())
                .map(phrase -> words(phrase).replace("* ", ""))
                .toList());
  }

  private static String words(String text) {
    return " " + SEPARATORS.matcher(text.toLowerCase(Locale.ROOT)).replaceAll(" ").strip() + " ";
  }

  /** Returns the message. */
  public String getName() {
    return signature.name();
  }

  /** Returns the generator id, or 0. */
  public long getGid() {
    return signature.gid();
  }

  /** Returns the signature id, or 0. */
  public long getSid() {
    return signature.sid();
  }

  /** Returns the priority, of which 1 is the worst, or 0. */
  public int getPriority() {
    return signature.priority();
  }

  /** Returns the rule set and category, such as "ET MALWARE" (for ETPRO too) or "MALWARE-CNC". */
  public String getCategory() {
    return estimate.category();
  }

  /** Returns the malware family that the metadata or the message names, or empty text. */
  public String getFamily() {
    return estimate.family();
  }

  /** Tells whether it names a malware family. */
  public boolean isNamed() {
    return !estimate.family().isEmpty();
  }

  /** Returns the metadata's severity, such as "informational" or "major", or empty text. */
  public String getRating() {
    return signature.metadata().severity();
  }

  /** Returns the metadata's confidence: "low", "medium", "high" or empty text. */
  public String getConfidence() {
    return signature.metadata().confidence();
  }

  /** Returns the metadata's attack target, such as "Client_Endpoint", or empty text. */
  public String getAttackTarget() {
    return signature.metadata().attackTarget();
  }

  /**
   * Returns the probability of a minor or informational rating: 0 or 1 if the metadata gives one.
   */
  public double getMinor() {
    return estimate.minor();
  }

  /** Returns the end of a connection that it is about: "client", "server" or empty text. */
  public String getSide() {
    return side;
  }

  public void setSide(String side) {
    this.side = side;
  }

  /** Returns the weight that a weak sign can reach by going on; never less than its own. */
  public double getMost() {
    return Math.max(most, weight);
  }

  public void setMost(double most) {
    this.most = most;
  }

  /** Returns the kind, such as "noise", "probe" or "exploit". */
  public String getKind() {
    return kind;
  }

  public void setKind(String kind) {
    this.kind = kind;
  }

  /** Returns the MITRE ATT&amp;CK tactic. */
  public String getTactic() {
    return tactic;
  }

  public void setTactic(String tactic) {
    this.tactic = tactic;
  }

  /** Returns how much one such alert counts; 1 is in full. */
  public double getWeight() {
    return weight;
  }

  public void setWeight(double weight) {
    this.weight = weight;
  }

  /** Returns how many such alerts within some minutes count as one in full. */
  public double getRepeats() {
    return repeats;
  }

  public void setRepeats(double repeats) {
    this.repeats = repeats;
  }
}
